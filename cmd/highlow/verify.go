package main

import (
	"os"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/logic-highlow/highlow/internal/base/progress"
)

func verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify FILE...",
		Short: "Check records of matches",
		Long: `Check every signature, shuffle and move in each record, and print its verdict:

  valid        the winner won fairly
  unfinished   sound as far as it goes
  cheat        signed proof that a player broke the protocol
  corrupt      damaged, edited or unreadable; it blames nobody
  unsigned     a practice match: it keeps to the rules, and proves nothing
  unsupported  made by a later version; upgrade to check it

A referee's ruling, in a .ruling file beside the record, is checked and reported.

The command succeeds only if every file is valid. A FILE of - is standard input.`,
		Example: `  highlow verify match.hlr
  highlow verify --json records/*.hlr
  gunzip -c match.hlr.gz | highlow verify -`,
		ValidArgsFunction: completeRecords,
		Args:              someFiles,
	}
	printer := addPrinterFlag(cmd.Flags(), "print a line of JSON for each file")
	cmd.RunE = func(_ *cobra.Command, files []string) error {
		var done atomic.Int64
		if len(files) > 1 {
			var stop func()
			printer.Out, stop = progress.ShowBelow(os.Stderr, os.Stdout, &done, len(files), "records")
			defer stop()
		}
		return printer.Verify(files, &done)
	}
	return cmd
}
