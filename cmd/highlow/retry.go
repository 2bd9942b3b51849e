package main

import (
	"errors"
	"fmt"
	"os"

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
		Use:   "retry [FILE]",
		Short: "Try a recorded match's mistakes again, knowing only what you knew then",
		Long: `Try a recorded match's mistakes again, knowing only what you knew then.
Without a FILE, it takes the last match that "highlow history" lists.`,
		Example: `  highlow retry
  highlow retry match.hlr --seat 1
  highlow retry practice.hlu --lang ja`,
		ValidArgsFunction: completeRecords,
		Args: func(cmd *cobra.Command, files []string) error {
			if len(files) == 0 {
				return nil
			}
			return oneFile(cmd, files)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(countValue(&seat, 0, 1), "seat", "whose mistakes, 0 or 1, if not the seat in the file's name")
	storage := addReadingFlags(flags)
	screen := addScreenFlags(flags)
	cmd.RunE = func(_ *cobra.Command, files []string) error {
		file, err := fileToRetry(files, storage.recordsDir(), screen.lang())
		if err != nil {
			return err
		}
		if !isSet(flags.Lookup("seat")) {
			seat = int(datadir.SeatInName(file))
		}
		drill, err := mistakesIn(file, game.Seat(seat))
		if err != nil {
			return err
		}
		return screen.playAt(tui.Exercises(drill))
	}
	return cmd
}

// fileToRetry returns the one that was named, or else the last one played among the records.
func fileToRetry(named []string, records, lang string) (string, error) {
	if len(named) == 0 {
		kept, err := datadir.KeptIn(records)
		if last := (report.Printer{Lang: lang}).LastPlayed(kept, tell); last != "" || err != nil {
			return last, err
		}
		return "", hint.With(fmt.Errorf("there is no match of yours in %s", records), "name a file, or give the --data-dir or --records that you play with")
	}
	file := named[0]
	if file == report.Stdin {
		return "", usageError{errors.New("retry reads your moves from standard input, so name a file")}
	}
	if info, err := os.Stat(file); err == nil && info.IsDir() {
		return "", hint.With(fmt.Errorf("%s is a folder", file), "name one .hlr or .hlu file in it, or retry its last match with --records %s", file)
	}
	return file, nil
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
