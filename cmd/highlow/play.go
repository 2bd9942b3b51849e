package main

import (
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/client"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/internal/ui/tui"
)

type playFlags struct {
	level, seed        string
	invite, humansOnly bool
	screen             *screenFlags
	peer               *peerFlags
	storage            *storageFlags
}

func playCommand() *cobra.Command {
	var f playFlags
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play in the terminal, online or against a bot",
		Long: `Play in the terminal: against a browser, a terminal or a bot on a server, or
offline with --vs. Press ? for the keys.

An online match is kept in the data directory as it goes. After stepping away
or a crash, the same command goes on with it. A match against --vs is kept with
the records, as an unsigned file.`,
		Example: `  highlow play --vs casual
  highlow play --vs expert --format z
  highlow play --server https://example.org/highlow --name Aoi
  highlow play --server https://example.org/highlow --invite
  highlow play --join https://example.org/highlow/#K7QD2MXP
  highlow play --tournament https://example.org/highlow/#/tournament/K7QD2MXP`,
		Args: noArguments,
		RunE: func(*cobra.Command, []string) error { return f.run() },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.level, "vs", "", "play offline against a bot of this `LEVEL`: "+strings.Join(bot.Levels, ", "))
	flags.StringVar(&f.seed, "seed", "", "with --vs, deal from this `SEED`: a number or a word")
	f.screen = addScreenFlags(flags)
	flags.BoolVar(&f.invite, "invite", false, "open a private room with a new code")
	flags.BoolVar(&f.humansOnly, "humans-only", false, "pass over bots in the queue")
	f.peer = addPeerFlags(cmd)
	yield(flags, "vs", "rated")
	f.storage = addStorageFlags(flags, "keep the key, the match in progress and records in `DIR`")
	return cmd
}

func (f *playFlags) run() error {
	if err := f.checkOverlaps(); err != nil {
		return usageError{err}
	}
	if f.level != "" {
		return f.playOffline()
	}
	return f.playOnline()
}

func (f *playFlags) checkOverlaps() error {
	typed := f.peer.flags.Changed
	switch hasRoom := typed("room") || typed("join"); {
	case f.level == "" && typed("seed"):
		return hint.With(errors.New("--seed needs --vs"), "nobody chooses the cards of an online match")
	case f.level != "" && (hasRoom || typed("invite")):
		return errors.New("--vs plays offline, so it takes no room")
	case f.level != "" && typed("rated"):
		return hint.With(errors.New("--vs plays offline, so it cannot be rated"), "only a server's club rates matches")
	case f.level != "" && typed("house"):
		return errors.New("--vs plays offline, so it meets no house bot")
	case f.level != "" && typed("tournament"):
		return errors.New("--vs plays offline, so it enters no tournament")
	case f.invite && hasRoom:
		return errors.New("--invite makes up a code, so it takes neither --room nor --join")
	}
	return nil
}

func (f *playFlags) playOffline() error {
	match, err := practice.New(practice.Config{
		Name: names.Clean(f.peer.config.Name, link.Anonymous), Level: f.level,
		Seed: practice.SeedOf(f.seed), Settings: f.peer.settings.Settings,
	})
	if err != nil {
		return usageError{err}
	}
	// Only a place that was asked for must be there: practice needs no disk.
	if *f.storage != (storageFlags{}) {
		if _, err := f.storage.openRecords(); err != nil {
			return err
		}
	}
	return f.screen.playAt(tui.Offline(match, func(file []byte, began time.Time) (string, error) {
		records, err := f.storage.openRecords()
		if err != nil {
			return "", err
		}
		return records.KeepUnsigned(file, practice.Learner, began)
	}))
}

func (f *playFlags) playOnline() (err error) {
	var config client.Config
	if config.Dial, err = f.peer.dialConfig(link.Anonymous); err != nil {
		return err
	}
	if config.Dial.HumansOnly = f.humansOnly; f.invite {
		config.Dial.Room, config.Dial.Existing = link.NewRoomCode(), false
	}
	if config.Profile, err = datadir.OpenProfile(dirOrDefault(f.storage.dataDir)); err != nil {
		return err
	}
	defer func() { _ = config.Profile.Close() }()
	if config.Records, err = f.storage.openRecords(); err != nil {
		return err
	}
	if f.peer.tournament != "" {
		return f.screen.playAt(tui.Tournament(config, f.peer.tournament))
	}
	return f.screen.playAt(tui.Online(config))
}
