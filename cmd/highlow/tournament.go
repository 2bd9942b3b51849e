package main

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"strings"

	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/ui/report"
	"github.com/spf13/cobra"
)

func tournamentCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tournament",
		Short: "Make and run a tournament in a server's club",
		Long: `Make and run a tournament in the club of a --server. Its organiser is the key in
--data-dir. Players enter by its link, or with "play --tournament ID" and
"bot --tournament ID". Its rounds are paired and started by themselves.

An ID may also be the tournament's link, which names its server.`,
		Example: `  highlow tournament create --name "Friday night" --system swiss --rounds 4
  highlow tournament start K7QD2MXP
  highlow tournament show K7QD2MXP`,
		Args: refuseUnknownCommand,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	for _, tool := range tournamentTools() {
		cmd.AddCommand(tool.command())
	}
	return cmd
}

// A tournamentTool is one of those commands. Its first argument, if it has any, is an ID.
type tournamentTool struct {
	use, short, long, example string
	reads                     bool // only, and so needs no key
	makesKey                  bool // if there is none; the others act for a key that the club knows
	flags                     func(*cobra.Command)
	run                       func(o organiser, args []string) error
}

// An organiser is what such a tool works with.
type organiser struct {
	*report.Printer
	ctx  context.Context
	club *clubapi.Session
	id   string
}

func (tool tournamentTool) command() *cobra.Command {
	cmd := &cobra.Command{
		Use: tool.use, Short: tool.short, Long: tool.long,
		Example: "  highlow tournament " + cmp.Or(tool.example, strings.Replace(tool.use, "ID", "K7QD2MXP", 1)),
		Args: func(cmd *cobra.Command, args []string) error {
			if err := checkArguments(cmd, args); err != nil || len(args) == 0 {
				return err
			}
			return checkTournament(args[0])
		},
	}
	server, dataDir, invitation := defaultServer, "", ""
	flags := cmd.Flags()
	if flags.SortFlags = false; tool.flags != nil {
		tool.flags(cmd)
	}
	addServerFlag(flags, &server)
	flags.StringVar(&dataDir, "data-dir", "", "your data `DIR`, with your key, if it is not the default")
	addInvitationFlag(flags, &invitation)
	printer := addPrinterFlag(flags, "print a line of JSON")
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		o, page := organiser{Printer: printer, ctx: untilInterrupted()}, ""
		if len(args) > 0 {
			o.id, page, _ = clubapi.ParseTournament(args[0]) // it has been checked
			args = args[1:]
		}
		var key ed25519.PrivateKey
		if tool.makesKey {
			key, err = datadir.Key(dirOrDefault(dataDir))
		} else if !tool.reads {
			key, err = datadir.ExistingKey(dirOrDefault(dataDir))
		}
		if err != nil {
			return err
		}
		if o.club, err = clubapi.New(serverOf(flags, server, page), key, invitation); err != nil {
			return err
		}
		return tool.run(o, args)
	}
	return cmd
}
