package signaling

import (
	"bytes"
	"io"
	"net/netip"
	"slices"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/gorilla/websocket"

	"github.com/logic-highlow/highlow/internal/link"
	"github.com/logic-highlow/highlow/internal/quota"
)

// A client reads one socket and takes what it says to the lobby. While idle it
// costs one goroutine and one timer.
type client struct {
	outbox
	server  *Server
	player  player
	address netip.Addr

	// Of the reading goroutine.
	messages, frames, hellos quota.Bucket
	midMessage               bool // part of one has come
	joined                   bool // the last message was a join
}

var readBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func newClient(s *Server, conn *websocket.Conn) *client {
	c := &client{server: s}
	c.player.mailbox = &c.outbox
	c.open(conn, &s.backlog)
	conn.SetPongHandler(func(string) error { c.hearControl(); return nil })
	answerPing := conn.PingHandler()
	conn.SetPingHandler(func(data string) error { c.hearControl(); return answerPing(data) })
	// A close frame is answered only after the client has left the lobby, so
	// that the answer tells it that its room is free.
	conn.SetCloseHandler(func(int, string) error { return nil })
	return c
}

func (c *client) serve() {
	for c.expectMore() == nil {
		kind, reader, err := c.conn.NextReader()
		if err != nil || c.read(kind, reader) != nil {
			break
		}
		if c.joined {
			// Pairing has grown this stack, which a long wait would hold on to.
			c.joined = false
			c.server.serving.Go(c.serve)
			return
		}
	}
	c.server.desk.leave(&c.player)
	if why := c.close(); why != nil && why != errShuttingDown {
		c.server.countRefusal(why.reason())
		c.server.log.Info("dismissed a client", "code", why.reason(), "address", c.address.String())
	}
	c.server.forget(c)
}

func (c *client) expectMore() error { return c.conn.SetReadDeadline(time.Now().Add(silenceTimeout)) }

func (c *client) hearControl() {
	if !c.midMessage { // or pings could keep one message open for ever
		_ = c.expectMore() // the read in progress meets any fault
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
		c.server.desk.leave(&c.player)
	}
	return nil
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
	if m.Type == link.TypeRelay {
		return c.relay(m, len(text))
	}
	if !c.afford(1 + len(text)/tokenBytes) {
		return errTooFast
	}
	switch m.Type {
	case link.TypeJoin:
		return c.join(m)
	case link.TypeResume:
		return c.resume(m.Ticket)
	case link.TypeSignal:
		if m.Data == nil {
			return errBadMessage
		}
		// Only the data goes on. The rest could be spelled so that another
		// parser takes it for a message of the server's own.
		c.server.desk.pass(&c.player, m.Type, slices.Concat([]byte(`{"type":"signal","data":`), m.Data, []byte("}")))
	case link.TypePing:
		c.server.desk.pong(&c.player)
	}
	return nil
}

func (c *client) join(m link.Message) *refusal {
	r, why := parseRequest(m)
	if why != nil {
		return why
	}
	if why := c.hello(); why != nil {
		return why
	}
	// The refusal must not depend on who is in the room, or it would answer the
	// guess. An offer's code is too long to guess.
	if r.room != "" && !c.server.addresses.mayTry(c.address, r.room) && !c.server.desk.offered(r.room) {
		return errGuessing
	}
	c.joined = true
	return c.server.desk.join(&c.player, r)
}

func (c *client) resume(ticket string) *refusal {
	if why := c.hello(); why != nil {
		return why
	}
	why := c.server.desk.resume(&c.player, ticket)
	if why == errBadTicket && !c.server.addresses.guesses.Allow(c.address) {
		return errGuessing
	}
	return why
}

func (c *client) hello() *refusal {
	c.heardHello()
	c.pace(&c.hellos, helloRate)
	c.messages.Spend(messageRate, -setupTokens)
	switch {
	case c.dismissed(): // while it was delayed, so it must not take its place back
		return errReplaced
	case !quota.Local(c.address) && !c.server.addresses.hellos.Allow(c.address):
		return errAddressTooFast
	}
	return nil
}

func (c *client) relay(m link.Message, size int) *refusal {
	if len(m.Frame) > link.MaxFrame || size > maxRelayMessage {
		return errTooLarge
	}
	c.pace(&c.frames, relayRate)
	c.server.desk.pass(&c.player, m.Type, link.Message{Type: m.Type, Pipe: m.Pipe, Frame: m.Frame}.Encode())
	return nil
}

// pace waits for at most one token's share of a second.
func (c *client) pace(bucket *quota.Bucket, rate quota.Rate) {
	if c.server.rateLimited {
		time.Sleep(bucket.Spend(rate, 1))
	}
}

func (c *client) afford(tokens int) bool {
	return !c.server.rateLimited || c.messages.Allow(messageRate, tokens)
}
