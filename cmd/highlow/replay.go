package main

import (
	"github.com/spf13/cobra"

	"github.com/logic-highlow/highlow/internal/ui/report"
)

func replayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Tell a recorded match move by move, with its hidden cards",
		Example: `  highlow replay match.hlr
  highlow replay --json match.hlr | jq -c '.steps[].hidden'`,
		ValidArgsFunction: completeRecords,
		Args:              oneFile,
	}
	printer := addPrinterFlag(cmd.Flags(), "print the verdict and every step as one line of JSON")
	lang := addLanguageFlag(cmd.Flags())
	cmd.RunE = func(_ *cobra.Command, files []string) error {
		recorded, err := report.ReadFile(files[0])
		if err != nil {
			return err
		}
		printer.Lang = lang()
		return printer.Replay(recorded)
	}
	return cmd
}
