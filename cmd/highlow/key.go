package main

import (
	"crypto/ed25519"
	"errors"
	"io"
	"os"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/textfile"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/ui/report"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

const maxRecoveryInput = 16 << 10

func keyCommand() *cobra.Command {
	cmd := keyTool(&cobra.Command{
		Use:   "key",
		Short: "Show this player's key, or move it",
		Long: `Show the key by which clubs and records know this player, making one if need be.
It is public. Its recovery code is the secret that moves it to another terminal
or to a browser.`,
		Example: `  highlow key
  highlow key export
  highlow key import --data-dir ~/ren < code.txt`,
		Args: refuseUnknownCommand,
	}, func(dir string, printer *report.Printer) error {
		key, err := datadir.Key(dir)
		if err != nil {
			return err
		}
		return printKey(printer, key)
	})
	cmd.AddCommand(keyTool(&cobra.Command{
		Use: "export", Short: "Print the key's recovery code", Args: noArguments, Example: "  highlow key export > code.txt",
		Long: "Print the key's recovery code. Whoever has it can play as you, so keep it secret.",
	}, exportKey), keyTool(&cobra.Command{
		Use: "import", Short: "Play under the key of a recovery code", Example: "  highlow key import < code.txt",
		Long: "Read a recovery code from standard input, and play under its key from now on.\nThe key that it replaces is kept in the data directory.",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return hint.With(errors.New("import reads the code from standard input"), "an argument would stay in your shell's history")
			}
			return nil
		},
	}, importKey))
	return cmd
}

func keyTool(cmd *cobra.Command, run func(dir string, printer *report.Printer) error) *cobra.Command {
	var dir string
	cmd.Flags().StringVar(&dir, "data-dir", "", "the player's data `DIR`, if it is not the default")
	printer := addPrinterFlag(cmd.Flags(), "print a line of JSON")
	cmd.RunE = func(*cobra.Command, []string) error { return run(dirOrDefault(dir), printer) }
	return cmd
}

func printKey(printer *report.Printer, key ed25519.PrivateKey) error {
	shown := identity.Show(key.Public().(ed25519.PublicKey))
	return printer.Result(map[string]string{"key": shown}, shown)
}

func exportKey(dir string, printer *report.Printer) error {
	key, err := datadir.ExistingKey(dir)
	if err != nil {
		return err
	}
	code := identity.RecoveryCode(key)
	return printer.Result(map[string]any{"key": key.Public(), "recovery": code}, code)
}

func importKey(dir string, printer *report.Printer) error {
	text, err := readSecretly()
	if err != nil {
		return err
	}
	key, err := identity.Recover(string(textfile.Plain(text)))
	if err != nil {
		return err
	}
	former, err := datadir.ImportKey(dir, key)
	if err != nil {
		return err
	}
	if former != "" {
		tell("the key that was here is now " + former)
	}
	return printKey(printer, key)
}

func readSecretly() ([]byte, error) {
	if isTerminal(os.Stdin) {
		tell("Paste the recovery code, and press Enter. It is not shown.")
		return term.ReadPassword(int(os.Stdin.Fd()))
	}
	return io.ReadAll(io.LimitReader(os.Stdin, maxRecoveryInput))
}
