// Package housebot keeps a server from being empty: its bots sit down with players
// who have waited too long for anyone else.
package housebot

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/peer"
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
	level  string
	log    *slog.Logger
	seats  chan struct{}
	offers chan string
}

// New returns that many bots of one level.
func New(count int, level string, log *slog.Logger) (*Bots, error) {
	if _, err := bot.New(level, 0); err != nil {
		return nil, err
	}
	return &Bots{level, log, make(chan struct{}, count), make(chan string, count)}, nil
}

// Plays reports whether house bots can play in a queue with these settings. A later
// release's clients may ask for rules, or a protocol, that they do not know.
func Plays(settings []byte) bool {
	var asked struct {
		peer.Settings
		Protocol int `json:"protocol"`
	}
	return json.Unmarshal(settings, &asked) == nil && asked.Validate() == nil &&
		asked.Rules == game.Rules{} && asked.Protocol <= peer.ProtocolVersion
}

// Offer sends a free bot, if there is one, to a room. It never blocks.
func (b *Bots) Offer(room string) {
	select {
	case b.seats <- struct{}{}:
		b.offers <- room
	default:
	}
}

// Run plays on the server at that address until ctx ends, and then resigns.
func (b *Bots) Run(ctx context.Context, server string) {
	var sitting sync.WaitGroup
	defer sitting.Wait()
	for {
		select {
		case room := <-b.offers:
			sitting.Go(func() {
				if err := b.sit(ctx, server, room); err != nil && ctx.Err() == nil {
					b.log.Debug("a house bot's match broke off", "error", err)
				}
				<-b.seats
			})
		case <-ctx.Done():
			return
		}
	}
}

func (b *Bots) sit(ctx context.Context, server, room string) error {
	ctx, cancel := context.WithTimeout(ctx, maxSitting)
	defer cancel()
	player, err := bot.New(b.level, uint64(time.Now().UnixNano()))
	if err != nil {
		return err
	}
	var platform socketsOnly
	defer platform.Wait()
	idle := time.AfterFunc(maxSitting, cancel)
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
		Search: driver.Config{Server: server, Name: name, Room: room, Existing: true, Bot: true},
		Player: player, Rematches: true,
		OnUpdate: func(u lifecycle.Update) {
			switch {
			case u.Result == nil:
				idle.Stop()
			case u.Match != ended:
				ended = u.Match
				idle.Reset(rematchTime)
			}
			if me := u.View.Seat; u.Rematch[me.Other()] && !u.Rematch[me] && u.Refused == "" && ctx.Err() == nil {
				c.Do(peer.Command{Kind: peer.CommandRematch})
			}
		},
	})
	defer c.HangUp()
	_, err = c.Play(ctx)
	return err
}
