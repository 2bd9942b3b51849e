package doctor

import (
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/pion/stun/v4"

	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/signaling"
	"github.com/logic-highlow/highlow/web"
)

var loopback = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}

func withRelay() signaling.Config {
	return signaling.Config{Relay: &signaling.RelayConfig{Listen: "127.0.0.1:0"}}
}

func site(t *testing.T, handler http.Handler) string {
	s := httptest.NewServer(handler)
	t.Cleanup(s.Close)
	return s.URL
}

func serve(t *testing.T, config signaling.Config) (*signaling.Server, string) {
	server, err := signaling.New(config)
	rig.Check(t, err)
	t.Cleanup(func() { _ = server.Close() })
	routes := http.NewServeMux()
	routes.Handle("/", web.Handler())
	routes.Handle("/v1/", server)
	routes.Handle("/healthz", server)
	return server, site(t, routes)
}

// behind serves through a proxy that is right until change spoils it.
func behind(t *testing.T, trusted []netip.Prefix, change func(*http.Request)) string {
	config := withRelay()
	config.TrustedProxies = trusted
	_, inner := serve(t, config)
	target, err := url.Parse(inner)
	rig.Check(t, err)
	return site(t, http.StripPrefix("/play", &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(target)
		r.SetXForwarded()
		r.Out.Host = r.In.Host
		change(r.Out)
	}})) + "/play"
}

// expect examines a server. The checks that are not ok must be those given, as
// "CHECK STATUS" and a part of the fix.
func expect(t *testing.T, page string, timeout time.Duration, want ...string) (ok []string) {
	t.Helper()
	rig.Check(t, Examine(t.Context(), Config{Server: page, Loopback: true, Timeout: timeout}, func(f Finding) {
		t.Log(strings.Join(f.Lines(), "\n"))
		switch {
		case f.Status == OK:
			ok = append(ok, f.Check)
		case len(want) == 0 || want[0] != f.Check+" "+string(f.Status) || !strings.Contains(f.Fix, want[1]):
			t.Errorf("found %+v, want %q", f, want)
		default:
			want = want[2:]
		}
	}))
	if len(want) > 0 {
		t.Errorf("missed %q", want)
	}
	return ok
}

// silenceTimeout is for tests that wait it out.
const silenceTimeout = 3 * time.Second

func TestASoundServerCarriesDataOnEveryPath(t *testing.T) {
	server, page := serve(t, withRelay())
	if got := fmt.Sprint(expect(t, page, rig.Patience)); got != "[page health proxy club websocket pairing fallback direct stun turn-udp turn-tcp]" {
		t.Errorf("passed %s", got)
	}
	if s := server.Stats(); s.RelayedBytes < 4*1024 || s.RelayedFrames != 2 || s.Signals != 2 {
		t.Errorf("the server counted %+v", s)
	}
}

func TestProxies(t *testing.T) {
	for name, c := range map[string]struct {
		trusted []netip.Prefix
		change  func(*http.Request)
		want    []string
	}{
		"sound":      {loopback, func(*http.Request) {}, nil},
		"untrusted":  {nil, func(*http.Request) {}, []string{"proxy broken", "--trusted-proxy 127.0.0.1/32"}},
		"silent":     {loopback, func(r *http.Request) { r.Header.Del("X-Forwarded-For") }, []string{"proxy warning", "X-Forwarded-For"}},
		"new host":   {loopback, func(r *http.Request) { r.Host = "" }, []string{"websocket broken", "--public-url http://127.0.0.1:"}},
		"no upgrade": {loopback, func(r *http.Request) { r.Header.Del("Upgrade") }, []string{"websocket broken", "Upgrade", "paths skipped", ""}},
		"no scripts": {loopback, func(r *http.Request) { r.URL.Path = strings.TrimSuffix(r.URL.Path, ".js") }, []string{"page broken", "every path"}},
	} {
		t.Run(name, func(t *testing.T) { expect(t, behind(t, c.trusted, c.change), rig.Patience, c.want...) })
	}
}

func TestWhatIsNoServer(t *testing.T) {
	expect(t, site(t, http.NotFoundHandler()), rig.Patience,
		"page broken", "address", "health broken", "address", "proxy broken", "address", "websocket broken", "address", "paths skipped", "")
	expect(t, strings.Replace(site(t, http.NotFoundHandler()), "http", "https", 1), rig.Patience, "page broken", "use http://", "paths skipped", "")

	selfSigned := httptest.NewUnstartedServer(http.NotFoundHandler())
	selfSigned.Config.ErrorLog = log.New(io.Discard, "", 0)
	selfSigned.StartTLS()
	defer selfSigned.Close()
	expect(t, strings.Replace(selfSigned.URL, "https", "http", 1), rig.Patience, "page broken", "https://", "paths skipped", "")
	expect(t, selfSigned.URL, rig.Patience, "page broken", "--tls-domain", "paths skipped", "")
}

func TestOneCauseIsToldOnce(t *testing.T) {
	for status, fix := range map[int]string{401: "USER:PASSWORD@", 403: "admit", 429: "try again", 502: "--listen", 504: "--listen", 511: "browser"} {
		proxy := site(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }))
		expect(t, proxy, rig.Patience, "page broken", fix, "paths skipped", "")
	}
}

func TestThePageIsExaminedWhereItLeads(t *testing.T) {
	_, page := serve(t, withRelay())
	expect(t, site(t, http.RedirectHandler(page, http.StatusTemporaryRedirect)), rig.Patience)
}

func TestARedirectedSocketIsNoUseToBrowsers(t *testing.T) {
	server, page := serve(t, withRelay())
	routes := http.NewServeMux()
	routes.Handle("/", web.Handler())
	routes.Handle("/healthz", server)
	routes.Handle("/v1/", server)
	routes.Handle("/v1/ws", http.RedirectHandler(page+"/v1/ws", http.StatusFound))
	expect(t, site(t, routes), rig.Patience, "websocket broken", "every path")
}

func TestSmallOrMissingParts(t *testing.T) {
	_, page := serve(t, signaling.Config{})
	expect(t, page, rig.Patience, "turn warning", "--turn-listen")

	_, page = serve(t, signaling.Config{MaxClients: 1})
	expect(t, page, rig.Patience, "pairing broken", "--max-clients", "paths skipped", "")

	taken, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	rig.Check(t, err)
	defer func() { _ = taken.Close() }()
	config, port := withRelay(), uint16(taken.LocalAddr().(*net.UDPAddr).Port)
	config.Relay.MinPort, config.Relay.MaxPort = port, port
	_, page = serve(t, config)
	expect(t, page, rig.Patience, "turn-udp broken", "--relay-ports", "turn-tcp broken", "--relay-ports")
}

func TestAWrongPublicIP(t *testing.T) {
	config := withRelay()
	config.Relay.PublicIP = netip.MustParseAddr("127.0.0.2")
	server, page := serve(t, config)

	// Sockets that never answer stand where the players are sent.
	wrong := netip.AddrPortFrom(config.Relay.PublicIP, server.RelayAddr().Port())
	udp, err := net.ListenPacket("udp", wrong.String())
	rig.Need(t, "a second loopback address", err)
	defer func() { _ = udp.Close() }()
	tcp, err := net.Listen("tcp", wrong.String())
	rig.Check(t, err)
	defer func() { _ = tcp.Close() }()

	expect(t, page, silenceTimeout, "stun broken", "--public-ip",
		"turn-udp broken", fmt.Sprint("open UDP port ", wrong.Port()), "turn-tcp broken", fmt.Sprint("open TCP port ", wrong.Port()))
}

func TestAnAnswerFromAnotherAddressIsNoClosedPort(t *testing.T) {
	other, err := net.ListenPacket("udp", "127.0.0.2:0")
	rig.Need(t, "a second loopback address", err)
	defer func() { _ = other.Close() }()
	asked, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 3), Port: other.LocalAddr().(*net.UDPAddr).Port})
	rig.Check(t, err)
	defer func() { _ = asked.Close() }()
	go func() {
		if _, client, err := asked.ReadFrom(make([]byte, 1500)); err == nil {
			_, _ = other.WriteTo(stun.MustBuild(stun.TransactionID, stun.BindingSuccess).Raw, client)
		}
	}()
	config := withRelay()
	config.ICEServers = []signaling.ICEServer{{URL: "stun:" + asked.LocalAddr().String()}}
	_, page := serve(t, config)
	var found Finding
	rig.Check(t, Examine(t.Context(), Config{Server: page, Loopback: true, Timeout: rig.Patience}, func(f Finding) { found = f }))
	if found.Status != Broken || !strings.Contains(found.Detail, "another address, 127.0.0.2") || !strings.HasPrefix(found.Fix, "have it listen") {
		t.Errorf("found %+v", found)
	}
}

func TestOutsideServers(t *testing.T) {
	outside, _ := serve(t, withRelay())
	_, page := serve(t, signaling.Config{ICEServers: []signaling.ICEServer{
		{URL: "stun:" + outside.RelayAddr().String()},
		{URL: "turn:" + outside.RelayAddr().String(), Secret: "wrong"},
	}})
	expect(t, page, rig.Patience, "turn-udp broken", "secret in --ice-server")
}
