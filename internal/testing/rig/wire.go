package rig

import (
	"io"
	"net"
	"strings"
	"sync"
	"testing"
)

// A Wire is one player's way to a server, which a test can cut.
type Wire struct {
	URL string // use it in place of the server's

	mu    sync.Mutex
	cut   bool
	conns []net.Conn
}

// NewWire listens on the server's own host until the test ends.
func NewWire(t testing.TB, serverURL string) *Wire {
	t.Helper()
	server := strings.Trim(strings.TrimPrefix(serverURL, "http:"), "/")
	host, _, err := net.SplitHostPort(server)
	Check(t, err)
	listener, err := net.Listen("tcp", net.JoinHostPort(host, "0"))
	Check(t, err)
	w := &Wire{URL: "http://" + listener.Addr().String()}
	t.Cleanup(func() {
		_ = listener.Close()
		w.Cut()
	})
	go func() {
		for {
			player, err := listener.Accept()
			if err != nil {
				return
			}
			go w.carry(player, server)
		}
	}()
	return w
}

func (w *Wire) carry(player net.Conn, address string) {
	defer func() { _ = player.Close() }()
	server, err := net.Dial("tcp", address)
	if err != nil {
		return
	}
	defer func() { _ = server.Close() }()
	if !w.hold(player, server) {
		return
	}
	go func() {
		_, _ = io.Copy(server, player)
		_ = server.Close()
	}()
	_, _ = io.Copy(player, server)
}

func (w *Wire) hold(conns ...net.Conn) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.conns = append(w.conns, conns...)
	return !w.cut
}

// Cut breaks every connection, and each new one until [Wire.Mend].
func (w *Wire) Cut() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, conn := range w.conns {
		_ = conn.Close()
	}
	w.cut, w.conns = true, nil
}

// Mend lets new connections through again.
func (w *Wire) Mend() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.cut = false
}
