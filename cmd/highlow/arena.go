package main

import (
	"cmp"
	"context"
	"os"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/progress"
	"github.com/logic-highlow/highlow/internal/play/arena"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/internal/play/execbot"
	"github.com/logic-highlow/highlow/internal/ui/report"
	"github.com/logic-highlow/highlow/peer"
)

const maxArenaMatches = 1_000_000_000

type arenaFlags struct {
	a, b     string
	exec     *execFlags
	config   arena.Config
	settings *peer.Settings
	printer  *report.Printer
}

func arenaCommand() *cobra.Command {
	f := arenaFlags{a: "expert", b: "casual", config: arena.Config{Matches: 1000, Seed: 1}}
	cmd := &cobra.Command{
		Use:   "arena",
		Short: "Play many matches between two bots, and count",
		Long: `Play seeded matches between two bots on all cores, without network or
cryptography, and print who won and how each item fared. The same flags give
the same counts on any machine. Ctrl-C prints the counts so far.

Either bot can be a program in any language, of which each core runs one copy.
See docs/bots.md.`,
		Example: `  highlow arena --a expert --b casual --matches 10000
  highlow arena --a expert --b expert --random-items
  highlow arena --a expert --b expert --format z
  highlow arena --exec "python3 bot.py" --b casual`,
		Args: noArguments,
		RunE: func(*cobra.Command, []string) error { return f.run(untilInterrupted()) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.a, "a", f.a, "the `LEVEL` of one bot: "+strings.Join(bot.Levels, ", "))
	flags.StringVar(&f.b, "b", f.b, "the `LEVEL` of the other")
	flags.Var(commandValue(new(string)), "a-exec", "let this program play instead of --a")
	flags.Var(commandValue(new(string)), "b-exec", "let this program play instead of --b")
	flags.Var(commandValue(new(string)), "exec", "the same as --a-exec")
	f.exec = addExecFlags(flags)
	flags.Var(countValue(&f.config.Matches, 1, maxArenaMatches), "matches", "matches to play")
	flags.Uint64Var(&f.config.Seed, "seed", f.config.Seed, "the number `N` from which every deal follows")
	f.settings = addRulesFlags(cmd)
	flags.BoolVar(&f.config.RandomItems, "random-items", false, "draft at random for both, to compare the items")
	f.printer = addPrinterFlag(flags, "print the counts as a line of JSON")
	return cmd
}

func levelEntrant(level string) (arena.Entrant, error) {
	if _, err := bot.New(level, 0); err != nil {
		return nil, usageError{err}
	}
	source := arena.SourceFunc(func(seed uint64) (game.Player, error) { return bot.New(level, seed) })
	return func() (arena.Source, error) { return source, nil }, nil
}

// A programSource plays all of a worker's matches with one process.
type programSource struct{ *execbot.Program }

func (s programSource) Player(uint64) (game.Player, error) { return s.Program, nil }

// entrant returns one side's bot, and its name in the report.
func (f *arenaFlags) entrant(level, levelFlag string, commandFlags ...string) (arena.Entrant, string, error) {
	command, err := f.exec.command(levelFlag, commandFlags...)
	if err != nil {
		return nil, "", err
	}
	if command == "" {
		entrant, err := levelEntrant(level)
		return entrant, level, err
	}
	return func() (arena.Source, error) {
		program, err := f.exec.start(command)
		return programSource{program}, err
	}, command, nil
}

func (f *arenaFlags) run(ctx context.Context) (err error) {
	if f.config.A, f.a, err = f.entrant(f.a, "a", "a-exec", "exec"); err != nil {
		return err
	}
	if f.config.B, f.b, err = f.entrant(f.b, "b", "b-exec"); err != nil {
		return err
	}
	f.config.Settings, f.config.Played = f.settings.Settings, new(atomic.Int64)

	stop := progress.Show(os.Stderr, f.config.Played, f.config.Matches, "matches")
	counts, err := arena.Run(ctx, f.config)
	stop()
	if counts.Matches == 0 {
		return err
	}
	return cmp.Or(err, f.printer.Arena(&counts, f.a, f.b))
}
