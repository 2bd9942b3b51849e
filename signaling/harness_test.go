package signaling

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorilla/websocket"

	"github.com/logic-highlow/highlow/internal/client/link"
)

// A site is a server on connections in memory, so that tests run on synctest's
// clock, which also fails any that leaves a goroutine behind.
type site struct {
	*Server
	t       *testing.T
	arrived chan net.Conn
	closed  chan struct{}
	from    netip.AddrPort // of the next connection
	header  http.Header    // likewise
	balance func() *site   // if set, picks the node for the next connection
}

// withSite runs a test, and then checks that the server has given everything back.
func withSite(t *testing.T, config Config, test func(*testing.T, *site)) {
	synctest.Test(t, func(t *testing.T) { test(t, newSite(t, config)) })
}

func newSite(t *testing.T, config Config) *site {
	server, err := New(config)
	if err != nil {
		t.Fatal(err)
	}
	s := &site{Server: server, t: t, arrived: make(chan net.Conn), closed: make(chan struct{})}
	web := &http.Server{Handler: server}
	go func() { _ = web.Serve(listener{s}) }()
	t.Cleanup(func() {
		_, _ = web.Close(), server.Close()
		g, mm := server.node.gateway, server.node.matchmaker
		if len(g.players)+len(g.leaving)+len(g.offers)+len(g.seats) != 0 || g.online != 0 || g.waiting != 0 {
			t.Errorf("left behind at the gateway: %+v", g)
		}
		if len(mm.places)+len(mm.queues)+len(mm.rooms)+len(mm.offers)+len(mm.matches)+len(mm.kept.rooms)+len(mm.kept.byNetwork)+len(mm.playing) != 0 {
			t.Errorf("left behind at the matchmaker: %+v", mm)
		}
		if gallery := server.node.gallery; len(gallery.byMatch)+len(gallery.byNumber) != 0 || gallery.spectators != 0 {
			t.Errorf("left behind in the gallery: %+v", gallery)
		}
		if len(server.clients)+len(server.byNetwork) != 0 || server.backlog.Load() != 0 {
			t.Errorf("left behind: %d clients, %d bytes", len(server.clients), server.backlog.Load())
		}
	})
	synctest.Wait()
	return s
}

type listener struct{ site *site }

func (l listener) Addr() net.Addr { return &net.TCPAddr{} }
func (l listener) Close() error   { close(l.site.closed); return nil }
func (l listener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.site.arrived:
		return conn, nil
	case <-l.site.closed:
		return nil, net.ErrClosed
	}
}

type remote struct {
	net.Conn
	from netip.AddrPort
}

func (r remote) RemoteAddr() net.Addr { return net.TCPAddrFromAddrPort(r.from) }

func (s *site) dial(header http.Header) (*websocket.Conn, error) {
	dialer := websocket.Dialer{NetDialContext: func(context.Context, string, string) (net.Conn, error) {
		near, far := net.Pipe()
		node := s
		if s.balance != nil {
			node = s.balance()
		}
		node.arrived <- remote{far, s.from}
		return near, nil
	}}
	conn, _, err := dialer.Dial("ws://inner:8080"+link.SocketPath, header)
	return conn, err
}

// A visitor is a client. Its messages are written with ' for ".
type visitor struct {
	t     *testing.T
	conn  *websocket.Conn
	heard chan []byte
}

// deaf connects a client that never reads.
func (s *site) deaf(messages ...string) *visitor {
	conn, err := s.dial(s.header)
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { _ = conn.Close() })
	v := &visitor{s.t, conn, make(chan []byte, 4096)}
	v.say(messages...)
	return v
}

func (s *site) visit(messages ...string) *visitor {
	v := s.deaf()
	v.listen()
	v.say(messages...)
	return v
}

func (v *visitor) listen() {
	go func() {
		defer close(v.heard)
		for {
			_, text, err := v.conn.ReadMessage()
			if err != nil {
				return
			}
			v.heard <- text
		}
	}()
}

// pair returns two paired visitors, and their tickets.
func (s *site) pair() (a, b *visitor, tickets [2]string) {
	a, b = s.visit("{'type':'join','name':'Aoi','settings':{'sets':1}}"), s.visit("{'type':'join','name':'Ren','settings':{'sets':1}}")
	a.expect(link.TypeWaiting)
	return a, b, [2]string{a.expect(link.TypePaired).Ticket, b.expect(link.TypePaired).Ticket}
}

// say returns once the server has done all that it will at once.
func (v *visitor) say(messages ...string) {
	for _, message := range messages {
		_ = v.conn.WriteMessage(websocket.TextMessage, []byte(strings.ReplaceAll(message, "'", `"`))) // it may be dismissed
	}
	synctest.Wait()
}

func (v *visitor) hangUp() {
	_ = v.conn.Close()
	synctest.Wait()
}

func (v *visitor) expect(kind link.Type) link.Message {
	v.t.Helper()
	var text []byte
	select {
	case text = <-v.heard:
	case <-time.After(time.Hour): // a cluster's heartbeats keep the fake clock running
	}
	m, err := link.Decode(text)
	if err != nil || m.Type != kind {
		v.t.Fatalf("heard %q, want %s", text, kind)
	}
	return m
}

func (v *visitor) expectRefusal(code link.Code) {
	v.t.Helper()
	if m := v.expect(link.TypeError); m.Code != code {
		v.t.Fatalf("refused with %s, want %s", m.Code, code)
	}
	if text, open := <-v.heard; open {
		v.t.Fatalf("heard %q after the refusal", text)
	}
	synctest.Wait()
}

func (v *visitor) expectNothing() {
	v.t.Helper()
	synctest.Wait()
	select {
	case text := <-v.heard:
		v.t.Fatalf("heard %q, or the end", text)
	default:
	}
}
