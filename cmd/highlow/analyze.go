package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/logic-highlow/highlow/internal/ui/report"
)

func analyzeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "analyze FILE",
		Short: "Find a recorded match's mistakes, and tell its luck from its skill",
		Example: `  highlow analyze match.hlr
  highlow analyze --json match.hlr | jq -c '.moves[] | select(.mistake)'`,
		ValidArgsFunction: completeRecords,
		Args: func(_ *cobra.Command, files []string) error {
			if len(files) != 1 {
				return fmt.Errorf("analyze needs one file, not %d", len(files))
			}
			return nil
		},
	}
	printer := addPrinterFlag(cmd.Flags(), "print the verdict, every chance and every move as one line of JSON")
	cmd.RunE = func(_ *cobra.Command, files []string) error {
		recorded, err := report.ReadFile(files[0])
		if err != nil {
			return err
		}
		return printer.Analysis(recorded)
	}
	return cmd
}
