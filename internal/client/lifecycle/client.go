// Package lifecycle takes one player through a match: it finds an opponent or
// returns to one, plays, and leaves. The page, the terminal, bots and house bots
// all use it, each with a [Dialer] and a [Store] of its own.
package lifecycle

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/internal/play/playout"
	"github.com/logic-highlow/highlow/peer"
)

// A Dialer waits for an opponent or, given a ticket, returns to one.
type Dialer func(context.Context, driver.Config) (Conn, error)

// A Conn is a [driver.Conn], or what wraps one.
type Conn interface {
	peer.Conn
	Opponent() string
	OpponentIsBot() bool
	ConnectTime() time.Duration
	Close() error
	Suspend()
}

// Config says who plays, and where.
type Config struct {
	Dial   Dialer
	Search driver.Config // whom to meet; the client sets its Ticket and Key, and any Client that it lacks
	// Patience is how long to go on trying a server that has never answered. There is
	// none for an address that was typed, and may be wrong.
	Patience time.Duration

	Key       ed25519.PrivateKey // a fresh one for each opponent if nil
	Player    game.Player        // nil for a person, who acts through [Client.Do]
	Rematches bool
	Paced     bool

	Store Store // may be nil
	// Resumable says that the store outlives the process, so that stopping
	// suspends a match instead of resigning it.
	Resumable bool

	// Each of these may be nil. None may block.
	OnUpdate func(Update)
	Notify   func(line string) // tells of progress, in English
}

// An Update is a [peer.Update] in which the opponent always has a name.
type Update struct {
	peer.Update
	Resumed bool // its events are all of the match so far
}

// An Ending is how a player's time with one opponent ended.
type Ending struct {
	peer.Result
	ConnectTime time.Duration
	Suspended   bool // it waits in the store
}

// ErrLeave gives up even a resumable match, if it is the cause of a context's end.
var ErrLeave = errors.New("the player left")

const maxCommands = 16

// A Client meets one opponent at a time. Only Do is safe for concurrent use.
type Client struct {
	config   Config
	store    trackedStore
	commands chan peer.Command
	pilot    playout.Pilot

	clientID string       // of the present search
	wait     link.Waiting // as last told
	reached  bool         // the server has answered, so its address is right
	paired   bool
	conn     Conn // until HangUp
	away     bool // conn's match may yet go on
}

// New returns a client that has not yet dialled.
func New(config Config) *Client {
	c := &Client{config: config, store: trackedStore{Store: config.Store}, commands: make(chan peer.Command, maxCommands)}
	if config.Store == nil {
		c.store.Store = noStore{}
	}
	return c
}

// Play plays one opponent, beginning with the store's match in progress if there
// is one, and passing over those who leave before a match begins. It returns the
// last match, with its record so far even after an error. Call HangUp next.
//
// When ctx ends in mid-match, the client suspends if it is resumable and the
// cause is not [ErrLeave]. Otherwise it resigns, and stays up to [Linger].
func (c *Client) Play(ctx context.Context) (Ending, error) {
	c.clientID = cmp.Or(c.config.Search.Client, rand.Text()) // one for the whole search, to keep its place
	for {
		resume, err := c.connect(ctx)
		if err != nil {
			return Ending{}, err
		}
		match, err := c.play(ctx, resume)
		if !errors.Is(err, peer.ErrNoOpponent) {
			return match, err
		}
		c.HangUp()
		c.notify("%v; looking for another", err)
	}
}

// HangUp parts from the opponent, for good unless the match is still in the store.
// It is apart from Play because it can take seconds, and stores nothing.
func (c *Client) HangUp() {
	switch {
	case c.conn == nil:
	case c.away:
		c.conn.Suspend()
	default:
		_ = c.conn.Close() // it never fails
	}
	c.conn = nil
}

// Do passes the player's command to the match in progress. It never blocks.
// Beside a peer's commands it takes [playout.Command].
func (c *Client) Do(command peer.Command) {
	if command.Kind == playout.Command {
		var offered bool
		if command, offered = c.pilot.Engage(); !offered {
			return
		}
	}
	select {
	case c.commands <- command:
	default: // no hand is that quick, so no match is listening
	}
}

func (c *Client) notify(format string, args ...any) {
	if c.config.Notify != nil {
		c.config.Notify(fmt.Sprintf(format, args...))
	}
}
