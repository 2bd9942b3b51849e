package main

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client"
	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/internal/ui/report"
)

type botFlags struct {
	level   string
	matches int
	think   time.Duration
	exec    *execFlags
	peer    *peerFlags
	storage *storageFlags
	printer *report.Printer
}

func botCommand() *cobra.Command {
	f := botFlags{level: "casual", matches: 1}
	cmd := &cobra.Command{
		Use:   "bot",
		Short: "Play matches on a server as a bot",
		Long: `Play matches on a server as a bot, and print a line for each.

Without --data-dir the bot has a fresh key, and Ctrl-C resigns its match. With
one it keeps its key, and Ctrl-C or a crash only suspends the match: the same
command goes on with it.

With --exec, a program in any language chooses: it reads a line of JSON for each
choice, and writes a line with its action. See docs/bots.md.`,
		Example: `  highlow bot --server https://example.org/highlow
  highlow bot --room K7QD2MXP --think 1s --clock off
  highlow bot --exec "python3 bot.py" --name Ren
  highlow bot --format z --level expert
  highlow bot --loopback --matches 200 --json
  highlow bot --data-dir ~/ren --name Ren --matches 0
  highlow bot --data-dir ~/ren --name Ren --tournament K7QD2MXP`,
		Args: noArguments,
		RunE: func(*cobra.Command, []string) error { return f.run(untilInterrupted()) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.level, "level", f.level, "play at this `LEVEL`: "+strings.Join(bot.Levels, ", "))
	flags.Var(commandValue(new(string)), "exec", "let this program choose instead")
	f.exec = addExecFlags(flags)
	flags.Var(countValue(&f.matches, 0, maxMatches), "matches", "matches to play; 0 plays until stopped")
	flags.Var(pauseValue(&f.think), "think", "pause before each choice")
	f.peer = addPeerFlags(cmd)
	f.storage = addStorageFlags(flags, "keep the key, the match in progress and records in `DIR`")
	f.printer = addPrinterFlag(flags, "print a line of JSON for each match")
	return cmd
}

func (f *botFlags) run(ctx context.Context) error {
	command, err := f.exec.command("level", "exec")
	if err != nil {
		return err
	}
	config, name := client.Config{Notify: tell}, "custom bot"
	if command == "" {
		name = f.level + " bot"
		if config.Player, err = bot.New(f.level, rand.Uint64()); err != nil {
			return usageError{err}
		}
	}
	if config.Dial, err = f.peer.dialConfig(name); err != nil {
		return err
	}
	config.Dial.Bot = true
	if f.storage.dataDir != "" {
		if config.Profile, err = datadir.OpenProfile(f.storage.dataDir); err != nil {
			return err
		}
		defer func() { _ = config.Profile.Close() }()
	} else if config.Dial.Rated && f.peer.config.Name != "" {
		tell("warning: without --data-dir, the key that this name will belong to is lost when the bot ends")
	}
	if config.Records, err = f.storage.openRecords(); err != nil {
		return err
	}
	if command != "" {
		program, err := f.exec.start(command)
		if err != nil {
			return err
		}
		defer func() { _ = program.Close() }()
		ctx, config.Player = program.UnlessBroken(ctx), program
	}
	config.Player = bot.Slow(config.Player, f.think)
	if f.peer.tournament != "" {
		return f.compete(ctx, config)
	}
	return f.play(ctx, client.New(config))
}

func (f *botFlags) compete(ctx context.Context, config client.Config) error {
	entrant, err := client.NewEntrant(config, f.peer.tournament)
	if err != nil {
		return err
	}
	var told string
	entrant.OnMatch = f.print
	entrant.OnSeat = func(seat clubapi.Seat) {
		if line := (report.Printer{}).SeatLine(seat); line != told && line != "" {
			tell(line)
			told = line
		}
	}
	return entrant.Run(ctx)
}

func (f *botFlags) play(ctx context.Context, c *client.Client) error {
	for played := 0; f.matches == 0 || played < f.matches; played++ {
		match, err := c.Play(ctx)
		if err = cmp.Or(f.print(match), err, context.Cause(ctx)); errors.Is(err, errInterrupted) {
			if f.matches == 0 {
				return nil // stopping is the only way for it to end
			}
			if match.File != "" {
				err = hint.With(err, "the record so far is %s", match.File)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// print passes over a match without a winner. It falls back on standard error, since the
// output may be a file on a full disk.
func (f *botFlags) print(match client.Match) error {
	if !match.Decided() {
		return nil
	}
	err := f.printer.Match(match)
	if err != nil {
		_ = report.Printer{Out: os.Stderr, JSON: f.printer.JSON}.Match(match)
	}
	return err
}
