package main

import (
	"errors"

	"github.com/spf13/cobra"
)

func verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify FILE...",
		Short: "Check records of matches",
		Long: `Check every signature, shuffle and move in each record, and print its verdict:

  valid       the winner won fairly
  unfinished  sound as far as it goes
  cheat       signed proof that a player broke the protocol
  corrupt     damaged, edited or unreadable; it blames nobody

The command succeeds only if every file is valid.`,
		Example: `  highlow verify match.hlr
  highlow verify --json records/*.hlr`,
		Args: func(_ *cobra.Command, files []string) error {
			if len(files) == 0 {
				return errors.New("verify needs at least one file")
			}
			return nil
		},
	}
	printer := addPrinterFlag(cmd.Flags(), "print a line of JSON for each file")
	cmd.RunE = func(_ *cobra.Command, files []string) error { return printer.Verify(files) }
	return cmd
}
