package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/socket"
	"github.com/logic-highlow/highlow/internal/client/watch"
	"github.com/logic-highlow/highlow/internal/ui/report"
)

func watchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "watch MATCH",
		Short: "Follow a live match to its end, and check every move",
		Long: `Follow a live match to its end, and check every move.

MATCH is a link, which names its server, or a match's id. A rated or tournament
match can be watched, and so can a room that was opened with --spectators.
Hidden cards are shown after each deck's audit.`,
		Example: `  highlow watch 'https://example.org/highlow/#/watch/3f9a…'
  highlow watch --server https://example.org/highlow --json 3f9a… | tail -1`,
		ValidArgsFunction: cobra.NoFileCompletions,
		Args:              checkArguments,
	}
	flags, server := cmd.Flags(), defaultServer
	addServerFlag(flags, &server)
	printer := addPrinterFlag(flags, "print a line of JSON for each step, and one for the result")
	lang := addLanguageFlag(flags)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		match, page, err := watch.ParseLink(args[0])
		server = serverOf(flags, server, page)
		if err := cmp.Or(err, checkServer(server)); err != nil {
			return usageError{err}
		}
		printer.Lang = lang()
		var sockets socket.Opener
		defer sockets.Wait()
		server, sockets.Login = link.CutLogin(server)
		commentary := report.Commentary{Printer: *printer, Notify: tell}
		return watch.Follow(untilInterrupted(), &sockets, watch.Config{Server: server, Match: match, OnUpdate: commentary.Update})
	}
	return cmd
}
