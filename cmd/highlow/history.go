package main

import (
	"github.com/spf13/cobra"

	"github.com/logic-highlow/highlow/internal/client/datadir"
)

func historyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "history",
		Short: "Show how your accuracy is going, and what costs you most",
		Long: `List your last 20 matches, online and in practice, with the accuracy of each,
its trend, and the kind of mistake that costs you most.`,
		Example: `  highlow history
  highlow history --json | jq .accuracies`,
		Args: noArguments,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	storage := addReadingFlags(flags)
	lang := addLanguageFlag(flags)
	printer := addPrinterFlag(flags, "print the matches and the trend as one line of JSON")
	cmd.RunE = func(*cobra.Command, []string) error {
		kept, err := datadir.KeptIn(storage.recordsDir())
		if err != nil {
			return err
		}
		printer.Lang = lang()
		return printer.History(kept, tell)
	}
	return cmd
}
