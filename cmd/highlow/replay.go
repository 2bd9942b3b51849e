package main

import (
	"fmt"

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
		Args: func(_ *cobra.Command, files []string) error {
			if len(files) != 1 {
				return fmt.Errorf("replay needs one file, not %d", len(files))
			}
			return nil
		},
	}
	printer := addPrinterFlag(cmd.Flags(), "print the verdict and every step as one line of JSON")
	cmd.RunE = func(_ *cobra.Command, files []string) error {
		recorded, err := report.ReadFile(files[0])
		if err != nil {
			return err
		}
		return printer.Replay(recorded)
	}
	return cmd
}
