// Package client is the client of a process: it dials with pion, and keeps its
// match and its records in files.
package client

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
)

// Config says who plays, and where. Its functions may be nil, and must not block.
type Config struct {
	Dial    rtc.Config    // how to find opponents
	Player  game.Player   // nil for a person, whose screen is paced, and acts through [Client.Do]
	Think   time.Duration // is a bot's pause before each choice
	Records datadir.Records
	// Profile, if set, gives the player a lasting key, and lets a match outlive
	// the process.
	Profile *datadir.Profile

	Notify    func(line string) // tells of progress
	OnWaiting func(link.Waiting)
	OnUpdate  func(lifecycle.Update)
	OnRecord  func(file string) // a match is over, and its record is filed

	dial     func(context.Context, rtc.Config) (*rtc.Conn, error)
	patience time.Duration // as a lifecycle's
	courier  *courier
}

// A Client plays one match at a time.
type Client struct {
	*lifecycle.Client
	config    Config
	keeper    *datadir.Keeper
	attendant *attendant // of a bot
}

// A Match is a result, with where it is kept.
type Match struct {
	lifecycle.Ending
	File  string // of the record; "" if the peers never met, or no disk took it
	ended bool
}

// Decided reports whether the match is over, and has a winner.
func (m Match) Decided() bool { return m.ended && m.Winner != game.Nobody }

// New returns a client that has not yet dialled.
func New(config Config) *Client { return newClient(config.settled()) }

// settled also returns the player's key, which without a profile is a fresh one.
func (config Config) settled() (Config, ed25519.PrivateKey) {
	if config.Notify == nil {
		config.Notify = func(string) {}
	}
	config.dial, config.courier = rtc.Dial, new(courier)
	if config.Profile != nil {
		return config, config.Profile.Key()
	}
	_, key, _ := ed25519.GenerateKey(nil) // the system's randomness does not fail
	return config, key
}

func newClient(config Config, key ed25519.PrivateKey) *Client {
	dial, player, onUpdate := config.Dial, config.Player, config.OnUpdate
	c := &Client{config: config, keeper: &datadir.Keeper{
		Profile: config.Profile, Records: config.Records, Server: dial.Server, RelayOnly: dial.RelayOnly, OnRecord: config.OnRecord,
	}}
	if player != nil {
		c.attendant = &attendant{player: player, think: config.Think, onUpdate: onUpdate}
		player, onUpdate = c.attendant, c.attendant.note
	}
	c.Client = lifecycle.New(lifecycle.Config{
		Dial: func(ctx context.Context, search driver.Config) (lifecycle.Conn, error) {
			d := dial // with all that a lifecycle changes
			d.Existing, d.Settings, d.Ticket, d.Client = search.Existing, search.Settings, search.Ticket, search.Client
			d.Key, d.RelayOnly, d.OnWait = search.Key, search.RelayOnly, func(w rtc.Wait) { search.OnWaiting(link.Waiting(w)) }
			return config.dial(ctx, d)
		},
		Search: driver.Config{
			Server: dial.Server, Name: dial.Name, Room: dial.Room, Existing: dial.Existing, Settings: dial.Settings,
			RelayOnly: dial.RelayOnly, OnWaiting: config.OnWaiting,
		},
		Key: key, Player: player, Rematches: player == nil, Paced: player == nil, Patience: config.patience,
		Store: c.keeper, Resumable: config.Profile != nil, OnUpdate: onUpdate, Notify: config.Notify,
	})
	return c
}

// Play is [lifecycle.Client.Play], and hangs up. A bot plays on until a match has
// a winner. Even with an error, the record so far is kept in the match's File.
func (c *Client) Play(ctx context.Context) (Match, error) {
	for ctx.Err() == nil {
		match, err := c.playOne(ctx)
		switch {
		case errors.Is(err, lifecycle.ErrExpired):
			c.config.Notify(err.Error() + "; looking for another")
		case err != nil || match.Decided() || c.config.Player == nil:
			return match, c.advise(err)
		default:
			c.config.Notify("the match ended without a winner; its record is " + match.File)
		}
	}
	return Match{}, context.Cause(ctx)
}

func (c *Client) playOne(ctx context.Context) (Match, error) {
	c.config.sendResults(ctx)
	defer c.HangUp()
	c.keeper.File, c.keeper.Ended = "", false // this match may never begin
	match, err := c.Client.Play(ctx)
	ended := c.keeper.Ended && len(match.Record) > 0 // and not an older match that was given up
	switch {
	case c.attendant == nil:
	case ended:
		c.attendant.finish(match.Outcome)
	case errors.Is(err, lifecycle.ErrExpired):
		c.attendant.finish(peer.Outcome{Winner: game.Nobody, Reason: peer.ReasonUnfinished})
	}
	switch unfiled := ended && c.keeper.File == "" && err != nil; {
	case unfiled && c.config.Profile != nil:
		match.Suspended = false // though the profile still has it
		err = hint.With(err, "%s; then run the same command again to file the record", hint.Of(err))
	case unfiled:
		if c.keeper.Rescue(match.Result); c.keeper.File != "" {
			err = hint.With(err, "%s; for now this one is %s", hint.Of(err), c.keeper.File)
		}
	case match.Suspended:
		err = c.suspend(match, err)
	}
	if ended && match.Unsent != (peer.Unsent{}) {
		c.HangUp() // the opponent need not wait for this
		c.config.sendResults(ctx)
		if answer, taken := c.config.courier.receipts.LoadAndDelete(c.keeper.File); taken {
			answer := answer.(clubapi.Receipt)
			match.Club, match.Refereed, match.Ruling, match.Unsent = answer.Club, true, []byte(answer.Ruling), peer.Unsent{}
			match.Club.Present = true
		}
	}
	return Match{match, c.keeper.File, ended}, err
}

// suspend leaves the player with one piece of advice: the error's, if it has any.
func (c *Client) suspend(match lifecycle.Ending, err error) error {
	err = cmp.Or(c.keeper.KeepRecord(match.Result), err)
	if refusal, ok := errors.AsType[link.Refusal](err); ok && refusal.Code == link.CodeBadTicket {
		err = hint.With(err, "the server may have a new secret; if its host puts the old one back, the same command goes on with the match, and otherwise gives it up")
	}
	if hint.Of(err) != "" {
		c.config.Notify("the match is suspended")
	} else {
		c.config.Notify("the match is suspended; run the same command again to go on with it")
	}
	return err
}

func (c *Client) advise(err error) error {
	switch {
	case hint.Of(err) != "": // a full disk has better advice
	case errors.Is(err, lifecycle.ErrElsewhere):
		return hint.With(err, "finish it there with --server, or delete %s to give it up", c.config.Profile.MatchFile())
	case errors.Is(err, lifecycle.ErrCannotResume):
		return hint.With(err, "delete %s to give the match up", c.config.Profile.MatchFile())
	case errors.Is(err, peer.ErrIncompatible):
		return hint.With(err, "both players need the same version of highlow, and a key each")
	}
	return err
}
