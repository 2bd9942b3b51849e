package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/play/tournament"
	"github.com/logic-highlow/highlow/internal/ui/fit"
)

const gap = " · "

var resultMarks = map[tournament.Outcome]string{tournament.Won: "W", tournament.Lost: "L", tournament.HadBye: "b", tournament.Missed: "-"}

// Tournament prints how one stands, and its latest round with a link to each match that is on.
func (p Printer) Tournament(t *clubapi.Tournament, linkTo func(match string) string) error {
	lines := append([]string{p.TournamentLine(t), ""}, p.StandingLines(t, t.Players, true)...)
	if len(t.Players) == 0 {
		lines = lines[:1]
	}
	if len(t.Rounds) > 0 {
		lines = append(lines, "", fmt.Sprint("Round ", len(t.Rounds)))
		shown := t.Names()
		for _, table := range t.Rounds[len(t.Rounds)-1] {
			if len(table.Players) > 0 {
				lines = append(lines, fmt.Sprintf("%4d  %s", table.Number, tableLine(table, shown, linkTo)))
			}
		}
	}
	return p.Result(t, lines...)
}

func tableLine(t clubapi.Table, shown map[string]string, linkTo func(match string) string) string {
	first, last := t.Players[0], t.Players[len(t.Players)-1]
	if t.Winner == last {
		first, last = last, first
	}
	switch {
	case len(t.Players) == 1:
		return shown[first] + " has a bye"
	case t.State == tournament.Playing:
		return fmt.Sprintf("%s plays %s: highlow watch %s", shown[first], shown[last], linkTo(t.Match))
	case t.State == tournament.Waiting:
		return fmt.Sprintf("%s and %s have not begun yet", shown[first], shown[last])
	case t.Winner == "":
		return fmt.Sprintf("neither %s nor %s won (%s)", shown[first], shown[last], t.Reason)
	}
	return fmt.Sprintf("%s beat %s (%s)", shown[first], shown[last], t.Reason)
}

// TournamentLine says in one line of English how a tournament stands.
func (p Printer) TournamentLine(t *clubapi.Tournament) string {
	parts := []string{t.Name, string(t.System), fmt.Sprint("players: ", t.Entrants), string(t.State)}
	if len(t.Rounds) > 0 && t.State == tournament.Running {
		parts[3] = fmt.Sprintf("round %d of %d", len(t.Rounds), t.PlannedRounds)
	}
	switch {
	case t.State == tournament.Finished:
	case t.Ending:
		parts = append(parts, "ends with these matches")
	case t.Paused:
		parts = append(parts, "paused")
	case t.State == tournament.Open && !t.Starts.IsZero():
		parts = append(parts, "starts "+t.Starts.Local().Format("2 Jan 15:04"))
	}
	switch t.Note {
	case tournament.FewerRounds:
		parts = append(parts, fmt.Sprint("rounds cut to ", t.PlannedRounds, ", as there are no more opponents"))
	case tournament.TooFew:
		parts = append(parts, "there were too few players")
	}
	return strings.Join(parts, gap)
}

// StandingLines sets out some of a tournament's players, under a heading. In full, the
// lines also have the tie-breaks and the keys.
func (p Printer) StandingLines(t *clubapi.Tournament, players []clubapi.Player, full bool) []string {
	points := p.say("terminal.points")
	nameWidth, rounds := 0, max(len(t.Rounds), fit.Cells(p.say("terminal.rounds")))
	for _, player := range players {
		nameWidth = max(nameWidth, fit.Cells(names.Clean(player.Shown(), "?")))
	}
	heading := fmt.Sprintf("      %s  %s  %s", fit.Pad("", nameWidth), points, fit.Pad(p.say("terminal.rounds"), rounds))
	if full {
		heading = strings.Join(slices.Concat([]string{heading}, t.TieBreaks, []string{"key"}), "  ")
	}
	lines := []string{heading}
	for _, player := range players {
		var marks string
		for _, result := range player.Results {
			marks += cmp.Or(resultMarks[result], "?")
		}
		line := fmt.Sprintf("%4d  %s  %*d  %s", player.Rank, fit.Pad(names.Clean(player.Shown(), "?"), nameWidth), fit.Cells(points), player.Points, fit.Pad(marks, rounds))
		if full {
			for i, figure := range player.TieBreaks[:min(len(player.TieBreaks), len(t.TieBreaks))] {
				line += fmt.Sprintf("  %*d", len(t.TieBreaks[i]), figure)
			}
			if line += fmt.Sprintf("  %.8s", player.Key); player.Status != tournament.Active {
				line += "  " + string(player.Status)
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// SeatLine says what a tournament's player is waiting for, or "" while their match is on.
func (p Printer) SeatLine(s clubapi.Seat) string {
	values := []any{"name", s.Name, "round", s.Round, "rounds", s.PlannedRounds, "table", s.Table.Number, "opponent", s.Table.Opponent.Shown(), "rank", s.Rank, "points", s.Points}
	key := "between"
	switch {
	case s.State == tournament.Finished:
		key = "finished"
	case s.Room != "":
		key = "table"
	case s.Table.State == tournament.Playing:
		return ""
	case s.Status == tournament.Out:
		key = "out"
	case s.Paused:
		key = "paused"
	case s.Round == 0:
		key = "open"
	case !s.NextRound.IsZero():
		key, values = "break", append(values, "time", s.NextRound.Local().Format(time.TimeOnly))
	case len(s.Table.Players) == 1:
		key = "bye"
	}
	return p.say("terminal.seat."+key, values...)
}

// StillEntered is for a player who stops before the tournament at link does. It is nil if they are out of it.
func (p Printer) StillEntered(s clubapi.Seat, link string) []string {
	if s.State == tournament.Finished || s.Status != tournament.Active {
		return nil
	}
	return []string{p.say("terminal.stillEntered"), p.say("terminal.withdraw", "link", link)}
}
