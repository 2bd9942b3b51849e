package main

import (
	"os"
	"slices"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/logic-highlow/highlow/internal/base/progress"
	"github.com/logic-highlow/highlow/internal/ui/report"
)

func analyzeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "analyze FILE...",
		Short: "Find the mistakes in recorded matches, and tell luck from skill",
		Long: `Judge every move of a match, and tell its luck from its skill.

Given several files or a folder, sum up where each player loses most.`,
		Example: `  highlow analyze match.hlr
  highlow analyze --json match.hlr | jq -c '.lessons[]'
  highlow analyze games --player Aoi`,
		ValidArgsFunction: completeRecords,
		Args:              someFiles,
	}
	batch := report.Batch{Done: new(atomic.Int64)}
	flags := cmd.Flags()
	flags.BoolVar(&batch.Summary, "summary", false, "sum up each player, even for one file or with --json")
	flags.StringVar(&batch.Player, "player", "", "sum up only the player of this `NAME`")
	printer := addPrinterFlag(flags, "print a line of JSON for each file, with every chance and move; or for each player")
	lang := addLanguageFlag(flags)
	cmd.RunE = func(_ *cobra.Command, paths []string) (err error) {
		if batch.Files, err = report.FilesIn(paths); err != nil {
			return err
		}
		several := len(batch.Files) > 1 || !slices.Contains(paths, batch.Files[0])
		batch.Summary = batch.Summary || batch.Player != "" || several && !printer.JSON
		printer.Lang, batch.Warn = lang(), tell
		if several {
			var stop func()
			printer.Out, stop = progress.ShowBelow(os.Stderr, os.Stdout, batch.Done, len(batch.Files), "matches")
			defer stop()
		}
		return printer.Analyses(batch)
	}
	return cmd
}
