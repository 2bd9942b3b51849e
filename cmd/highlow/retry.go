package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/play/coach"
	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/internal/ui/report"
	"github.com/logic-highlow/highlow/internal/ui/tui"
)

func retryCommand() *cobra.Command {
	var seat int
	cmd := &cobra.Command{
		Use:   "retry FILE",
		Short: "Try a recorded match's mistakes again, knowing only what you knew then",
		Example: `  highlow retry match.hlr --seat 1
  highlow retry practice.hlu --lang ja`,
		ValidArgsFunction: completeRecords,
		Args:              oneFile,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(countValue(&seat, 0, 1), "seat", "whose mistakes, 0 or 1, if not the seat in the file's name")
	screen := addScreenFlags(flags)
	cmd.RunE = func(_ *cobra.Command, files []string) error {
		if files[0] == report.Stdin {
			return usageError{errors.New("retry reads your moves from standard input, so name a file")}
		}
		if !isSet(flags.Lookup("seat")) {
			seat = int(datadir.SeatInName(files[0]))
		}
		drill, err := mistakesIn(files[0], game.Seat(seat))
		if err != nil {
			return err
		}
		return screen.playAt(tui.Exercises(drill))
	}
	return cmd
}

func mistakesIn(file string, seat game.Seat) (*practice.Drill, error) {
	recorded, err := report.ReadFile(file)
	if err != nil {
		return nil, err
	}
	analysis, err := coach.Analyze(recorded.Replayed())
	if err != nil {
		return nil, err
	}
	drill, err := practice.RetryAll(recorded.Replayed(), analysis, seat)
	if err != nil {
		return nil, hint.With(fmt.Errorf("seat %d: %w", seat, err), "--seat %d tries the other player's", seat.Other())
	}
	return drill, nil
}
