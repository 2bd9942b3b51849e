package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client"
	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/internal/ui/report"
	"github.com/logic-highlow/highlow/peer/rtc"
)

type botFlags struct {
	level   string
	command string
	bot     client.Bot
	exec    *execFlags
	peer    *peerFlags
	storage *storageFlags
	printer *report.Printer
}

func botCommand() *cobra.Command {
	f := &botFlags{level: "casual", bot: client.Bot{Matches: 1, Concurrency: 1}}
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
  highlow bot --data-dir ~/ren --name Ren --stay --challenges --concurrency 4
  highlow bot --data-dir ~/ren --name Ren --tournament K7QD2MXP`,
		Args: noArguments,
		RunE: func(*cobra.Command, []string) error { return f.run(untilInterrupted()) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.level, "level", f.level, "play at this `LEVEL`: "+strings.Join(bot.Levels, ", "))
	flags.Var(commandValue(new(string)), "exec", "let this program choose instead")
	f.exec = addExecFlags(flags)
	flags.Var(countValue(&f.bot.Matches, 0, maxMatches), "matches", "matches to play; 0 plays until stopped")
	flags.Var(countValue(&f.bot.Concurrency, 1, datadir.MaxSlots), "concurrency", "matches to play at once")
	flags.BoolVar(&f.bot.Stay, "stay", false, "play until stopped, and come back after any outage or crash of the program")
	flags.BoolVar(&f.bot.Challenges, "challenges", false, "be online in the server's club, and accept challenges too; implies --rated")
	flags.BoolVar(&f.bot.NoQueue, "challenges-only", false, "the same, without joining the queue")
	flags.Var(pauseValue(&f.bot.Think), "think", "pause before each choice")
	ignoreVariables(flags, "concurrency")
	f.peer = addPeerFlags(cmd)
	for _, challenges := range []string{"challenges", "challenges-only"} {
		rivals(flags, challenges, "tournament", "room", "join")
	}
	rivals(flags, "challenges-only", "house")
	f.storage = addStorageFlags(flags, "keep the key, the match in progress and records in `DIR`")
	f.printer = addPrinterFlag(flags, "print a line of JSON for each match")
	return cmd
}

func (f *botFlags) checkOverlaps(dial rtc.Config) error {
	if f.bot.NoQueue && dial.House {
		return errors.New("--challenges-only and --house cannot be used together")
	}
	const many = "--concurrency and --challenges"
	switch isMany := f.bot.Concurrency > 1 || f.bot.Challenges; {
	case isMany && f.peer.tournament != "":
		return hint.With(errors.New(many+" cannot be used with --tournament"), "a tournament chooses the opponents, one at a time")
	case isMany && dial.Room != "":
		return hint.With(errors.New(many+" cannot be used with a room"), "a room holds one match; leave out --room and --join")
	case f.bot.Challenges:
		return driver.CheckRatedClocks(dial.Settings)
	}
	return nil
}

func (f *botFlags) run(ctx context.Context) (err error) {
	b, name := &f.bot, "custom bot"
	if f.command, err = f.exec.command("level", "exec"); err != nil {
		return err
	}
	if f.command == "" {
		if name, err = f.level+" bot", bot.CheckLevel(f.level); err != nil {
			return usageError{err}
		}
	}
	if b.Dial, err = f.peer.dialConfig(name); err != nil {
		return err
	}
	b.Challenges = b.Challenges || b.NoQueue
	if err := f.checkOverlaps(b.Dial); err != nil {
		return usageError{err}
	}
	b.Dial.Bot, b.Dial.Rated = true, b.Dial.Rated || b.Challenges
	if f.storage.dataDir != "" {
		if b.Profile, err = datadir.OpenProfile(f.storage.dataDir); err != nil {
			return err
		}
		defer func() { _ = b.Profile.Close() }()
	} else if b.Dial.Rated && f.peer.config.Name != "" {
		tell("warning: without --data-dir, the key that this name will belong to is lost when the bot ends")
	}
	if b.Records, err = f.storage.openRecords(); err != nil {
		return err
	}
	if b.Notify, b.Hire, b.OnMatch = tell, f.hire, f.print; f.peer.tournament != "" {
		return f.compete(ctx, b.Config)
	}
	if b.Stay && !isSet(f.peer.flags.Lookup("matches")) {
		b.Matches = 0
	}
	if err = b.Run(ctx); errors.Is(err, errInterrupted) && b.Matches == 0 {
		return nil // stopping is the only way for it to end
	}
	return err
}

func (f *botFlags) hire(ctx context.Context) (_ context.Context, _ game.Player, dismiss func(), _ error) {
	if f.command == "" {
		player, err := bot.New(f.level, rand.Uint64())
		return ctx, player, func() {}, err
	}
	program, err := f.exec.start(f.command)
	if err != nil {
		return nil, nil, nil, err
	}
	return program.UnlessBroken(ctx), program, func() { _ = program.Close() }, nil
}

func (f *botFlags) compete(ctx context.Context, config client.Config) error {
	ctx, player, dismiss, err := f.hire(ctx)
	if err != nil {
		return err
	}
	defer dismiss()
	config.Player = player
	entrant, err := client.NewEntrant(config, f.peer.tournament)
	if err != nil {
		return err
	}
	var told string
	var last clubapi.Seat
	entrant.OnMatch = f.print
	entrant.OnSeat = func(seat clubapi.Seat) {
		last = seat
		if line := (report.Printer{}).SeatLine(seat); line != told && line != "" {
			tell(line)
			told = line
		}
	}
	if err = entrant.Run(ctx); ctx.Err() != nil && config.Profile != nil { // without one, it has withdrawn
		for _, line := range (report.Printer{}).StillEntered(last, entrant.Link()) {
			tell(line)
		}
	}
	return err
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
