// Highlow is the server, the bot and the tools of Logic High and Low, a card
// game that two players play peer to peer. docs/commands.md is its manual.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/ui/report"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

// A usageError is a mistake in the command line.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

var errInterrupted = errors.New("interrupted")

func main() {
	cmd, err := execute()
	if err == nil {
		return
	}
	status, advice := exitFailure, hint.Of(err)
	if _, ok := errors.AsType[usageError](err); ok {
		status, advice = exitUsage, cmp.Or(advice, fmt.Sprintf("see \"%s --help\"", cmd.CommandPath()))
	}
	tell("highlow: " + err.Error())
	if advice != "" {
		tell("hint: " + advice)
	}
	os.Exit(status)
}

// tell writes a line that is no result.
func tell(line string) { _ = report.Printer{Out: os.Stderr}.Lines(line) }

// untilInterrupted returns a context that the first Ctrl-C or SIGTERM ends. A
// second one ends the process, as any does in a command with nothing to save.
func untilInterrupted() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		signal.Stop(signals)
		cancel(errInterrupted)
	}()
	return ctx
}
