package main

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/internal/ui/tui"
)

func puzzleCommand() *cobra.Command {
	var seed, name string
	var format game.Format
	cmd := &cobra.Command{
		Use:   "puzzle",
		Short: "Find the best move in today's puzzle, and in as many more as you like",
		Long: `Find the one move that is clearly best, and is not the obvious one.

The first puzzle is today's, which is the same for everyone; the day changes at
midnight UTC. One seed gives one puzzle, here and in the browser.`,
		Example: `  highlow puzzle
  highlow puzzle --seed 2026-12-24
  highlow puzzle --format z --seed maple`,
		Args: noArguments,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&seed, "seed", "", "begin with the puzzle of this `SEED`: a number, a word or a date")
	flags.Var(formatValue(&format), "format", "kind of match for all but a day's puzzle: sets or z")
	flags.StringVar(&name, "name", "", "your `NAME` at the table")
	screen := addScreenFlags(flags)
	cmd.RunE = func(*cobra.Command, []string) error {
		drill, err := practice.Puzzles(names.Clean(name, link.Anonymous), practice.PuzzleSeed(seed, time.Now()), format)
		if err != nil {
			return err
		}
		return screen.playAt(tui.Exercises(drill))
	}
	return cmd
}
