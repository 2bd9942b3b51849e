package loadtest

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/socket"
	"github.com/logic-highlow/highlow/signaling"
)

// serve starts a server that takes every client for one far away, so that the
// limits on an address hold.
func serve(t *testing.T, config signaling.Config) (*signaling.Server, Config) {
	config.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}
	server, err := signaling.New(config)
	if err != nil {
		t.Fatal(err)
	}
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Header.Set("X-Forwarded-For", "192.0.2.1")
		server.ServeHTTP(w, r)
	}))
	t.Cleanup(func() { _ = server.Close(); site.Close() })
	return server, Config{Server: site.URL, Concurrency: 4, Timeout: time.Minute, Loopback: true}
}

func run(ctx context.Context, t *testing.T, config Config) Report {
	t.Helper()
	r, err := Run(ctx, config)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// atStage returns a Progress that calls f as a stage begins.
func atStage(name string, f func()) func(string, *atomic.Int64, int) func() {
	return func(stage string, _ *atomic.Int64, _ int) func() {
		if strings.Contains(stage, name) {
			f()
		}
		return func() {}
	}
}

func TestTheServerCountsWhatIsReported(t *testing.T) {
	server, config := serve(t, signaling.Config{})
	config.Waiting, config.Pairings, config.Matches = 10, 40, 2
	var before signaling.Stats
	config.Progress = atStage("matches", func() { before = server.Stats() })
	r := run(t.Context(), t, config)
	if r.Failed() != 0 || r.Interrupted || r.Waiting.Done != 10 || r.Pairings.Done != 40 || r.Matches.Paths["direct"] != 2 {
		t.Fatal(strings.Join(r.Lines(), "\n"))
	}
	if before.Waiting != 10 || before.Pairings != 40 || before.Signals != 400 || server.Stats().Pairings != 42 {
		t.Errorf("the server counted %+v, and then %+v", before, server.Stats())
	}
	if l := r.Pairings.Latency[stepPair]; l.Max <= 0 || l.P50 > l.Max || r.Pairings.PerSecond <= 0 {
		t.Errorf("pairing took %+v, at %v a second", l, r.Pairings.PerSecond)
	}
}

func TestAPlayerInTheQueueIsLeftAlone(t *testing.T) {
	_, config := serve(t, signaling.Config{})
	route, _ := socket.NewRoute(config.Server)
	player, err := (&test{Config: config, route: route}).join(t.Context(), "", link.TypeWaiting)
	if err != nil {
		t.Fatal(err)
	}
	defer player.leave()
	config.Waiting, config.Pairings = 3, 3
	run(t.Context(), t, config)
	player.say(link.Message{Type: link.TypePing}.Encode())
	var m link.Message
	if err := player.conn.ReadJSON(&m); err != nil || m.Type != link.TypePong {
		t.Errorf("the player heard %+v, %v", m, err)
	}
}

func TestRefusalsAreNamedAndEndTheStage(t *testing.T) {
	for name, c := range map[string]struct {
		limits signaling.Config
		flag   string
	}{
		"server_full":  {signaling.Config{MaxClients: 5}, "--max-clients"},
		"address_full": {signaling.Config{MaxClientsPerAddress: 5}, "--no-rate-limit"},
	} {
		_, config := serve(t, c.limits)
		config.Waiting, config.Concurrency = 1000, 1
		r := run(t.Context(), t, config)
		if f := r.Failures; len(f) == 0 || f[0].Name != name || !strings.Contains(f[0].Hint, c.flag) ||
			r.Waiting.Done != 5 || r.Waiting.Failed != r.Failed() || r.Failed() > 2*maxFailuresInARow {
			t.Errorf("%s:\n%s", name, strings.Join(r.Lines(), "\n"))
		}
	}
}

func TestDroppedClientsAreCounted(t *testing.T) {
	server, config := serve(t, signaling.Config{})
	config.Waiting, config.Hold = 6, time.Millisecond
	config.Progress = atStage("holding", func() { _ = server.Close() })
	r := run(t.Context(), t, config)
	if r.Waiting.Dropped != 6 || r.Failed() != 6 || r.Failures[0].Name != "shutting_down" {
		t.Error(strings.Join(r.Lines(), "\n"))
	}
}

func TestAnInterruptionReportsWhatThereIs(t *testing.T) {
	server, config := serve(t, signaling.Config{NoRateLimit: true})
	config.Waiting, config.Pairings, config.Matches, config.Hold = 2, 1_000_000, 1, time.Hour
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		for server.Stats().Pairings < 20 && ctx.Err() == nil {
			time.Sleep(time.Millisecond)
		}
		interrupt()
	}()
	r := run(ctx, t, config)
	if !r.Interrupted || r.Failed() != 0 || r.Pairings.Done < 20-config.Concurrency || r.Matches != nil {
		t.Error(strings.Join(r.Lines(), "\n"))
	}
}

func TestAnotherKindOfServerIsAnError(t *testing.T) {
	site := httptest.NewServer(http.NotFoundHandler())
	defer site.Close()
	_, err := Run(t.Context(), Config{Server: site.URL, Pairings: 1, Concurrency: 1, Timeout: time.Minute})
	if err == nil || !strings.Contains(err.Error(), "404") || !strings.Contains(hint.Of(err), "address") {
		t.Errorf("got %v", err)
	}
}

func TestErrorsHaveFewNames(t *testing.T) {
	dialing := func(errno syscall.Errno) error {
		return &net.OpError{Op: "dial", Err: os.NewSyscallError("socket", errno)}
	}
	for name, err := range map[string]error{
		"open_files":  dialing(syscall.EMFILE),
		"no_ports":    dialing(syscall.EADDRNOTAVAIL),
		"unreachable": dialing(syscall.ECONNREFUSED),
		"timeout":     fmt.Errorf("a match: %w", os.ErrDeadlineExceeded),
		"closed":      &net.OpError{Op: "read", Err: syscall.ECONNRESET},
		"unavailable": socket.StatusError(http.StatusServiceUnavailable),
		"refused":     refusalError{"made_up", strings.Repeat("x", 9000)},
	} {
		if f := explain(err); f.Name != name || f.Hint == "" || len(f.Detail) > 200 {
			t.Errorf("%s became %+v", name, f)
		}
	}
}

func TestPercentilesAreByNearestRank(t *testing.T) {
	var times []time.Duration
	for ms := 200; ms > 0; ms-- {
		times = append(times, time.Duration(ms)*time.Millisecond)
	}
	if all, one := summarize(times), summarize(times[:1]); all != (Latency{100, 180, 198, 200}) || one != (Latency{1, 1, 1, 1}) {
		t.Errorf("got %v and %v", all, one)
	}
}
