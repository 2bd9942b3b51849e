package main

import (
	"github.com/spf13/cobra"

	"github.com/logic-highlow/highlow/internal/ui/report"
)

func analyzeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "analyze FILE",
		Short: "Find a recorded match's mistakes, and tell its luck from its skill",
		Example: `  highlow analyze match.hlr
  highlow analyze --json match.hlr | jq -c '.lessons[]'`,
		ValidArgsFunction: completeRecords,
		Args:              oneFile,
	}
	printer := addPrinterFlag(cmd.Flags(), "print the verdict, every chance and every move as one line of JSON")
	lang := addLanguageFlag(cmd.Flags())
	cmd.RunE = func(_ *cobra.Command, files []string) error {
		recorded, err := report.ReadFile(files[0])
		if err != nil {
			return err
		}
		printer.Lang = lang()
		return printer.Analysis(recorded)
	}
	return cmd
}
