package referee

import (
	"bytes"
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorilla/websocket"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/signaling"
)

// A site is a server with its referee, on connections in memory, so that whole
// matches between real clients run on synctest's clock.
type site struct {
	*testing.T
	plain bool // it has no referee, like the first release
	tune  func(*Referee)

	mu      sync.Mutex
	server  *signaling.Server // nil while it is down
	referee *Referee
	web     *http.Server
	arrived chan net.Conn
	heard   int // messages for the referee
}

func withSite(t *testing.T, s *site, test func(*site)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		s.T = t
		s.start()
		t.Cleanup(s.stop)
		test(s)
	})
}

// withEither runs a test with a referee, and without.
func withEither(t *testing.T, test func(*site)) {
	t.Parallel()
	t.Run("refereed", func(t *testing.T) { withSite(t, &site{}, test) })
	t.Run("alone", func(t *testing.T) { withSite(t, &site{plain: true}, test) })
}

func (s *site) start() {
	s.mu.Lock()
	defer s.mu.Unlock()
	config := signaling.Config{Secret: bytes.Repeat([]byte("s"), 32)}
	if !s.plain {
		if s.referee = New(&config); s.tune != nil {
			s.tune(s.referee)
		}
		config.ProveKeys = s.referee.club != nil
	}
	var err error
	if s.server, err = signaling.New(config); err != nil {
		s.Fatal(err)
	}
	s.web, s.arrived = &http.Server{Handler: s.server}, make(chan net.Conn, 1024)
	go func(web *http.Server, l listener) { _ = web.Serve(l) }(s.web, listener{s.arrived, make(chan struct{})})
}

func (s *site) stop() {
	s.mu.Lock()
	server := s.server
	s.server = nil
	s.mu.Unlock()
	if server == nil {
		return
	}
	synctest.Wait()
	_, _ = s.web.Close(), server.Close()
	if r := s.referee; r != nil {
		synctest.Wait()
		if len(r.visits) != 0 || len(r.tables) != r.shelves.count || r.lanes.bytes != 0 {
			s.Errorf("left behind: %d visits, %d tables for %d matches, %d bytes", len(r.visits), len(r.tables), r.shelves.count, r.lanes.bytes)
		}
		if st := r.stage; len(st.audiences) != 0 || len(st.named) > r.shelves.count {
			s.Errorf("left on the stage: %d audiences, %d pairings", len(st.audiences), len(st.named))
		}
		r.Close()
	}
}

func (s *site) restart(down time.Duration) {
	s.stop()
	time.Sleep(down)
	s.start()
}

type listener struct {
	arrived chan net.Conn
	closed  chan struct{}
}

func (l listener) Addr() net.Addr { return &net.TCPAddr{} }
func (l listener) Close() error   { close(l.closed); return nil }
func (l listener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.arrived:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

type remote struct {
	net.Conn
	from netip.Addr
}

func (r remote) RemoteAddr() net.Addr { return net.TCPAddrFromAddrPort(netip.AddrPortFrom(r.from, 1)) }

func (s *site) dial(from netip.Addr) (*websocket.Conn, error) {
	dialer := websocket.Dialer{NetDialContext: func(context.Context, string, string) (net.Conn, error) {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.server == nil {
			return nil, errors.New("connection refused")
		}
		near, far := net.Pipe()
		s.arrived <- remote{far, from}
		return near, nil
	}}
	conn, _, err := dialer.Dial("ws://inner"+link.SocketPath, nil)
	return conn, err
}

// A machine is a [driver.Platform] without WebRTC, so its frames go by the server.
type machine struct {
	*site
	driver.NoChannels
	address netip.Addr
	// filter, if set, may change or hold up what the machine writes. Nil drops it.
	filter func(link.Message) *link.Message
}

type outbound struct {
	written chan []byte
	close   func()
}

func (m *machine) OpenSocket(_ string, report func(link.Event)) driver.Socket {
	written := make(chan []byte, 4096)
	go func() {
		conn, err := m.dial(m.address)
		if err != nil {
			report(link.SocketClosed{Err: err})
			return
		}
		report(link.SocketOpened{})
		go m.write(conn, written)
		for {
			_, text, err := conn.ReadMessage()
			if err != nil {
				report(link.SocketClosed{Err: err})
				return
			}
			report(link.SocketMessage{Text: text})
		}
	}()
	return outbound{written, func() { close(written) }}
}

func (m *machine) write(conn *websocket.Conn, written <-chan []byte) {
	defer func() { _ = conn.Close() }()
	for text := range written {
		message, _ := link.Decode(text)
		if message.Type == link.TypeService {
			m.mu.Lock()
			m.heard++
			m.mu.Unlock()
		}
		if passed := &message; m.filter != nil {
			if passed = m.filter(message); passed == nil {
				continue
			}
			text = passed.Encode()
		}
		_ = conn.WriteMessage(websocket.TextMessage, text) // the reader meets any fault
	}
}

func (s outbound) Write(text []byte) { s.written <- text }
func (s outbound) Close()            { s.close() }

// speak opens a socket for a client that reads all, and heeds nothing.
func (s *site) speak(from netip.Addr) (say func(text []byte), hangUp func()) {
	conn, err := s.dial(from)
	if err != nil {
		s.Fatal(err)
	}
	go func() {
		for err := error(nil); err == nil; {
			_, _, err = conn.ReadMessage()
		}
	}()
	return func(text []byte) { _ = conn.WriteMessage(websocket.TextMessage, text) }, func() { _ = conn.Close() }
}
