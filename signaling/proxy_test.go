package signaling

import (
	"log/slog"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/server/quota"
)

var ourProxies = []netip.Prefix{netip.MustParsePrefix("10.0.0.0/24")}

func TestOneAddressCannotFillTheServer(t *testing.T) {
	withSite(t, Config{TrustedProxies: ourProxies}, func(t *testing.T, s *site) {
		admitted := func(remote, forwarded string) bool {
			s.from = netip.MustParseAddrPort(remote)
			conn, err := s.dial(http.Header{"X-Forwarded-For": {forwarded}})
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = conn.Close() })
			go func() { _ = conn.WriteJSON(link.Message{Type: link.TypePing}) }()
			var m link.Message
			return conn.ReadJSON(&m) == nil && m.Type == link.TypePong
		}
		for range quota.DefaultPerAddress {
			if !admitted("10.0.0.1:1", "2001:db8::1") {
				t.Fatal("refused within the limit")
			}
		}
		if admitted("10.0.0.1:1", "2001:db8::2") || admitted("[2001:db8::1]:1", "198.51.100.7") {
			t.Error("a neighbouring address or a forged header got past the limit")
		}
		if !admitted("10.0.0.1:1", "198.51.100.7") {
			t.Error("another player behind the proxy was refused")
		}
		time.Sleep(2 * closeTimeout)
		if got := s.Stats().Refusals; got["address_full"] != 2 {
			t.Errorf("counted %v", got)
		}
	})
}

func TestAWaitingPlayerIsNeverIdleForAProxy(t *testing.T) {
	withSite(t, Config{}, func(t *testing.T, s *site) {
		v := s.deaf("{'type':'join'}")
		last, longest, answer := time.Now(), time.Duration(0), v.conn.PingHandler()
		v.conn.SetPingHandler(func(data string) error {
			last, longest = time.Now(), max(longest, time.Since(last))
			return answer(data)
		})
		_ = v.conn.SetReadDeadline(time.Now().Add(10 * time.Minute))
		for err := error(nil); err == nil; {
			_, _, err = v.conn.ReadMessage()
		}
		if longest = max(longest, time.Since(last)); longest > 30*time.Second || s.Stats().Waiting != 1 {
			t.Errorf("idle for %v, with %+v", longest, s.Stats())
		}
	})
}

func TestARefusedOriginIsLoggedWithTheHost(t *testing.T) {
	var log strings.Builder
	withSite(t, Config{Logger: slog.New(slog.NewTextHandler(&log, nil))}, func(t *testing.T, s *site) {
		_, _ = s.dial(http.Header{"Origin": {"https://example.org"}})
		synctest.Wait()
		if !strings.Contains(log.String(), "origin=https://example.org host=inner:8080") || s.Stats().Refusals["origin"] != 1 {
			t.Errorf("logged %q, and counted %v", &log, s.Stats().Refusals)
		}
	})
}
