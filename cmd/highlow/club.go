package main

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/internal/ui/report"
)

// addDatabaseFlag leaves the check for later, because a flag's refusal quotes it, password and all.
func addDatabaseFlag(flags *pflag.FlagSet, address *string, usage string) {
	flags.StringVar(address, "database", "", usage)
}

func checkDatabase(address string) error {
	if err := store.CheckAddress(address); err != nil {
		return fmt.Errorf("--database: %w", err)
	}
	return nil
}

func clubAddress(database, dataDir string) string {
	return cmp.Or(database, store.FileIn(dirOrDefault(dataDir)))
}

func clubCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "club",
		Short: "Look after a server's club",
		Long: `Look after the club that "highlow serve" keeps. Give each command the server's
--data-dir or --database. They work while the server runs, and take effect at once.

A KEY may also be a player's name, or the first 8 characters of the key.`,
		Example: `  highlow club players
  highlow club ban Troll
  highlow club backup club-2027-01-31.db`,
		Args: refuseUnknownCommand,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	for _, tool := range clubTools() {
		cmd.AddCommand(tool.command())
	}
	return cmd
}

// A clubTool is one of the host's commands.
type clubTool struct {
	use, short, long, example string
	makes                     making // nil for most, which make none
	howToMake                 string // added to the hint when it finds no club, and makes none
	flags                     func(*pflag.FlagSet)
	run                       func(h host, args []string) error
}

// A making reports whether a tool makes a club, if there is none yet. Most must be told
// where, or a forgotten flag would change a club that no server uses.
type making func(args []string, toldWhere bool) bool

func whereTold(_ []string, toldWhere bool) bool { return toldWhere }

// A host is what a tool works with.
type host struct {
	*report.Printer
	ctx context.Context
	db  *store.DB
}

func (tool clubTool) command() *cobra.Command {
	cmd := &cobra.Command{
		Use: tool.use, Short: tool.short, Long: tool.long, Example: "  highlow club " + cmp.Or(tool.example, tool.use),
		Args: checkArguments,
	}
	var dataDir, database string
	flags := cmd.Flags()
	if flags.SortFlags = false; tool.flags != nil {
		tool.flags(flags)
	}
	flags.StringVar(&dataDir, "data-dir", "", "the server's data `DIR`, if it is not the default")
	addDatabaseFlag(flags, &database, "the server's PostgreSQL, by its `URL`")
	rivals(flags, "data-dir", "database")
	printer := addPrinterFlag(flags, "print a line of JSON for each thing")
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		if err := checkDatabase(database); err != nil {
			return usageError{err}
		}
		h, open := host{Printer: printer, ctx: untilInterrupted()}, store.OpenExisting
		makes := tool.makes != nil && tool.makes(args, database != "" || dataDir != "")
		if makes {
			open = store.Open
		}
		address := clubAddress(database, dataDir)
		_, absent := os.Stat(address)
		if h.db, err = open(h.ctx, address); err != nil {
			if tool.howToMake != "" && !makes && absent != nil && database == "" {
				return hint.With(err, "%s; to make a new club, %s", hint.Of(err), tool.howToMake)
			}
			return err
		}
		if absent != nil && !store.IsPostgres(address) {
			tell("made a new club at " + address)
		}
		defer h.db.Close()
		err = tool.run(h, args)
		return cmp.Or(context.Cause(h.ctx), err)
	}
	return cmd
}
