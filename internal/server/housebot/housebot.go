// Package housebot keeps a server from being empty: its bots sit down with players
// who have waited too long for anyone else.
package housebot

import (
	"context"
	"crypto/ed25519"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/signaling"
)

const (
	name = "House bot"

	// A player who neither leaves nor wants a rematch frees the bot after this.
	rematchTime = 30 * time.Second
	// Without clocks, a player could otherwise keep a bot for ever.
	maxSitting = 2 * time.Hour
)

// Bots are a server's own bots. They only ever answer an offer, so they never
// meet each other.
type Bots struct {
	// Key, if set before [Bots.Run], is the one under which they play rated matches.
	Key ed25519.PrivateKey

	level   string
	log     *slog.Logger
	changed chan struct{}

	mu      sync.Mutex
	seating seating
}

// New returns that many bots of one level.
func New(count int, level string, log *slog.Logger) (*Bots, error) {
	if err := bot.CheckLevel(level); err != nil {
		return nil, err
	}
	return &Bots{level: level, log: log, changed: make(chan struct{}, 1), seating: seating{bots: count, waiting: map[string]guest{}}}, nil
}

// plays reports whether house bots can play in a queue with these settings.
func plays(settings []byte) bool {
	asked, known := driver.ReadSettings(settings)
	return known && asked.Rules == game.Rules{}
}

// Offer notes a player who waits. It never blocks.
func (b *Bots) Offer(offer signaling.Offer) {
	if !plays(offer.Settings) {
		return
	}
	b.with(func(s *seating) { s.offer(offer) })
	b.wake()
}

func (b *Bots) with(do func(*seating)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	do(&b.seating)
}

func (b *Bots) wake() {
	select {
	case b.changed <- struct{}{}:
	default:
	}
}

// Run plays on the server at that address until ctx ends, and then resigns.
func (b *Bots) Run(ctx context.Context, server string) {
	var playing sync.WaitGroup
	defer playing.Wait()
	seat := func(s *seating, g guest) {
		ctx, leave := context.WithCancel(ctx)
		place := s.begin(g, leave)
		playing.Go(func() {
			if err := b.sit(ctx, server, g.Room, place); err != nil && ctx.Err() == nil {
				b.log.Debug("a house bot's match broke off", "error", err)
			}
			b.with(func(s *seating) { s.end(place) })
			b.wake()
		})
	}
	for {
		select {
		case <-b.changed: // at least with each offer, so a sitting that has slowed is noticed
			b.with(func(s *seating) {
				for g, ok := s.next(); ok; g, ok = s.next() {
					seat(s, g)
				}
			})
		case <-ctx.Done():
			return
		}
	}
}

func (b *Bots) sit(ctx context.Context, server, room string, place *sitting) error {
	player, err := bot.New(b.level, uint64(time.Now().UnixNano()))
	if err != nil {
		return err
	}
	var platform socketsOnly
	defer platform.Wait()
	old := time.AfterFunc(maxSitting, func() { b.with(func(*seating) { place.tire() }) })
	defer old.Stop()
	idle := time.AfterFunc(maxSitting, place.leave) // reset by each result
	defer idle.Stop()

	var c *lifecycle.Client
	ended := ""
	dialled := false
	c = lifecycle.New(lifecycle.Config{
		Dial: func(ctx context.Context, search driver.Config) (lifecycle.Conn, error) {
			if dialled { // the room was for one player alone
				return nil, errors.New("the player left before the match began")
			}
			dialled = true
			return driver.Dial(ctx, &platform, search)
		},
		Search: driver.Config{Server: server, Name: name, Room: room, Existing: true, Bot: true, Rated: b.Key != nil},
		Key:    b.Key, Player: player, Rematches: true,
		OnUpdate: func(u lifecycle.Update) {
			switch {
			case u.Result == nil:
				idle.Stop()
			case u.Match != ended:
				ended = u.Match
				idle.Reset(rematchTime)
			}
			hadItsTurn := false
			b.with(func(s *seating) {
				place.rated = u.Club.Rated && u.Result == nil
				if hadItsTurn = len(s.waiting) > 0 || place.tired; len(u.View.Events) > 0 {
					place.moved = time.Now()
				}
			})
			switch me := u.View.Seat; {
			case !u.Rematch[me.Other()] || u.Rematch[me] || u.Refused != "" || ctx.Err() != nil:
			case hadItsTurn:
				place.leave()
			default:
				c.Do(peer.Command{Kind: peer.CommandRematch})
			}
		},
	})
	defer c.HangUp()
	_, err = c.Play(ctx)
	return err
}
