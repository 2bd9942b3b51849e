package loadtest

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/gorilla/websocket"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/socket"
)

const (
	playerName   = "Load test"
	leaveTimeout = 2 * time.Second
)

// A client holds one socket. Its context's end cuts it.
type client struct {
	conn    *websocket.Conn
	route   socket.Route // by which it came in the end
	timeout time.Duration
	release func() bool // from the context
}

// join enters a room, and returns once the server has given the expected answer.
func (t *test) join(ctx context.Context, room string, answer link.Type) (*client, error) {
	dialer := websocket.Dialer{HandshakeTimeout: t.Timeout, ReadBufferSize: 1024, WriteBufferSize: 1024}
	conn, route, err := t.route.Open(ctx, dialer)
	if err != nil {
		return nil, err
	}
	s := &client{conn, route, t.Timeout, context.AfterFunc(ctx, func() { _ = conn.Close() })}
	conn.SetReadLimit(link.MaxMessage)
	s.say(link.Message{Type: link.TypeJoin, Name: playerName, Room: room, Bot: true, Service: true}.Encode())
	if _, err := s.hear(answer); err != nil {
		s.cut()
		return nil, err
	}
	return s, nil
}

// say leaves errors to the next read, which may also learn their reason.
func (s *client) say(text []byte) {
	_ = s.conn.SetWriteDeadline(time.Now().Add(s.timeout))
	_ = s.conn.WriteMessage(websocket.TextMessage, text)
}

func (s *client) hear(kind link.Type) (link.Message, error) {
	_ = s.conn.SetReadDeadline(time.Now().Add(s.timeout)) // the read meets any fault
	return s.await(kind)
}

// await passes over messages of other types, and answers pings.
func (s *client) await(kind link.Type) (link.Message, error) {
	for {
		_, text, err := s.conn.ReadMessage()
		if err != nil {
			return link.Message{}, err
		}
		switch m, err := link.Decode(text); {
		case err != nil:
			return m, fmt.Errorf("%w: %.40q", errGarbled, text)
		case m.Type == link.TypeError:
			return m, refusalError{m.Code, m.Detail}
		case m.Type == kind:
			return m, nil
		case m.Type == link.TypeLeft:
			return m, errLeft
		}
	}
}

// leave waits for the server to hang up, by when the room is free. The side that
// closes first also keeps the port for a minute, and this side has few.
func (s *client) leave() {
	deadline := time.Now().Add(leaveTimeout)
	_ = s.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, ""), deadline)
	_ = s.conn.SetReadDeadline(deadline)
	_, _ = io.Copy(io.Discard, s.conn.NetConn())
	s.cut()
}

func (s *client) cut() {
	s.release()
	_ = s.conn.Close()
}
