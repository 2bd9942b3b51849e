package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/progress"
	"github.com/logic-highlow/highlow/internal/ops/loadtest"
)

const (
	maxLoadClients     = 100_000
	maxLoadConcurrency = 10_000
)

func loadtestCommand() *cobra.Command {
	// The default load fits within the server's default limits on one address.
	config := loadtest.Config{Pairings: 500, Concurrency: 8, Timeout: 10 * time.Second, Progress: showStage}
	cmd := &cobra.Command{
		Use:   "loadtest --server URL",
		Short: "Load your own server, and report how it coped",
		Long: `Connect clients that wait, make pairings beside them, and then play whole
matches. Report rates, latencies, and each refusal with its cure. All of it is in
private rooms, so no real player is met. Ctrl-C reports what there is so far.

Load only a server that you run. For more than the default load, start it with
--no-rate-limit, since every client here has the same address.`,
		Example: `  highlow loadtest --server http://localhost:8080
  highlow loadtest --server http://localhost:8080 --waiting 10000 --pairings 20000 --matches 20`,
		Args: noArguments,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(checkedValue("URL", &config.Server, checkServer), "server", "address of the server's page (required)")
	flags.Var(countValue(&config.Waiting, 0, maxLoadClients), "waiting", "clients that wait alone until the end")
	flags.Var(countValue(&config.Pairings, 0, maxMatches), "pairings", "pairings to make, each with its signals")
	flags.Var(countValue(&config.Matches, 0, maxMatches), "matches", "whole matches to play between bots")
	flags.Var(countValue(&config.Concurrency, 1, maxLoadConcurrency), "concurrency", "joins, pairings or matches in progress at once")
	flags.Var(pauseValue(&config.Hold), "hold", "keep the waiting clients for this long at the end")
	flags.BoolVar(&config.RelayOnly, "relay-only", false, "play the matches through the server's relay")
	flags.BoolVar(&config.Loopback, "loopback", false, "keep the matches' WebRTC on the loopback interface")
	printer := addPrinterFlag(flags, "print the report as a line of JSON")
	cmd.RunE = func(*cobra.Command, []string) error {
		switch {
		case config.Server == "":
			return usageError{hint.With(errors.New("loadtest needs --server"), "give the address of a server that you run, such as http://localhost:8080")}
		case config.Waiting+config.Pairings+config.Matches == 0:
			return usageError{errors.New("--waiting, --pairings and --matches are all 0")}
		}
		result, err := loadtest.Run(untilInterrupted(), config)
		if err != nil {
			return err
		}
		if result.Interrupted {
			err = errInterrupted
		} else if failed := result.Failed(); failed > 0 {
			err = fmt.Errorf("refused or lost: %d", failed)
		}
		return cmp.Or(printer.Result(result, result.Lines()...), err)
	}
	return cmd
}

func showStage(stage string, done *atomic.Int64, total int) (stop func()) {
	tell(fmt.Sprintf("%s: %d", stage, total))
	return progress.Show(os.Stderr, done, total, stage)
}
