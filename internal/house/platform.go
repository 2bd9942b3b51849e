package house

import (
	"errors"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/logic-highlow/highlow/internal/link"
	"github.com/logic-highlow/highlow/internal/link/driver"
)

const (
	// The server is in this process, so only a fault reaches these.
	maxUnsent    = 1024 // messages
	writeTimeout = 2 * time.Second
)

var errServerSlow = errors.New("the server does not read what we send")

// socketsOnly is a platform without WebRTC. The bot is at the server, so the
// player's socket is already the shortest path; and a bot that gathers nothing
// shows no address of the server and takes no place on a relay.
type socketsOnly struct{ running sync.WaitGroup }

// OpenChannel fails at once, so that both sides fall back without waiting.
func (*socketsOnly) OpenChannel(_ link.OpenChannel, report func(link.Event)) driver.Channel {
	report(link.ChannelClosed{})
	return noChannel{}
}

type noChannel struct{}

func (noChannel) AcceptAnswer(string) {}
func (noChannel) AddCandidate(string) {}
func (noChannel) Write([]byte, bool)  {}
func (noChannel) Close()              {}

type socket struct {
	unsent chan []byte // closed by Close
	report func(link.Event)
}

func (p *socketsOnly) OpenSocket(url string, report func(link.Event)) driver.Socket {
	s := &socket{make(chan []byte, maxUnsent), report}
	p.running.Go(func() {
		conn, _, err := (&websocket.Dialer{HandshakeTimeout: writeTimeout}).Dial(url, nil)
		if err == nil {
			report(link.SocketOpened{})
			p.running.Go(func() { s.write(conn) })
			err = s.read(conn)
		}
		report(link.SocketClosed{Err: err})
	})
	return s
}

func (s *socket) Write(text []byte) {
	select {
	case s.unsent <- text:
	default:
		s.report(link.SocketClosed{Err: errServerSlow})
	}
}

func (s *socket) Close() { close(s.unsent) }

func (s *socket) read(conn *websocket.Conn) error {
	defer func() { _ = conn.Close() }()
	for {
		_, text, err := conn.ReadMessage()
		if err != nil {
			return err
		}
		s.report(link.SocketMessage{Text: text})
	}
}

// write leaves errors to read, which meets the same broken connection.
func (s *socket) write(conn *websocket.Conn) {
	for text := range s.unsent {
		_ = conn.SetWriteDeadline(time.Now().Add(writeTimeout))
		_ = conn.WriteMessage(websocket.TextMessage, text)
	}
	deadline := time.Now().Add(writeTimeout)
	_ = conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, ""), deadline)
	_ = conn.NetConn().SetReadDeadline(deadline)
}
