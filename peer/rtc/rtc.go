// Package rtc finds an opponent through a highlow server and connects to them
// over a WebRTC data channel. Start with [Dial].
//
// A [Conn] looks after itself: it replaces a broken channel, passes frames
// through the server when no channel opens, and returns to a server that went
// away. An open channel does not depend on the server.
package rtc

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"net/http"
	"time"

	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/internal/client/link/socket"
	"github.com/logic-highlow/highlow/peer"
)

// Config says where and whom to play.
type Config struct {
	// Server is the address of the server's page, such as
	// "https://example.org/highlow" or "localhost:8080". It may be left out if
	// Room is an invitation link. With USER:PASSWORD@ before the host, Dial logs in
	// to a proxy that asks. It follows redirects, though never from https to http.
	Server string
	// Name is shown to the opponent, and is that of the record unless [peer.Config] has another.
	Name string
	// Room is the code of a private room, or a link that invites to one. The
	// first to ask for a room opens it. Without one, Dial queues for a stranger.
	Room string
	// Existing makes Dial fail rather than open the room. If the opener has lost its
	// socket within the last hour, Dial waits for it.
	Existing bool
	// Settings are what to play. In a room the opener's hold, so play with
	// those of [Conn.Pairing]. Its rules are never later than these.
	Settings peer.Settings
	// Spectators lets anybody with a link watch, if this player opens the room.
	Spectators bool
	// Bot says that this player is a program.
	Bot bool
	// HumansOnly passes over bots in the queue.
	HumansOnly bool
	// House asks for one of the server's own bots at once, and nobody else. Dial fails if
	// it has none, but the first release just queues. It does not count with a Room or HumansOnly.
	House bool
	// Ticket, from an earlier [Conn.Pairing], returns to that opponent instead
	// of finding one.
	Ticket string
	// Client is a secret of up to 64 bytes that names this search; a fresh one if empty.
	// To keep a place in the queue after [peer.ErrNoOpponent], dial with the same again.
	Client string
	// Header is sent with each request for a socket, such as to a proxy that asks
	// for credentials, or a server that admits by them. Like a login, it does not
	// follow a redirect to another host.
	Header http.Header

	// Key, if set, is proved to a server that keeps a club. Play with the same key.
	Key ed25519.PrivateKey
	// Rated asks for a match that counts, and needs a Key. It does if the opponent
	// asks too. Dial fails if the server has no club, or cannot rate this player.
	Rated bool
	// Invitation makes Key a member of a club that admits only those.
	Invitation string

	// Loopback keeps WebRTC on the loopback interface, for peers on one host.
	Loopback bool
	// RelayOnly keeps this player's addresses from the opponent, by using only
	// TURN or the server's WebSocket.
	RelayOnly bool

	// OnWaiting, if set, is called on Dial's goroutine each time that the player
	// starts to wait, and with each fresh count of the players online. It must
	// return promptly.
	OnWaiting func(online int)
	// OnWait is like OnWaiting, and is told more. It is also called when the server goes.
	OnWait func(Wait)
}

// A Wait is how things stand for a player who has no opponent yet.
type Wait struct {
	Online int // players, at the server's last word
	// Opener is the name of whoever opened the room, while they are away from it.
	Opener string
	// ServerLost says that the server cannot be reached. Dial goes on trying.
	ServerLost bool
}

func (c Config) reportWait(w link.Waiting) {
	if c.OnWaiting != nil && !w.ServerLost {
		c.OnWaiting(w.Online)
	}
	if c.OnWait != nil {
		c.OnWait(Wait(w))
	}
}

// A Conn is a [peer.Conn] that must be closed or suspended. Its methods are
// safe for concurrent use.
type Conn struct {
	link     *driver.Conn
	platform *platform
	name     string
}

var _ peer.Conn = (*Conn)(nil)

// Dial waits for an opponent and returns once a pipe to them is open. With a
// ticket it returns within a second of the server's accepting it, and the pipe may
// follow later.
//
// If the server cannot be reached at first, Dial fails; later losses are
// retried. The context bounds only Dial, not the Conn.
func Dial(ctx context.Context, config Config) (*Conn, error) {
	if err := socket.CheckHeader(config.Header); err != nil {
		return nil, err
	}
	p := newPlatform(config.Loopback)
	p.Header = config.Header.Clone()
	_, p.Login = link.CutLogin(cmp.Or(config.Server, config.Room))
	config.Room, _ = link.CutLogin(config.Room) // an error may quote it
	conn, err := driver.Dial(ctx, p, driver.Config{
		Server: config.Server, Name: config.Name, Room: config.Room, Existing: config.Existing, Settings: config.Settings,
		Bot: config.Bot, HumansOnly: config.HumansOnly, House: config.House, Ticket: config.Ticket, Client: config.Client,
		RelayOnly: config.RelayOnly, OnWaiting: config.reportWait,
		Key: config.Key, Rated: config.Rated, Insist: true, Invitation: config.Invitation, Spectators: config.Spectators,
	})
	if err != nil {
		p.Wait()
		return nil, err
	}
	return &Conn{conn, p, names.Clean(config.Name, "")}, nil
}

// Pairing implements [peer.Conn].
func (c *Conn) Pairing() peer.Pairing {
	pairing := c.link.Pairing()
	pairing.Name = c.name
	return pairing
}

// Events implements [peer.Conn]. The channel is never closed.
func (c *Conn) Events() <-chan peer.ConnEvent { return c.link.Events() }

// Opponent returns the name that the opponent gave the server.
func (c *Conn) Opponent() string { return c.link.Opponent() }

// OpponentIsBot reports whether the opponent told the server that it is a bot.
func (c *Conn) OpponentIsBot() bool { return c.link.OpponentIsBot() }

// ConnectTime returns the time from pairing, or from the ticket's acceptance,
// until the first pipe opened. It is 0 before that.
func (c *Conn) ConnectTime() time.Duration { return c.link.ConnectTime() }

// Close leaves for good: the opponent receives the frames already sent and then
// [peer.OpponentLeft]. It takes about two round trips, or a few seconds if
// nobody answers. The peer connection is freed in the background, within about
// half a second. Only the first Close or Suspend has an effect, and the error is
// always nil.
func (c *Conn) Close() error {
	defer c.platform.Wait()
	return c.link.Close()
}

// Suspend is like Close, but the opponent sees only [peer.PipeLost] and waits
// for a Dial with this Conn's ticket.
func (c *Conn) Suspend() {
	c.link.Suspend()
	c.platform.Wait()
}
