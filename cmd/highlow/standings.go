package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/base/progress"
	"github.com/logic-highlow/highlow/internal/server/club/board"
	"github.com/logic-highlow/highlow/internal/server/club/export"
	"github.com/logic-highlow/highlow/internal/ui/fit"
	"github.com/logic-highlow/highlow/internal/ui/report"
	"github.com/spf13/cobra"
)

const (
	nameWidth = names.MaxRunes
	maxFaults = 20 // that are spelled out
)

func standingsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "standings PATH...",
		Short: "Work out ratings from folders of records",
		Long: `Work out ratings from records, with no server. Each is checked, and a match that
is there twice counts once. Folders are searched with all below them.

For a folder that "highlow club export" wrote, every pairing and ruling is checked
too, and the figures are those of the club's leaderboard.`,
		Example: `  highlow standings aoi/records ren/records
  highlow standings --json season`,
		Args: func(_ *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return errors.New("standings needs at least one folder or record")
			}
			return nil
		},
	}
	var only game.Format
	cmd.Flags().Var(formatValue(&only), "format", "give only this format's board: sets or z")
	cmd.Flags().Lookup("format").DefValue = ""
	printer := addPrinterFlag(cmd.Flags(), "print a line of JSON for each player")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		formats := board.Formats[:]
		if isSet(cmd.Flags().Lookup("format")) {
			formats = []game.Format{only}
		}
		return showStandings(printer, paths, formats)
	}
	return cmd
}

func showStandings(printer *report.Printer, paths []string, formats []game.Format) error {
	files, err := export.Find(paths)
	if err != nil {
		return err
	}
	if len(files.Records) == 0 && !files.IsExport() {
		return hint.With(errors.New("there are no records there"), "records end in .hlr; practice matches are not rated")
	}
	var done atomic.Int64
	stop := progress.Show(os.Stderr, &done, len(files.Records), "records")
	read, err := files.Rate(untilInterrupted(), &done)
	if stop(); err != nil {
		return err
	}
	for _, fault := range read.Faults[:min(len(read.Faults), maxFaults)] {
		tell("left out: " + fault.Error())
	}
	if len(read.Faults) > 0 && files.IsExport() {
		return hint.With(fmt.Errorf("the export gives no board; faults: %d", len(read.Faults)), "ask the host for another, and name no other records with it")
	}
	for _, format := range formats {
		if err := printBoard(printer, read.All(format)); err != nil {
			return err
		}
	}
	tell(fmt.Sprintf("matches rated: %d; second copies: %d; without a result: %d", read.Matches, read.Copies, read.Undecided))
	if files.IsExport() && read.Matches > 0 {
		tell("all are signed by the referee " + strings.Join(files.Referees(), " or ") + "; a server shows its key at /v1/referee")
	}
	if len(read.Faults) > 0 {
		return hint.With(fmt.Errorf("%d of %d files were left out", len(read.Faults), len(files.Records)), `"highlow verify" says more of one`)
	}
	return nil
}

func printBoard(printer *report.Printer, all []board.Standing) error {
	if printer.JSON {
		for _, s := range all {
			if err := printer.Result(s); err != nil {
				return err
			}
		}
		return nil
	}
	for bots, kind := range []string{"People", "Bots"} {
		listed := slices.DeleteFunc(slices.Clone(all), func(s board.Standing) bool { return s.Bot != (bots == 1) })
		if len(listed) == 0 {
			continue
		}
		lines := []string{fmt.Sprintf("%4s  %s  Rating     Skill  Matches   Wins  Key", "", fit.Pad(kind+", in "+listed[0].Format.String(), nameWidth))}
		for _, s := range listed {
			rank := "?"
			if !s.Provisional {
				rank = strconv.Itoa(int(s.Rank))
			}
			lines = append(lines, fmt.Sprintf("%4s  %s  %4d ±%-4d %5d  %7d %6d  %s", rank, fit.Pad(s.Name, nameWidth), s.Rating, s.Error, s.Skill, s.Matches, s.Wins, s.Key))
		}
		if err := printer.Lines(append(lines, "")...); err != nil {
			return err
		}
	}
	return nil
}
