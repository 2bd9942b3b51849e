package soak

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/logic-highlow/highlow/signaling"
)

// A site serves each player below a path of their own, and so can tell whose
// connection to cut.
type site struct {
	*signaling.Server
	url   string
	conns sync.Map // the latest net.Conn, by player
}

// maxWithinLimits is how many rooms one address can surely open, however fast.
const maxWithinLimits = 400

type connKey struct{}

func newSite(t *testing.T, relay *signaling.RelayConfig) *site {
	server, err := signaling.New(signaling.Config{Relay: relay, NoRateLimit: *matches > maxWithinLimits})
	if err != nil {
		t.Fatal(err)
	}
	s := &site{Server: server}
	web := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		player, _, _ := strings.Cut(r.URL.Path[1:], "/")
		s.conns.Store(player, r.Context().Value(connKey{}))
		http.StripPrefix("/"+player, server).ServeHTTP(w, r)
	}))
	web.Config.ConnContext = func(ctx context.Context, conn net.Conn) context.Context {
		return context.WithValue(ctx, connKey{}, conn)
	}
	web.Start()
	s.url = web.URL + "/"
	t.Cleanup(func() { _ = server.Close(); web.Close() })
	return s
}

// cut ends a player's connection with no closing handshake.
func (s *site) cut(player string) {
	if conn, ok := s.conns.Load(player); ok {
		_ = conn.(net.Conn).Close()
	}
}
