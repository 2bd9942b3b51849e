// Package socket is the WebSocket half of a [driver.Platform], outside a browser.
// Its [Route] is also how the host's tools get through whatever stands before a server.
package socket

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
)

const (
	// openTimeout ends a second before a [link.Machine] gives up, which could not
	// say whether the name, the proxy or the server was silent.
	openTimeout = 7 * time.Second
	// closeTimeout bounds the writing of the last messages and the closing handshake.
	closeTimeout = 2 * time.Second
)

var errServerSlow = errors.New("the server does not read what we send")

// An Opener opens sockets. The zero value is ready.
type Opener struct {
	Header  http.Header   // for each request
	Login   *url.Userinfo // for a server that asks; may be nil
	running sync.WaitGroup
}

// Wait returns once every socket has been closed, and has said goodbye.
func (o *Opener) Wait() { o.running.Wait() }

// socket is a driver.Socket.
type socket struct {
	report func(link.Event)
	closed context.Context // done once Close is called
	close  context.CancelFunc
	wake   chan struct{}

	mu     sync.Mutex
	queue  [][]byte
	unsent int // bytes in the queue
}

// OpenSocket implements that of [driver.Platform].
func (o *Opener) OpenSocket(address string, report func(link.Event)) driver.Socket {
	s := &socket{report: report, wake: make(chan struct{}, 1)}
	s.closed, s.close = context.WithCancel(context.Background())
	o.running.Go(func() { report(link.SocketClosed{Err: s.run(o, address)}) })
	return s
}

func (s *socket) Write(text []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.unsent += len(text); s.unsent > driver.MaxUnsent {
		s.report(link.SocketClosed{Err: errServerSlow})
		return
	}
	s.queue = append(s.queue, text)
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *socket) Close() { s.close() }

func (o *Opener) dial(ctx context.Context, address string) (*websocket.Conn, Route, error) {
	route, err := NewRoute(address)
	if err != nil {
		return nil, route, err
	}
	route.header, route.login = o.Header, o.Login
	ctx, cancel := context.WithTimeout(ctx, openTimeout)
	defer cancel()
	return route.Open(ctx, websocket.Dialer{})
}

func (s *socket) run(o *Opener, address string) error {
	conn, route, err := o.dial(s.closed, address)
	if err != nil {
		return err
	}
	s.report(link.SocketOpened{Host: route.socket.Host})

	// The server answers a close frame once it has freed our place. Reading on
	// until then lets the player join the same room again at once.
	reading, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { s.write(conn, reading.Done()) })
	running.Go(func() {
		select {
		case <-reading.Done():
		case <-s.closed.Done():
		}
		select {
		case <-reading.Done():
		case <-time.After(closeTimeout):
		}
		_ = conn.Close()
	})
	err = s.read(conn)
	stop()
	running.Wait()
	return err
}

func (s *socket) read(conn *websocket.Conn) error {
	conn.SetReadLimit(link.MaxMessage)
	for {
		_, text, err := conn.ReadMessage()
		if err != nil {
			return explainLoss(err)
		}
		s.report(link.SocketMessage{Text: text})
	}
}

// write leaves errors to read, which meets the same broken connection.
func (s *socket) write(conn *websocket.Conn, stop <-chan struct{}) {
	for closing := false; !closing; {
		select {
		case <-s.wake:
		case <-s.closed.Done():
			closing = true
		case <-stop:
			return
		}
		for _, text := range s.take() {
			if conn.WriteMessage(websocket.TextMessage, text) != nil {
				return
			}
		}
	}
	_ = conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, ""))
}

func (s *socket) take() [][]byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	queue := s.queue
	s.queue = nil
	if s.unsent <= driver.MaxUnsent { // after a dropped message, no later one may pass
		s.unsent = 0
	}
	return queue
}
