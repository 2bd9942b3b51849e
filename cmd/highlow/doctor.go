package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/ops/doctor"
)

func doctorCommand() *cobra.Command {
	config := doctor.Config{Server: defaultServer, Timeout: doctor.DefaultTimeout}
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check a server, and say how to fix it",
		Long: `Try a server as two players would: load the page, meet in a private room, and
send data along every path. For each fault, say which port, flag or header fixes it.

Run it from outside the server's network, where the players are.`,
		Example: `  highlow doctor --server https://example.org/highlow
  highlow doctor --server http://localhost:8080 --loopback --json`,
		Args: noArguments,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	addServerFlag(flags, &config.Server)
	flags.BoolVar(&config.Loopback, "loopback", false, "keep WebRTC, STUN and TURN on the loopback interface")
	var member string
	flags.StringVar(&member, "as", "", "in a members-only club, play under the key of the data `DIR` of a member")
	addDatabaseFlag(flags, &config.Database, "also check the club's database directly: PostgreSQL's `URL`, or the file club.db")
	printer := addPrinterFlag(flags, "print a line of JSON for each check")
	cmd.RunE = func(*cobra.Command, []string) (err error) {
		if member != "" {
			if config.Key, err = datadir.ExistingKey(member); err != nil {
				return err
			}
		}
		var broken []string
		var unprinted error
		err = doctor.Examine(untilInterrupted(), config, func(f doctor.Finding) {
			unprinted = cmp.Or(unprinted, printer.Result(f, f.Lines()...))
			if f.Status == doctor.Broken {
				broken = append(broken, f.Check)
			}
		})
		if err == nil && len(broken) > 0 {
			err = fmt.Errorf("broken: %s", strings.Join(broken, ", "))
		}
		return cmp.Or(err, unprinted)
	}
	return cmd
}
