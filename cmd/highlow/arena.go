package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/progress"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/play/arena"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/internal/ui/report"
	"github.com/logic-highlow/highlow/peer"
)

const (
	maxArenaMatches   = 1_000_000_000
	sequentialMatches = 100_000
)

type arenaFlags struct {
	flags      *pflag.FlagSet
	a, b       string
	league     []contender
	exec       *execFlags
	config     arena.Config
	settings   *peer.Settings
	randomSeed bool
	sequential bool
	margin     float64
	log        string
	csv        bool
	printer    *report.Printer
}

func arenaCommand() *cobra.Command {
	f := arenaFlags{a: "expert", b: "casual", margin: 2, config: arena.Config{Matches: 1000, Seed: 1}}
	cmd := &cobra.Command{
		Use:   "arena",
		Short: "Play many matches between two bots, or a league of more",
		Long: `Play seeded matches between two bots on all cores, without network or
cryptography, and print who won and how each item fared. The same flags give
the same counts on any machine. Ctrl-C prints the counts so far.

With --bot, any number of bots play a league, and get ratings.

A bot can be a program in any language, of which each core runs one copy.
See docs/bots.md.`,
		Example: `  highlow arena --a expert --b casual --matches 10000
  highlow arena --a expert --b expert --format z --random-items
  highlow arena --exec "python3 bot.py" --b casual --records games
  highlow arena --a-exec "python3 new.py" --b-exec "python3 old.py" --paired --sequential
  highlow arena --seed random --bot Aoi=exec:./aoi --bot Ren=exec:./ren --bot expert`,
		Args: noArguments,
		RunE: func(*cobra.Command, []string) error { return f.run(untilInterrupted()) },
	}
	flags := cmd.Flags()
	flags.SortFlags, f.flags = false, flags
	flags.StringVar(&f.a, "a", f.a, "the `LEVEL` of one bot: "+strings.Join(bot.Levels, ", "))
	flags.StringVar(&f.b, "b", f.b, "the `LEVEL` of the other")
	flags.Var(commandValue(new(string)), "a-exec", "let this program play instead of --a")
	flags.Var(commandValue(new(string)), "b-exec", "let this program play instead of --b")
	flags.Var(commandValue(new(string)), "exec", "the same as --a-exec")
	flags.Var(&value{kind: "NAME=BOT", set: f.enter}, "bot", "enter NAME=LEVEL or NAME=exec:COMMAND in a league; repeat it")
	f.exec = addExecFlags(flags)
	flags.Var(countValue(&f.config.Matches, 1, maxArenaMatches), "matches", "matches to play; in a league, for each pair of bots")
	flags.Var(&value{"N", "1", f.setSeed}, "seed", "the number from which every deal follows, or random")
	flags.Var(countValue(&f.config.Only, 1, maxArenaMatches), "only", "play only the match of this number")
	f.settings = addRulesFlags(cmd)
	flags.BoolVar(&f.config.RandomItems, "random-items", false, "draft at random for both, to compare the items")
	flags.BoolVar(&f.config.Paired, "paired", false, "play each deal twice, once from each seat")
	flags.BoolVar(&f.config.LuckFree, "luck-free", false, "also score without the luck; on by itself unless both bots are quick levels")
	flags.BoolVar(&f.sequential, "sequential", false, "stop once it is clear which bot is stronger, or that they are even")
	flags.Var(&value{"POINTS", "2", f.setMargin}, "margin", "with --sequential, the least lead over 50% that matters")
	flags.StringVar(&f.config.Records, "records", "", "keep each match in `DIR`, which must be new or empty")
	flags.StringVar(&f.log, "log", "", "write each view, action and result to this new `FILE`, or - for standard output")
	f.printer = addPrinterFlag(flags, "print the counts as a line of JSON, or a line for each bot of a league")
	flags.BoolVar(&f.csv, "csv", false, "print a league as CSV")
	yield(flags, "bot", duelFlags...)
	rivals(flags, "bot", "sequential")
	ignoreVariables(flags, "records", "csv")
	return cmd
}

func (f *arenaFlags) setSeed(text string) (err error) {
	if f.randomSeed = strings.EqualFold(text, "random"); f.randomSeed {
		f.config.Seed = rand.Uint64N(1 << 53) // which every reader of JSON holds exactly
	} else if f.config.Seed, err = strconv.ParseUint(text, 0, 64); err != nil {
		return errors.New("want a whole number from 0, or random")
	}
	return nil
}

func (f *arenaFlags) setMargin(text string) (err error) {
	if f.margin, err = strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64); err != nil || !(f.margin >= 0.1 && f.margin <= 20) {
		return errors.New("want points of a percentage, from 0.1 to 20")
	}
	return nil
}

func (f *arenaFlags) isSet(name string) bool { return isSet(f.flags.Lookup(name)) }

// settle works out what follows from several flags together.
func (f *arenaFlags) settle(contenders []contender) error {
	c, isLeague := &f.config, f.league != nil
	c.Settings, c.Played, c.Bots = f.settings.Settings, new(atomic.Int64), f.bots(contenders)
	if !f.isSet("luck-free") {
		c.LuckFree = isLeague || c.Paired || f.sequential || !contenders[0].isQuick() || !contenders[1].isQuick()
	}
	if f.sequential && !f.isSet("matches") {
		c.Matches = sequentialMatches
	}
	if c.Paired && c.Matches%2 == 1 && c.Only == 0 && !f.sequential {
		tell(fmt.Sprintf("--paired plays each deal twice, so there will be %d matches", c.Matches+1))
	}
	if !isLeague && c.Only > 0 {
		c.Matches = c.Only
	}
	if c.Paired {
		c.Matches += c.Matches % 2
	}
	switch {
	case isLeague && f.sequential:
		return hint.With(errors.New("--sequential cannot be used in a league"), "name two bots with --a and --b, or --a-exec and --b-exec")
	case isLeague && c.Total() > arena.MaxLeagueMatches:
		return fmt.Errorf("a league has at most %d matches in all, not %d", arena.MaxLeagueMatches, c.Total())
	case c.Only > c.Total():
		return hint.With(fmt.Errorf("the league has no match %d", c.Only), "give the same --matches and bots as before")
	case c.Only > 0 && f.randomSeed:
		return hint.With(errors.New("--only cannot be used with --seed random"), "give --seed the number that was printed")
	case f.flags.Changed("margin") && !f.sequential:
		return errors.New("--margin needs --sequential")
	case f.csv && (!isLeague || f.flags.Changed("json")):
		return errors.New("--csv is for a league of --bot, and not with --json")
	}
	return nil
}

func (f *arenaFlags) run(ctx context.Context) (err error) {
	contenders, err := f.contenders()
	if err == nil {
		err = f.settle(contenders)
	}
	if err != nil {
		return usageError{err}
	}
	closeLog, err := f.openFiles()
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, closeLog()) }()
	f.warnOfKnownDeals(contenders)
	if f.league != nil {
		return f.runLeague(ctx)
	}
	return f.runDuel(ctx, contenders)
}

func (f *arenaFlags) openFiles() (closeLog func() error, err error) {
	if dir := f.config.Records; dir != "" {
		if err := datadir.CheckEmpty(dir); err != nil {
			return nil, err
		}
		if _, err := datadir.OpenRecords(dir); err != nil {
			return nil, err
		}
	}
	if f.log == "-" {
		f.config.Log, f.printer.Out = os.Stdout, os.Stderr
	}
	if f.log == "-" || f.log == "" {
		return func() error { return nil }, nil
	}
	if info, err := os.Stat(f.log); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		return nil, hint.With(fmt.Errorf("%s exists already", f.log), "name a new file for the log, or delete that one")
	}
	file, err := os.OpenFile(f.log, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, fmt.Errorf("cannot write the log: %w", err)
	}
	f.config.Log = file
	return file.Close, nil
}

func (f *arenaFlags) runDuel(ctx context.Context, contenders []contender) error {
	var margin float64
	if f.sequential {
		margin = f.margin / 100
	}
	stop := progress.Show(os.Stderr, f.config.Played, f.config.Total(), "matches")
	duel, err := arena.RunDuel(ctx, f.config, margin)
	stop()
	if fault, ok := errors.AsType[*arena.Fault](err); ok && !fault.AtOnce && f.config.Only == 0 {
		err = hint.With(err, "%s; to play that match alone, add --seed %d --only %d", hint.Of(err), f.config.Seed, fault.Match)
	}
	if duel.Matches == 0 {
		return err
	}
	defer warnOfUncannyLuck(duel.Uncanny)
	return cmp.Or(err, f.printer.Duel(duel, contenders[0].label(), contenders[1].label()))
}

func (f *arenaFlags) runLeague(ctx context.Context) error {
	above, stop := progress.ShowBelow(os.Stderr, os.Stderr, f.config.Played, f.config.Total(), "matches")
	league, err := arena.RunLeague(ctx, f.config, func(bot string, fault *arena.Fault) {
		_ = report.Printer{Out: above}.Lines(fmt.Sprintf("%s forfeits %v", bot, fault))
	})
	if stop(); league.Matches == 0 {
		return err
	}
	defer warnOfUncannyLuck(league.Uncanny)
	if f.csv {
		return cmp.Or(err, f.printer.LeagueCSV(league))
	}
	return cmp.Or(err, f.printer.League(league))
}
