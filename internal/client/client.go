// Package client takes one player through whole matches: it finds an opponent
// or returns to one, plays, keeps the record and leaves.
package client

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
)

// Config says who plays, and where.
type Config struct {
	// Dial says how to find opponents. The client sets its Ticket and OnWaiting.
	Dial    rtc.Config
	Player  game.Player
	Records datadir.Records
	// Profile, if set, gives the player a lasting key, and lets a match outlive
	// the process.
	Profile *datadir.Profile
	// Notify, if set, is told of progress, a line at a time.
	Notify func(line string)
	// Screen, if set, lets a person play in place of Player. It needs a Profile.
	Screen *Screen
}

// A Screen is a person's side of a client. Its functions must not block.
type Screen struct {
	OnWaiting func(online int)
	OnUpdate  func(peer.Update)
	OnRecord  func(file string) // a match is over, and its record is filed
	Commands  <-chan peer.Command
}

// A Client plays one match at a time.
type Client struct {
	config Config
	key    ed25519.PrivateKey
	waited bool // the player has been told that it waits
	paired bool // it has had an opponent
}

// A Match is a result, with how it was reached and where it is kept.
type Match struct {
	peer.Result
	ConnectTime time.Duration
	File        string // of the record; "" if the peers never met
	suspended   bool
}

// Decided reports whether the match is over, and has a winner.
func (m Match) Decided() bool { return m.File != "" && !m.suspended && m.Winner != game.Nobody }

// Suspended reports whether the match waits in the profile for the next run.
func (m Match) Suspended() bool { return m.suspended }

// New returns a client that has not yet dialled.
func New(config Config) *Client {
	c := &Client{config: config}
	if config.Profile != nil {
		c.key = config.Profile.Key()
	} else {
		_, c.key, _ = ed25519.GenerateKey(nil) // the system's randomness does not fail
	}
	c.config.Dial.OnWaiting = c.announceWait
	return c
}

// Play plays until a match has a winner, beginning with the profile's match in
// progress if there is one. With a screen it plays one opponent, rematches
// included, and returns the last match however that ended.
//
// When ctx ends, a client with a profile suspends its match and any other
// resigns. Even with an error, the record so far is kept in the match's File.
func (c *Client) Play(ctx context.Context) (Match, error) {
	for ctx.Err() == nil {
		match, err := c.attempt(ctx)
		switch {
		case errors.Is(err, peer.ErrNoOpponent), errors.Is(err, errExpired):
			c.notify("%v; looking for another", err)
		case errors.Is(err, peer.ErrIncompatible):
			return match, hint.With(err, "both players need the same version of highlow, and a key each")
		case err != nil || match.Decided() || c.config.Screen != nil:
			return match, err
		default:
			c.notify("the match ended without a winner; its record is %s", match.File)
		}
	}
	return Match{}, context.Cause(ctx)
}

func (c *Client) attempt(ctx context.Context) (Match, error) {
	if profile := c.config.Profile; profile != nil {
		pending, err := profile.Pending()
		if err != nil {
			return Match{}, err
		}
		if pending != nil {
			return c.resume(ctx, pending)
		}
	}
	conn, err := c.findOpponent(ctx)
	if err != nil {
		return Match{}, err
	}
	origin := datadir.Origin{Server: c.config.Dial.Server, Began: time.Now(), RelayOnly: c.config.Dial.RelayOnly}
	return c.play(ctx, conn, origin, nil)
}

func (c *Client) notify(format string, args ...any) {
	if c.config.Notify != nil {
		c.config.Notify(fmt.Sprintf(format, args...))
	}
}
