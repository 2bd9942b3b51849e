package socket

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

const password = "hunter2"

// game opens a socket below /play.
func game(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path != "/play/v1/ws" {
		http.NotFound(w, r)
	} else if conn, err := new(websocket.Upgrader).Upgrade(w, r, nil); err == nil {
		_ = conn.Close()
	}
}

func guardedGame(w http.ResponseWriter, r *http.Request) {
	if user, given, _ := r.BasicAuth(); user != "aoi" || given != password {
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	game(w, r)
}

func site(t *testing.T, handler http.HandlerFunc) string {
	s := httptest.NewServer(handler)
	t.Cleanup(s.Close)
	return s.URL
}

// secureSite also returns the settings that trust it, and every other such site.
func secureSite(t *testing.T, handler http.HandlerFunc) (string, *tls.Config) {
	s := httptest.NewUnstartedServer(handler)
	s.Config.ErrorLog = log.New(io.Discard, "", 0)
	s.StartTLS()
	t.Cleanup(s.Close)
	return s.URL, s.Client().Transport.(*http.Transport).TLSClientConfig.Clone()
}

// speaker says its text to whoever has asked for anything, and hangs up.
func speaker(t *testing.T, text string) string {
	return site(t, func(w http.ResponseWriter, _ *http.Request) {
		if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
			_, _ = io.WriteString(conn, text)
			_ = conn.Close()
		}
	})
}

func leadingTo(location string, status int) http.HandlerFunc {
	return http.RedirectHandler(location, status).ServeHTTP
}

func withLogin(page, password string) string {
	return strings.Replace(page, "://", "://aoi:"+password+"@", 1)
}

func open(ctx context.Context, page string, trust *tls.Config) error {
	route, err := NewRoute(page)
	if err != nil {
		return err
	}
	conn, _, err := route.With(http.Header{"X-Token": {password}}).Open(ctx, websocket.Dialer{TLSClientConfig: trust})
	if err != nil {
		return err
	}
	return conn.Close()
}

func wantFailure(t *testing.T, err error, cause, advice string) {
	t.Helper()
	text := fmt.Sprint(err, "; ", hint.Of(err))
	if err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(hint.Of(err), advice) ||
		strings.Contains(text, password) || strings.ContainsAny(text, "\n\x1b") || len(text) > 600 {
		t.Errorf("got %q, want %q and %q", text, cause, advice)
	}
}

func TestRedirectsAreFollowed(t *testing.T) {
	server, trust := secureSite(t, game)
	for _, status := range []int{301, 302, 303, 307, 308} {
		for _, path := range []string{"/play/", "/play/v1/ws"} {
			if err := open(t.Context(), site(t, leadingTo(server+path, status)), trust); err != nil {
				t.Errorf("%d to %s: %v", status, path, err)
			}
		}
	}
}

func TestALoginIsSentButNotInTheClearUnasked(t *testing.T) {
	rig.Check(t, open(t.Context(), withLogin(site(t, guardedGame), password)+"/play", nil))

	server, trust := secureSite(t, guardedGame)
	plain := site(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Error("the password went over plain http")
		}
		http.Redirect(w, r, server+"/play/", http.StatusTemporaryRedirect)
	})
	rig.Check(t, open(t.Context(), withLogin(plain, password), trust))
}

func TestCredentialsDoNotFollowARedirectElsewhere(t *testing.T) {
	nosy := func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization")+r.Header.Get("X-Token") != "" {
			t.Errorf("%s was given %v", r.Host, r.Header)
		}
		w.WriteHeader(http.StatusUnauthorized)
	}
	secure, trust := secureSite(t, nosy)
	trust.ServerName = "127.0.0.1"
	for _, elsewhere := range []string{site(t, nosy), strings.Replace(secure, "127.0.0.1", "localhost", 1)} {
		err := open(t.Context(), withLogin(site(t, leadingTo(elsewhere, http.StatusFound)), password), trust)
		wantFailure(t, err, "asks for a user and password", strings.Replace(elsewhere, "://", "://USER:PASSWORD@", 1))
	}
}

func TestAFailureNamesItsCause(t *testing.T) {
	answering := func(status int) string {
		return site(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "90")
			w.WriteHeader(status)
		})
	}
	plain := site(t, game)
	secure, trust := secureSite(t, game)
	downgrade, _ := secureSite(t, leadingTo(plain+"/play", http.StatusFound))
	later := trust.Clone()
	later.Time = func() time.Time { return time.Now().AddDate(200, 0, 0) }
	choosy := httptest.NewUnstartedServer(nil)
	choosy.Config.ErrorLog = log.New(io.Discard, "", 0)
	choosy.TLS = &tls.Config{GetConfigForClient: func(*tls.ClientHelloInfo) (*tls.Config, error) { return nil, errors.New("no certificate") }}
	choosy.StartTLS()
	defer choosy.Close()
	// The near end of a connection holds its port without listening on it.
	near, err := net.Dial("tcp", strings.TrimPrefix(plain, "http://"))
	rig.Check(t, err)
	defer func() { _ = near.Close() }()

	for name, c := range map[string]struct {
		page          string
		trust         *tls.Config
		cause, advice string
	}{
		"no login":       {site(t, guardedGame), nil, "asks for a user and password", "http://USER:PASSWORD@127.0.0.1"},
		"wrong login":    {withLogin(site(t, guardedGame), password+"3"), nil, "refuses the user or password", "host"},
		"forbidden":      {answering(403), nil, "does not admit", "host"},
		"wrong path":     {plain, nil, "not a highlow server: it answered 404", "path"},
		"hidden proxy":   {answering(407), nil, "proxy that asks for a login", "HTTP_PROXY"},
		"upgrade, 426":   {answering(426), nil, "opens no WebSocket", "Upgrade"},
		"upgrade, 400":   {site(t, func(w http.ResponseWriter, r *http.Request) { r.Header.Del("Upgrade"); game(w, r) }) + "/play", nil, "opens no WebSocket", "Upgrade"},
		"too many":       {answering(429), nil, "too many requests", "1m30s"},
		"bad gateway":    {answering(502), nil, "cannot reach its server", "try again"},
		"unavailable":    {answering(503), nil, "is unavailable", "1m30s"},
		"slow gateway":   {answering(504), nil, "cannot reach its server", "try again"},
		"portal, 511":    {answering(511), nil, "sign in to this network", "browser"},
		"portal, 200":    {answering(200), nil, "not a highlow server", "sign in"},
		"portal, 302":    {site(t, leadingTo(plain+"/login?token="+password, 302)), nil, plain + "/login (where http", "sign in"},
		"circle":         {site(t, leadingTo("/login", 302)), nil, "redirects without end", "sign in"},
		"lost redirect":  {answering(302), nil, "redirects to no server's address", "address"},
		"long redirect":  {site(t, leadingTo("http://no.."+strings.Repeat("x", maxHost), 302)), nil, "redirects to no server's address", "address"},
		"downgrade":      {downgrade, trust, "redirects to plain http", "https"},
		"authority":      {secure, nil, "unknown authority", "SSL_CERT_FILE"},
		"name":           {strings.Replace(secure, "127.0.0.1", "localhost", 1), trust, "not localhost", "a name that the certificate has"},
		"expiry":         {secure, later, "expired", "clock"},
		"no certificate": {choosy.URL, trust, "refuses the secure connection", "certificate"},
		"http to https":  {strings.Replace(secure, "https", "http", 1), nil, "takes only https", "https://"},
		"https to http":  {strings.Replace(plain, "http", "https", 1), nil, "does not speak https", "http://"},
		"refused":        {near.LocalAddr().String(), nil, "no server at", "highlow serve"},
		"unknown name":   {"no..name", nil, `cannot find the host "no..name"`, "spelling"}, // which no name server is asked about
		"hangs up":       {speaker(t, ""), nil, "hangs up", "try again"},
		"not HTTP":       {speaker(t, "\x1b[2JSSH-2.0\r\n"), nil, "not a highlow server", "address"},
		"endless header": {speaker(t, "HTTP/1.1 200 OK\r\nX: "+strings.Repeat("x", 2*maxHandshake)), nil, "longer than 256 KiB", "address"},
	} {
		t.Run(name, func(t *testing.T) { wantFailure(t, open(t.Context(), c.page, c.trust), c.cause, c.advice) })
	}
	wantFailure(t, Route{}.Explain(nil, &net.DNSError{Name: "cards.test", IsTimeout: true}), "no name server", "DNS")
}

func TestANameIsLookedUpInASCII(t *testing.T) {
	if route, err := NewRoute("https://カード.test:8443/play"); err != nil || route.Socket() != "wss://xn--lck0cth.test:8443/play/v1/ws" {
		t.Errorf("got %v, %v", route, err)
	}
}

// tunnelTo is a proxy that takes the password, and finds every host at one address.
func tunnelTo(server string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("Authorization", r.Header.Get("Proxy-Authorization"))
		if _, given, _ := r.BasicAuth(); given != password {
			w.WriteHeader(http.StatusProxyAuthRequired)
			return
		}
		far, err := net.Dial("tcp", server[strings.LastIndex(server, "/")+1:])
		if err != nil {
			panic(err)
		}
		near, _, _ := http.NewResponseController(w).Hijack()
		_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
		var copying sync.WaitGroup
		for _, ends := range [][2]net.Conn{{near, far}, {far, near}} {
			copying.Go(func() { _, _ = io.Copy(ends[0], ends[1]); _ = ends[0].Close() })
		}
		copying.Wait()
	}
}

func TestThePlayersOwnProxy(t *testing.T) {
	// Loopback is never proxied. Nobody is asked about this name, should the proxy be passed over.
	const host = "no..name"
	through := func(ctx context.Context, scheme, proxy string, trust *tls.Config) error {
		t.Setenv("NO_PROXY", "nothing.test")
		t.Setenv(strings.ToUpper(scheme)+"_PROXY", proxy)
		return open(ctx, scheme+"://"+host+"/play", trust)
	}
	proxy := site(t, tunnelTo(site(t, game)))
	rig.Check(t, through(t.Context(), "http", withLogin(proxy, password), nil))
	secure, trust := secureSite(t, game)
	trust.ServerName = "127.0.0.1"
	rig.Check(t, through(t.Context(), "https", withLogin(site(t, tunnelTo(secure)), password), trust))

	wantFailure(t, through(t.Context(), "http", withLogin(proxy, password+"3"), nil), "407 Proxy Authentication Required", "login in HTTP_PROXY")
	wantFailure(t, through(t.Context(), "https", speaker(t, "HTTP/1.1 403\r\n\r\n"), nil), "gives no connection to "+host+":443: 403", "NO_PROXY")
	wantFailure(t, through(t.Context(), "http", secure, nil), "unknown authority", "HTTP_PROXY")
	wantFailure(t, through(t.Context(), "http", "socks5h://no..proxy:1080", nil), "the proxy no..proxy:1080", "HTTP_PROXY")
}

func TestSilenceIsBlamedOnWhoeverKeepsIt(t *testing.T) {
	silent, err := net.Listen("tcp", "127.0.0.1:0")
	rig.Check(t, err)
	defer func() { _ = silent.Close() }()
	t.Setenv("NO_PROXY", "nothing.test")
	t.Setenv("HTTP_PROXY", silent.Addr().String())
	for page, cause := range map[string]string{silent.Addr().String(): "does not answer", "no..name": "the proxy 127.0.0.1"} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		wantFailure(t, open(ctx, page, nil), cause, "check")
		cancel()
	}
}
