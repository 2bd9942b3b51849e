package daemon

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorilla/websocket"

	"github.com/logic-highlow/highlow/signaling"
)

const rude, honest, proxy = "192.0.2.1:1", "198.51.100.7:1", "10.0.0.1:1"

var behindProxy = signaling.Config{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.1/32")}}

type remote struct {
	net.Conn
	from string
}

func (r remote) RemoteAddr() net.Addr {
	return net.TCPAddrFromAddrPort(netip.MustParseAddrPort(r.from))
}

// admitted offers connections until one is refused or most are taken.
func admitted(g *guard, from string, most int) (conns []net.Conn) {
	for len(conns) < most {
		_, far := net.Pipe()
		conn, _ := g.admit(remote{far, from})
		if conn == nil {
			break
		}
		conns = append(conns, conn)
	}
	return conns
}

func TestConnectionsAreLimitedAndGivenBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := newGuard(behindProxy)
		fill := func(from string, want int) {
			t.Helper()
			conns := admitted(g, from, 1<<20)
			if len(admitted(g, honest, 1)) != 1 && from != proxy || len(conns) != want {
				t.Errorf("%s got %d connections, want %d and room for others", from, len(conns), want)
			}
			for _, conn := range conns {
				_, _ = conn.Close(), conn.Close()
			}
		}
		fill(rude, connectionsPerAddress)
		fill(rude, connectionRate.Burst-connectionsPerAddress-1)
		time.Sleep(time.Minute)
		fill(rude, connectionsPerAddress)
		fill(proxy, int(g.maxConnections)-3)

		if got := len(admitted(newGuard(signaling.Config{NoRateLimit: true, MaxClients: 2}), rude, 1<<20)); got != 4+spareConnections {
			t.Errorf("with no rate limit, took %d", got)
		}
	})
}

func TestARefusedConnectionIsToldWhy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, arrivals := newGuard(signaling.Config{}), make(pipeListener, 2)
		admitted(g, rude, connectionsPerAddress)
		near, far := net.Pipe()
		arrivals <- remote{far, rude}
		go func() {
			if conn, _ := (guardedListener{arrivals, g, true}).Accept(); conn.RemoteAddr().String() != honest {
				t.Errorf("accepted %s", conn.RemoteAddr())
			}
		}()
		if text, _ := io.ReadAll(near); string(text) != turnedAway || g.refused()["address_connections"] != 1 {
			t.Errorf("heard %q, and counted %v", text, g.refused())
		}
		_, far = net.Pipe()
		arrivals <- remote{far, honest}
		synctest.Wait()
	})
}

func ask(h http.Handler, method, path, from string) int {
	request, response := httptest.NewRequest(method, path, strings.NewReader("link")), httptest.NewRecorder()
	request.RemoteAddr, response.Body = proxy, nil
	request.Header.Set("X-Forwarded-For", from)
	h.ServeHTTP(response, request)
	return response.Code
}

func TestRequestsAreLimitedByAddress(t *testing.T) {
	for _, c := range []struct {
		method, path, reason string
		bytes, most, status  int
	}{
		{http.MethodPost, "/qr", "qr_rate", 1, qrRate.Burst, http.StatusTooManyRequests},
		{http.MethodGet, "/engine", "request_rate", 99 * pieceBytes, requestRate.Burst / 100, http.StatusTooManyRequests},
		{http.MethodGet, "/v1/ws", "request_rate", 0, requestRate.Burst, http.StatusServiceUnavailable},
	} {
		synctest.Test(t, func(t *testing.T) {
			g, body := newGuard(behindProxy), make([]byte, c.bytes)
			h := g.handler(whileProgressing(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(body) })))
			served := 0
			for served <= c.most && ask(h, c.method, c.path, rude) == http.StatusOK {
				served++
			}
			if status := ask(h, c.method, c.path, rude); served != c.most || status != c.status || g.refused()[c.reason] != 2 {
				t.Errorf("%+v: served %d, then %d; counted %v", c, served, status, g.refused())
			}
			if ask(h, c.method, c.path, honest) != http.StatusOK {
				t.Errorf("%+v: another player behind the proxy was refused", c)
			}
			if g.lifted = true; ask(h, c.method, c.path, rude) != http.StatusOK {
				t.Errorf("%+v: refused with no rate limit", c)
			}
		})
	}
}

func TestRequestsInProgressAreLimitedAndGivenBack(t *testing.T) {
	g, depth := newGuard(behindProxy), 0
	var h http.Handler
	h = g.handler(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		if depth++; depth <= 2*requestsPerAddress {
			ask(h, http.MethodGet, "/", rude)
		}
	}))
	for round := 1; round <= 2; round++ {
		if ask(h, http.MethodGet, "/", rude); depth != round*requestsPerAddress {
			t.Errorf("round %d: %d served", round, depth)
		}
	}
}

func TestAWebSocketPassesTheGuard(t *testing.T) {
	server, err := signaling.New(signaling.Config{})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = server.Close() }()
	g := newGuard(signaling.Config{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}})
	web := httptest.NewServer(g.handler((&Daemon{server: server}).routes()))
	defer web.Close()
	conn, _, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(web.URL, "http")+"/v1/ws", http.Header{"X-Forwarded-For": {honest}})
	if err != nil {
		t.Fatal(err)
	}
	_ = conn.Close()
}
