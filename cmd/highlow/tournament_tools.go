package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/play/tournament"
)

func tournamentTools() []tournamentTool {
	action := func(kind tournament.Kind, short string) tournamentTool {
		return tournamentTool{use: string(kind) + " ID", short: short, run: func(o organiser, _ []string) error { return o.act(clubapi.Action{Action: kind}) }}
	}
	return []tournamentTool{
		createTournamentTool(),
		action(tournament.Start, "Start a tournament now"),
		action(tournament.Pause, "Pair no more rounds for now"),
		action(tournament.Resume, "Go on after a pause"),
		action(tournament.End, "End a tournament, once its present matches are over"),
		{use: "show ID", short: "Print the standings and the latest round", reads: true, run: organiser.show},
		{use: "list", short: "List a club's tournaments", reads: true, run: organiser.list},
		{
			use: "remove ID PLAYER", short: "Take a player out for good", example: "remove K7QD2MXP Troll", run: organiser.remove,
			long: "Take a player out for good. A PLAYER is a name, a key, or the first 8 characters of one.",
		},
		{
			use: "correct ID ROUND TABLE WINNER", short: "Set a table's result", example: "correct K7QD2MXP 2 5 Aoi", run: organiser.correct,
			long: `Set a table's result. The WINNER is a name, a key, the first 8 characters of one,
or "none" if both lose. Rounds that are paired already stay as they are, and no
rating changes.`,
		},
		{use: "withdraw ID", short: "Take yourself out of a tournament", run: organiser.withdraw},
		{use: "export ID DIR", short: "Write the standings and every record to a new folder", example: "export K7QD2MXP friday", reads: true, run: organiser.export},
	}
}

func (o organiser) act(a clubapi.Action) error {
	t, err := o.club.Act(o.ctx, o.id, a)
	if err != nil {
		return err
	}
	return o.Result(t, o.TournamentLine(&t))
}

func (o organiser) show([]string) error {
	t, err := o.club.Tournament(o.ctx, o.id)
	if err != nil {
		return err
	}
	return o.Tournament(&t, o.club.WatchLink)
}

func (o organiser) list([]string) error {
	all, more, err := o.club.List(o.ctx)
	if err == nil && len(all) == 0 {
		tell("the club has no tournaments")
	}
	for _, t := range all {
		err = cmp.Or(err, o.Result(t, fmt.Sprintf("%s  %-8s  %-11s  %4d  %s", t.ID, t.State, t.System, t.Entrants, t.Name)))
	}
	if more {
		tell(fmt.Sprintf("only the last %d that have finished are listed", clubapi.MaxListed))
	}
	return err
}

func (o organiser) remove(args []string) error {
	key, err := o.keyOf(args[0], "in the tournament", func(*clubapi.Tournament, string) bool { return true })
	if err != nil {
		return err
	}
	return o.act(clubapi.Action{Action: tournament.Remove, Key: key})
}

func (o organiser) correct(args []string) (err error) {
	round, noRound := strconv.Atoi(args[0])
	table, noTable := strconv.Atoi(args[1])
	if noRound != nil || noTable != nil || min(round, table) < 1 {
		return usageError{hint.With(errors.New("a round and a table are numbers from 1"), `"highlow tournament show" has them`)}
	}
	a := clubapi.Action{Action: tournament.Correct, Round: round, Table: table}
	if args[2] != "none" {
		a.Winner, err = o.keyOf(args[2], fmt.Sprintf("at table %d of round %d", table, round), func(t *clubapi.Tournament, key string) bool {
			return round > len(t.Rounds) || table > len(t.Rounds[round-1]) || slices.Contains(t.Rounds[round-1][table-1].Players, key)
		})
	}
	if err != nil {
		return err
	}
	return o.act(a)
}

// keyOf finds a player among those who may be meant, and where says who those are.
func (o organiser) keyOf(text, where string, mayBe func(t *clubapi.Tournament, key string) bool) (string, error) {
	const leastOfKey = 8
	t, err := o.club.Tournament(o.ctx, o.id)
	found := slices.DeleteFunc(slices.Clone(t.Players), func(p clubapi.Player) bool {
		return !mayBe(&t, p.Key) || !strings.EqualFold(p.Name, text) && (len(text) < leastOfKey || !strings.HasPrefix(p.Key, text))
	})
	switch advice := `"highlow tournament show" has the players, with their keys`; {
	case err != nil:
		return "", err
	case len(found) == 0:
		return "", hint.With(fmt.Errorf("no player %s is %.50q", where, text), "%s", advice)
	case len(found) > 1:
		return "", hint.With(fmt.Errorf("%.50q could be more than one player; give the key", text), "%s", advice)
	}
	return found[0].Key, nil
}

func (o organiser) withdraw([]string) error {
	seat, err := o.club.Withdraw(o.ctx, o.id)
	if err != nil {
		return err
	}
	return o.Result(seat, "You have withdrawn from "+seat.Name+".")
}

func (o organiser) export(args []string) error {
	matches, err := o.club.Export(o.ctx, o.id, args[0])
	if err != nil {
		return err
	}
	return o.Result(map[string]any{"dir": args[0], "matches": matches}, fmt.Sprintf("wrote the standings and %d records to %s", matches, args[0]))
}
