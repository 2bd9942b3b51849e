// Package driver runs a [link.Machine] on a [Platform] and presents it as a
// [peer.Conn]. It is the only loop that does so, natively and in a browser.
package driver

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/peer"
)

// A Conn is a [peer.Conn]. Its methods are safe for concurrent use.
type Conn struct {
	// Set before Dial returns.
	pairing       peer.Pairing
	opponent      string
	opponentIsBot bool

	connectTime atomic.Int64
	events      chan peer.ConnEvent

	leaveOnce sync.Once
	leave     chan link.Leave // holds the one request
	done      chan struct{}   // closed when the loop has returned
}

// Dial returns once a new pairing has its first pipe. Once the server has accepted a
// ticket, it waits a second at most for one. The context bounds only those waits.
func Dial(ctx context.Context, platform Platform, config Config) (*Conn, error) {
	url, machine, err := config.prepare()
	if err != nil {
		return nil, err
	}
	conn := &Conn{
		events: make(chan peer.ConnEvent),
		leave:  make(chan link.Leave, 1),
		done:   make(chan struct{}),
	}
	l := &loop{
		conn:     conn,
		platform: platform,
		url:      url,
		machine:  machine,
		config:   config,
		inbox:    newInbox(),
	}
	if err := l.findOpponent(ctx); err != nil {
		return nil, err
	}
	go l.run()
	return conn, nil
}

// adopt checks and keeps what the server said of the match.
func (c *Conn) adopt(match link.Matched, asked Config) error {
	c.pairing = peer.Pairing{Seat: game.Seat(match.Seat), Ticket: match.Ticket, Away: match.Away}
	if len(match.Pairing) <= link.MaxPairing {
		c.pairing.Signed = match.Pairing
	}
	c.opponent, c.opponentIsBot = shownName(match.Opponent), match.Bot
	if len(match.Settings) == 0 {
		return nil
	}
	settings := &c.pairing.Settings
	err := cmp.Or(json.Unmarshal(match.Settings, settings), settings.Validate())
	if errors.Is(err, game.ErrUnknownRules) || asked.Ticket == "" && settings.Rules.Version() > asked.Settings.Rules.Version() {
		// Leaving now would tell the opponent nothing. The hellos tell both why they cannot play.
		*settings, err = asked.Settings, nil
	}
	if err != nil {
		return hint.With(fmt.Errorf("cannot play the room's settings: %w", err), "your opponent may have a newer version")
	}
	return nil
}

// shownName does not trust the server to have cleaned a name.
func shownName(name string) string {
	if !names.Valid(name) {
		return link.Anonymous
	}
	return names.Clean(name, link.Anonymous)
}

// Pairing implements [peer.Conn].
func (c *Conn) Pairing() peer.Pairing { return c.pairing }

// Events implements [peer.Conn]. The channel is never closed.
func (c *Conn) Events() <-chan peer.ConnEvent { return c.events }

// Opponent returns the name that the opponent gave the server.
func (c *Conn) Opponent() string { return c.opponent }

// OpponentIsBot reports whether the opponent told the server that it is a bot.
func (c *Conn) OpponentIsBot() bool { return c.opponentIsBot }

// ConnectTime returns the time from pairing to the first pipe, or 0 before it.
func (c *Conn) ConnectTime() time.Duration { return time.Duration(c.connectTime.Load()) }

// Close delivers the frames already sent and leaves for good. It never fails.
func (c *Conn) Close() error {
	c.finish(link.Leave{ForGood: true})
	return nil
}

// Suspend is like Close, but the opponent sees only a lost pipe.
func (c *Conn) Suspend() { c.finish(link.Leave{}) }

func (c *Conn) finish(how link.Leave) {
	c.leaveOnce.Do(func() { c.leave <- how })
	<-c.done
}

// A pipeHandle is the [peer.Pipe] by which the player reaches the machine's.
type pipeHandle struct {
	source *source
	id     uint32
	path   atomic.Value // a peer.Path
}

func (p *pipeHandle) Send(frame []byte) {
	p.source.post(link.Send{Pipe: p.id, Frame: bytes.Clone(frame)})
}
func (p *pipeHandle) Close()          { p.source.post(link.Break{Pipe: p.id}) }
func (p *pipeHandle) Path() peer.Path { return p.path.Load().(peer.Path) }

// A lineHandle is the [peer.Pipe] by which the player reaches the referee.
type lineHandle struct {
	source *source
	id     uint32
}

func (h lineHandle) Send(data []byte) { h.source.post(link.Tell{Line: h.id, Data: bytes.Clone(data)}) }
func (lineHandle) Close()             {}
func (lineHandle) Path() peer.Path    { return peer.WebSocket }
