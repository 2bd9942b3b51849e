package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/typed"
	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/play/tournament"
	"github.com/logic-highlow/highlow/peer"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func createTournamentTool() tournamentTool {
	order := clubapi.Order{System: tournament.Swiss, Field: tournament.All, Break: new(tournament.DefaultBreak), NoShow: tournament.DefaultNoShow}
	var settings *peer.Settings
	return tournamentTool{
		use: "create", short: "Make a tournament, and print its link", makesKey: true,
		example: `create --name "Friday night" --system knockout --final 2 --starts 19:30`,
		flags: func(cmd *cobra.Command) {
			flags := cmd.Flags()
			flags.StringVar(&order.Name, "name", "", "the tournament's `NAME`")
			flags.Var(oneOfValue("SYSTEM", &order.System, tournament.Systems...), "system", "swiss, round-robin or knockout")
			flags.Var(countValue(&order.Rounds, 1, tournament.MaxRounds), "rounds", "of a Swiss (default enough to find one winner)")
			flags.Var(countValue(&order.Final, 1, tournament.MaxFinal), "final", "wins that a knockout's final takes (default 1)")
			flags.Var(oneOfValue("WHO", &order.Field, tournament.All, tournament.People, tournament.Bots), "field", "who may enter: all, people or bots")
			flags.Var(startValue(&order.Starts), "starts", `start by itself at 19:30, at "2027-01-31 19:30", or in 10m`)
			flags.Var(secondsValue(order.Break), "break", "time between rounds, unless only bots play")
			flags.Var(secondsValue(&order.NoShow), "no-show", "time that a table waits for a player")
			settings = addMatchFlags(cmd)
		},
		run: func(o organiser, _ []string) error {
			if order.Settings = *settings; strings.TrimSpace(order.Name) == "" {
				return usageError{errors.New("a tournament needs a --name")}
			}
			if order.NoShow == 0 { // which the server would take for the usual time
				return usageError{hint.With(errors.New("--no-show cannot be 0"), "nobody could come in time")}
			}
			t, err := o.club.Create(o.ctx, order)
			if err != nil {
				return err
			}
			start := `Start it by giving that link to "highlow tournament start", with the same --data-dir.`
			if !t.Starts.IsZero() {
				start = "It starts by itself on " + t.Starts.Local().Format("2 January at 15:04 MST") + "."
			}
			url := o.club.Link(t.ID)
			return o.Result(map[string]string{"id": t.ID, "url": url}, fmt.Sprintf("%s is open for entries, as %s:", t.Name, t.ID), url, start)
		},
	}
}

func secondsValue(target *int) pflag.Value {
	return &value{"DURATION", fmt.Sprintf("%ds", *target), func(text string) error {
		d, ok := parseDuration(text)
		if *target = int(d / time.Second); !ok || d%time.Second != 0 {
			return errors.New("want whole seconds, such as 30 or 2m")
		}
		return nil
	}}
}

func startValue(target *time.Time) pflag.Value {
	return &value{"TIME", "", func(text string) (err error) {
		*target, err = parseStart(typed.Narrow(text), time.Now())
		return err
	}}
}

// parseStart reads a time in now's zone. One without a date is today's.
func parseStart(text string, now time.Time) (time.Time, error) {
	if wait, err := time.ParseDuration(text); err == nil {
		return now.Add(wait), nil
	}
	if at, err := time.ParseInLocation("2006-01-02 15:04", now.Format("2006-01-02 ")+text, now.Location()); err == nil {
		return at, nil
	}
	for _, layout := range []string{"2006-01-02 15:04", "2006-01-02T15:04", time.RFC3339} {
		if at, err := time.ParseInLocation(layout, text, now.Location()); err == nil {
			return at, nil
		}
	}
	return time.Time{}, errors.New(`want 19:30, "2027-01-31 19:30", or a wait such as 10m`)
}
