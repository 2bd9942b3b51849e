package signaling

import (
	"bufio"
	"bytes"
	"io"
	"net/netip"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/gorilla/websocket"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/server/quota"
)

// A client reads one socket and takes what it says to the gateway. While idle it
// costs one small goroutine and one timer.
type client struct {
	outbox
	in      *bufio.Reader // which conn reads from
	server  *Server
	player  player
	address netip.Addr
	dialled string // its request's Host, if keys are proved

	// Of the reading goroutine.
	key                               string // that it has proved
	claim                             *claim
	feed                              *feed // that it watches
	messages, frames, hellos, service quota.Bucket
	midMessage                        bool // part of one has come
	talking                           bool // the last message was for the opponent, so more are likely
}

var readBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func newClient(s *Server, conn *websocket.Conn, in *bufio.Reader) *client {
	c := &client{server: s, in: in}
	c.player.mailbox = &c.outbox
	c.open(conn, &s.backlog)
	c.expectMore()
	conn.SetPongHandler(func(string) error { c.hearControl(); return nil })
	answerPing := conn.PingHandler()
	conn.SetPingHandler(func(data string) error { c.hearControl(); return answerPing(data) })
	// A close frame is answered only after the client has left its place, so
	// that the answer tells it that its room is free.
	conn.SetCloseHandler(func(int, string) error { return nil })
	return c
}

// serve reads until the client falls quiet, or is gone.
func (c *client) serve() {
	growStackForWork()
	for c.readNext() == nil {
		c.expectMore()
		if !c.talking && c.in.Buffered() == 0 && !c.dismissed() {
			c.server.serving.Go(c.rest)
			return
		}
	}
	c.leave()
	if why := c.close(); why != nil && why != errShuttingDown {
		c.server.countRefusal(why.reason())
		c.server.log.Info("dismissed a client", "code", why.reason(), "address", c.address.String())
	}
	c.server.forget(c)
}

// rest waits for the next byte on a fresh goroutine. Unlike a wait inside gorilla,
// this one fits the smallest stack, which is quick for the collector to scan.
func (c *client) rest() {
	_, _ = c.in.Peek(1) // the next read meets any fault
	c.serve()
}

// readNext takes in a message, or the answer to our ping. Gorilla would take that
// too, but not return until a message has followed it.
func (c *client) readNext() error {
	c.talking = false
	if !c.dismissed() && skipEmptyPong(c.in) { // a dismissal can leave a frame half read
		c.hearControl()
		return nil
	}
	kind, reader, err := c.conn.NextReader()
	if err != nil {
		return err
	}
	return c.read(kind, reader)
}

func (c *client) expectMore() {
	_ = c.conn.SetReadDeadline(time.Now().Add(silenceTimeout)) // the next read meets any fault
}

func (c *client) hearControl() {
	if !c.midMessage { // or pings could keep one message open for ever
		c.expectMore()
	}
	if !c.afford(1) {
		c.dismiss(errTooFast)
	}
}

// read takes in one message. A dismissed client's messages are still read, since
// closing on unread data could reset the connection before it learns why.
func (c *client) read(kind int, reader io.Reader) error {
	buffer := readBuffers.Get().(*bytes.Buffer)
	defer readBuffers.Put(buffer)
	buffer.Reset()
	c.midMessage = true
	_, err := buffer.ReadFrom(io.LimitReader(reader, link.MaxMessage+1))
	c.midMessage = false
	if err != nil || c.dismissed() {
		return err
	}
	if why := c.handle(kind, buffer.Bytes()); why != nil {
		c.dismiss(why)
		c.leave()
	}
	return nil
}

func (c *client) leave() {
	c.stopWatching()
	c.server.node.gateway.leave(&c.player)
}

func (c *client) handle(kind int, text []byte) *refusal {
	if len(text) > link.MaxMessage {
		return errTooLarge
	}
	// A browser drops a socket that brings it bad UTF-8, so none may be passed on.
	m, err := link.Decode(text)
	if err != nil || kind != websocket.TextMessage || !utf8.Valid(text) {
		return errBadMessage
	}
	c.talking = m.Type == link.TypeSignal || m.Type == link.TypeRelay
	switch tokens := 1 + len(text)/link.TokenBytes; {
	case m.Type == link.TypeRelay:
		return c.relay(m, len(text))
	case m.Type == link.TypeService && m.Data != nil:
		c.pace(&c.service, serviceRate, tokens)
		c.server.node.gateway.pass(&c.player, noteService, m.Data)
		return nil
	case !c.afford(tokens):
		return errTooFast
	}
	switch m.Type {
	case link.TypeJoin, link.TypeResume:
		return c.hello(m)
	case link.TypeWatch:
		return c.watch(m.Match)
	case link.TypeProof:
		if c.server.provesKeys {
			return c.hearProof(m)
		}
	case link.TypeSignal:
		if m.Data == nil {
			return errBadMessage
		}
		// Only the data goes on. The rest could be spelled so that another
		// parser takes it for a message of the server's own.
		c.server.node.gateway.pass(&c.player, noteSignal, envelope(m.Type, m.Data))
	case link.TypeRelease:
		c.server.node.gateway.pass(&c.player, noteRelease, nil)
	case link.TypePing:
		c.server.node.gateway.pong(&c.player)
	}
	return nil
}

// hello takes a join or a resume.
func (c *client) hello(m link.Message) *refusal {
	r, why := parseRequest(m)
	if why != nil {
		return why
	}
	r.address = c.address
	if ok, why := c.checkKey(r); !ok {
		return why
	}
	return c.enter(r)
}

func (c *client) enter(r *request) *refusal {
	if why := c.mayAsk(r.room); why != nil {
		return why
	}
	c.stopWatching()
	why := c.server.node.gateway.admit(&c.player, r)
	if why == errBadTicket && !c.server.addresses.guesses.Allow(c.address) {
		return errGuessing
	}
	return why
}

// mayAsk charges for a join, a resume or a watch, with the room or the match that it names.
func (c *client) mayAsk(name string) *refusal {
	c.heardHello()
	c.pace(&c.hellos, helloRate, 1)
	c.messages.Spend(messageRate, -link.JoinTokens)
	gateway, limits := c.server.node.gateway, &c.server.addresses
	switch {
	case c.dismissed(): // while it was delayed, so it must not take its place back
		return errReplaced
	case !quota.Local(c.address) && !limits.hellos.Allow(c.address):
		return errAddressTooFast
	case name != "" && !limits.mayTry(c.address, name) && !gateway.offered(name):
		// The refusal must not depend on who is in the room, or it would answer the
		// guess. An offer's code is too long to guess.
		return errGuessing
	}
	return nil
}

func (c *client) relay(m link.Message, size int) *refusal {
	if len(m.Frame) > link.MaxFrame || size > maxRelayMessage {
		return errTooLarge
	}
	c.pace(&c.frames, relayRate, 1)
	time.Sleep(c.server.addresses.frames.Charge(c.address, 1)) // its address's sockets take turns
	c.server.node.gateway.pass(&c.player, noteRelay, link.Message{Type: m.Type, Pipe: m.Pipe, Frame: m.Frame}.Encode())
	return nil
}

// pace waits for at most the tokens' share of a second.
func (c *client) pace(bucket *quota.Bucket, rate quota.Rate, tokens int) {
	if c.server.rateLimited {
		time.Sleep(bucket.Spend(rate, tokens))
	}
}

func (c *client) afford(tokens int) bool {
	return !c.server.rateLimited || c.messages.Allow(messageRate, tokens)
}
