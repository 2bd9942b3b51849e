package client

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/peer/rtc"
)

// errUnwanted ends a search in place of another slot's error, which a lifecycle might wait out.
var errUnwanted = errors.New("the bot seeks no more matches")

// A Bot plays many matches under one key, each in a slot that has a player of its own.
type Bot struct {
	Config // without a Player
	// Hire returns a player, the context in which it is fit to play, and what ends it.
	Hire func(context.Context) (_ context.Context, _ game.Player, dismiss func(), _ error)
	// OnMatch is told of one match at a time, which may have come to nothing. Its error ends the run.
	OnMatch func(Match) error

	Matches     int // with a winner; 0 for no end
	Concurrency int
	Stay        bool // whatever the network, the server or its opponents do
	Challenges  bool // it accepts those that come through the club
	NoQueue     bool // and waits for nothing else

	key  ed25519.PrivateKey
	desk *desk
	// seeking ends at the first failure. The matches that are on go on.
	seeking context.Context
	fail    context.CancelCauseFunc

	mu      sync.Mutex
	claimed int // matches that were played, or are sought
}

// Run first goes on with every match that the profile has in progress, however many those are.
func (b *Bot) Run(ctx context.Context) error {
	if b.Config, b.key = b.settled(); b.Stay {
		b.patience = link.Forever
	}
	b.seeking, b.fail = context.WithCancelCause(ctx)
	var helpers, slots sync.WaitGroup
	defer helpers.Wait()
	defer b.fail(nil)
	if b.dial = b.seek; b.Challenges {
		b.desk = &desk{config: b.Config, key: b.key, open: make(chan challenge)}
		helpers.Go(func() { b.fail(b.desk.attend(b.seeking, b.Stay)) })
	}
	var busy []int
	if b.Profile != nil {
		busy = b.Profile.BusySlots()
	}
	b.claimed = len(busy)
	failures := make([]error, max(b.Concurrency, slices.Max(append(busy, 0))+1))
	for n := range failures {
		s := &slot{bot: b, number: n, config: b.configOf(n, len(failures) > 1)}
		slots.Go(func() {
			if failures[n] = s.run(ctx, slices.Contains(busy, n)); failures[n] != nil {
				b.fail(failures[n])
			}
		})
	}
	if slots.Wait(); ctx.Err() == nil {
		return context.Cause(b.seeking)
	}
	return cmp.Or(failures...) // which say more than that it was stopped
}

func (b *Bot) configOf(slot int, isOneOfMany bool) Config {
	config := b.Config
	if b.Profile != nil {
		config.Profile = b.Profile.Slot(slot)
	}
	if isOneOfMany {
		config.Notify = func(line string) { b.Notify(fmt.Sprintf("slot %d: %s", slot+1, line)) }
	}
	return config
}

func (b *Bot) claim() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.Matches > 0 && b.claimed >= b.Matches {
		return false
	}
	b.claimed++
	return true
}

func (b *Bot) report(m Match) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.OnMatch(m)
}

// seek dials for a new opponent only while the bot wants one.
func (b *Bot) seek(ctx context.Context, config rtc.Config) (*rtc.Conn, error) {
	if config.Ticket != "" {
		return rtc.Dial(ctx, config)
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(b.seeking, func() { cancel(errUnwanted) })()
	if b.desk == nil {
		return rtc.Dial(ctx, config)
	}
	return b.desk.dial(ctx, config, !b.NoQueue)
}
