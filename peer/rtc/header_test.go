package rtc

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/signaling"
)

func TestHeadersReachTheServersHook(t *testing.T) {
	server, err := signaling.New(signaling.Config{Admit: func(p signaling.Player) error {
		return errors.New("no entry for " + p.Header.Get("X-Class"))
	}})
	if err != nil {
		t.Fatal(err)
	}
	site := httptest.NewServer(server)
	defer site.Close()
	defer func() { _ = server.Close() }()
	for want, header := range map[string]http.Header{
		"no entry for 3B": {"X-Class": {"3B"}}, "belongs to the WebSocket": {"upgrade": {"h2c"}}, "does not allow": {"X-Class": {"3B\r\nX-Admin: 1"}},
	} {
		if _, err := Dial(t.Context(), Config{Server: site.URL, Header: header, Loopback: true}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
