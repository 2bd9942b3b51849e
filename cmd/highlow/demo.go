package main

import (
	"github.com/spf13/cobra"

	"github.com/logic-highlow/highlow/internal/ops/demo"
)

func demoCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Watch two bots play, with a server of their own",
		Long: `Start a server and two bots in this process, let them play over a WebRTC data
channel on loopback, and verify both records. One match is narrated; several
get a line each.`,
		Example: `  highlow demo
  highlow demo --draft alternating --sets 1
  highlow demo --format z
  highlow demo --matches 100 --records ./records --json`,
		Args: noArguments,
	}
	flags, matches := cmd.Flags(), 1
	flags.SortFlags = false
	flags.Var(countValue(&matches, 1, maxMatches), "matches", "matches to play")
	settings := addRulesFlags(cmd)
	storage := addStorageFlags(flags, "keep records under `DIR`")
	printer := addPrinterFlag(flags, "print a line of JSON for each seat of each match")
	cmd.RunE = func(*cobra.Command, []string) error {
		records, err := storage.openRecords()
		if err != nil {
			return err
		}
		return demo.Run(untilInterrupted(), demo.Config{Matches: matches, Settings: *settings, Records: records, Printer: *printer})
	}
	return cmd
}
