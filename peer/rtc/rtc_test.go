package rtc_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"go.uber.org/goleak"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
	"github.com/logic-highlow/highlow/signaling"
)

func TestMain(m *testing.M) {
	code := m.Run()
	// Peer connections close in the background, for longer than one Find waits.
	leak := goleak.Find()
	for tries := 0; leak != nil && tries < 20; tries++ {
		leak = goleak.Find()
	}
	if code == 0 && leak != nil {
		log.Fatal(leak)
	}
}

// A site serves signaling below a path, and can restart at the same address.
type site struct {
	t      testing.TB
	config signaling.Config
	url    string
	server atomic.Pointer[signaling.Server]
}

func newSite(t testing.TB) *site { return newSiteWith(t, signaling.Config{}) }

// newSiteWithRelay has STUN and TURN, as a server does by default.
func newSiteWithRelay(t testing.TB) *site {
	return newSiteWith(t, signaling.Config{Relay: &signaling.RelayConfig{Listen: "127.0.0.1:0"}, NoRateLimit: true})
}

func newSiteWith(t testing.TB, config signaling.Config) *site {
	s := &site{t: t, config: config}
	s.config.Secret = bytes.Repeat([]byte("s"), 32)
	s.start()
	web := httptest.NewServer(http.StripPrefix("/play", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.server.Load().ServeHTTP(w, r)
	})))
	s.url = web.URL + "/play/"
	t.Cleanup(func() { s.stop(); web.Close() })
	return s
}

func (s *site) start() {
	server, err := signaling.New(s.config)
	if err != nil {
		s.t.Fatal(err)
	}
	s.server.Store(server)
}

func (s *site) stop() { _ = s.server.Load().Close() }

// An end is one player's Conn and its latest pipe.
type end struct {
	*rtc.Conn
	t    testing.TB
	pipe peer.Pipe
}

func (s *site) dial(config rtc.Config) *end {
	config.Server, config.Loopback = s.url, true
	conn, err := rtc.Dial(s.t.Context(), config)
	if err != nil {
		s.t.Error(err)
		return nil
	}
	s.t.Cleanup(func() { _ = conn.Close() })
	return &end{Conn: conn, t: s.t}
}

// pair returns two ends with an open pipe, by seat.
func (s *site) pair(first, second rtc.Config) (ends [2]*end) {
	waiting, proceed := context.WithCancel(s.t.Context())
	first.OnWaiting = func(int) { proceed() }
	var dialing sync.WaitGroup
	dialing.Go(func() { ends[0] = s.dial(first); proceed() })
	<-waiting.Done()
	ends[1] = s.dial(second)
	dialing.Wait()
	if s.t.Failed() {
		s.t.FailNow()
	}
	for _, e := range ends {
		e.expect(peer.PipeOpened)
	}
	return ends
}

func (e *end) expect(kinds ...peer.ConnEventKind) (event peer.ConnEvent) {
	e.t.Helper()
	for _, kind := range kinds {
		if event = <-e.Events(); event.Kind != kind {
			e.t.Fatalf("seat %d got %+v, want kind %d", e.Pairing().Seat, event, kind)
		}
		if kind == peer.PipeOpened {
			e.pipe = event.Pipe
		}
	}
	return event
}

func (e *end) expectFrame(want []byte) {
	e.t.Helper()
	if got := e.expect(peer.FrameReceived).Frame; !bytes.Equal(got, want) {
		e.t.Fatalf("got frame %.20q, want %.20q", got, want)
	}
}

func converse(ends [2]*end) {
	largest := bytes.Repeat([]byte{0xff}, peer.MaxFrame)
	for _, e := range ends {
		e.pipe.Send(largest)
	}
	for _, e := range ends {
		e.expectFrame(largest)
	}
}

// onEachPath runs a test from each seat, over a data channel and over the relay.
func onEachPath(t *testing.T, test func(t *testing.T, s *site, ends [2]*end, config rtc.Config)) {
	for _, path := range []peer.Path{peer.Direct, peer.WebSocket} {
		for seat := range 2 {
			t.Run(fmt.Sprint(path, "/seat", seat), func(t *testing.T) {
				t.Parallel()
				var configs [2]rtc.Config
				configs[seat].RelayOnly = path == peer.WebSocket
				s := newSite(t)
				ends := s.pair(configs[0], configs[1])
				if got := ends[seat].pipe.Path(); got != path {
					t.Fatalf("the path is %s", got)
				}
				test(t, s, [2]*end{ends[seat], ends[1-seat]}, configs[seat])
				if relayed := s.server.Load().Stats().RelayedFrames; (relayed > 0) != (path == peer.WebSocket) {
					t.Errorf("the server relayed %d frames", relayed)
				}
			})
		}
	}
}

func TestCloseDeliversTheLastFrames(t *testing.T) {
	onEachPath(t, func(_ *testing.T, _ *site, ends [2]*end, _ rtc.Config) {
		const frames = 200
		for i := range frames {
			ends[0].pipe.Send(fmt.Appendf(nil, "%500d", i))
		}
		_ = ends[0].Close()
		for i := range frames {
			ends[1].expectFrame(fmt.Appendf(nil, "%500d", i))
		}
		ends[1].expect(peer.OpponentLeft)
	})
}

func TestClosedPipeIsReplaced(t *testing.T) {
	onEachPath(t, func(_ *testing.T, _ *site, ends [2]*end, _ rtc.Config) {
		old := ends[0].pipe
		old.Close()
		for _, e := range ends {
			e.expect(peer.PipeLost, peer.PipeOpened)
		}
		old.Send([]byte("stale"))
		converse(ends)
	})
}

func TestSuspendAndResume(t *testing.T) {
	onEachPath(t, func(t *testing.T, s *site, ends [2]*end, config rtc.Config) {
		before := ends[0].Pairing()
		ends[0].pipe.Send([]byte("back soon"))
		ends[0].Suspend()
		ends[1].expectFrame([]byte("back soon"))
		ends[1].expect(peer.PipeLost)

		config.Ticket = before.Ticket
		if ends[0] = s.dial(config); ends[0].Pairing().Seat != before.Seat {
			t.Errorf("came back as %+v", ends[0].Pairing())
		}
		for _, e := range ends {
			e.expect(peer.PipeOpened)
		}
		converse(ends)
	})
}

func TestNewerConnTakesOver(t *testing.T) {
	onEachPath(t, func(t *testing.T, s *site, ends [2]*end, config rtc.Config) {
		config.Ticket = ends[0].Pairing().Ticket
		newer := s.dial(config)
		event := <-ends[0].Events()
		if event.Kind == peer.PipeLost { // the opponent heard first
			event = <-ends[0].Events()
		}
		if event.Kind != peer.ConnFailed {
			t.Fatalf("the older got %+v", event)
		}
		_ = ends[0].Close()
		newer.expect(peer.PipeOpened)
		ends[1].expect(peer.PipeLost, peer.PipeOpened)
		converse([2]*end{newer, ends[1]})
	})
}

func TestServerRestart(t *testing.T) {
	s := newSite(t)
	ends := s.pair(rtc.Config{}, rtc.Config{})
	s.stop()
	for _, e := range ends {
		e.expect(peer.ServerLost)
	}
	converse(ends)
	s.start()
	for _, e := range ends {
		e.expect(peer.ServerFound)
	}
	ends[1].pipe.Close()
	for _, e := range ends {
		e.expect(peer.PipeLost, peer.PipeOpened)
	}
	converse(ends)
}

func TestGuestPlaysTheOpenersSettings(t *testing.T) {
	s := newSite(t)
	settings := peer.Settings{Clock: peer.NoClock, Odds: true}
	guest := s.pair(
		rtc.Config{Name: "Aoi", Bot: true, Room: "K7QD", Settings: settings},
		rtc.Config{Room: s.url + "#k7qd", Existing: true},
	)[1]
	if p := guest.Pairing(); p.Seat != 1 || p.Settings != settings || guest.Opponent() != "Aoi" || !guest.OpponentIsBot() {
		t.Errorf("got %+v against %q", p, guest.Opponent())
	}
}

func TestMatchesBackToBackInOneRoom(t *testing.T) {
	s := newSite(t)
	var players sync.WaitGroup
	for range 2 {
		players.Go(func() {
			for range 30 {
				e := s.dial(rtc.Config{Room: "K7QD"})
				if e == nil {
					return
				}
				(<-e.Events()).Pipe.Send([]byte("high"))
				if event := <-e.Events(); string(event.Frame) != "high" {
					t.Errorf("got %+v", event)
				}
				_ = e.Close()
			}
		})
	}
	players.Wait()
}

func TestDialExplainsFailure(t *testing.T) {
	s := newSite(t)
	s.pair(rtc.Config{Room: "FULL"}, rtc.Config{Room: "FULL"})
	hangsUp := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
	defer hangsUp.Close()
	gone := httptest.NewServer(nil)
	gone.Close()

	for _, c := range []struct {
		config rtc.Config
		want   string
	}{
		{rtc.Config{}, "not a server's address"},
		{rtc.Config{Server: gone.URL}, "no server at"},
		{rtc.Config{Server: hangsUp.URL}, "hangs up"},
		{rtc.Config{Server: s.url + "elsewhere"}, "404"},
		{rtc.Config{Server: s.url, Room: "a-b"}, "not a room code"},
		{rtc.Config{Room: s.url + "#NONE", Existing: true}, `no room "NONE"`},
		{rtc.Config{Server: s.url, Room: "FULL"}, "is full"},
		{rtc.Config{Server: s.url, Ticket: "forged"}, "ticket"},
	} {
		c.config.Loopback = true
		_, err := rtc.Dial(t.Context(), c.config)
		if text := fmt.Sprint(err); !strings.Contains(text, c.want) || strings.Contains(text, "\n") || hint.Of(err) == "" {
			t.Errorf("got %q with hint %q, want %q", text, hint.Of(err), c.want)
		}
	}
}

func TestCancelledDialLeavesTheQueue(t *testing.T) {
	s := newSite(t)
	ctx, cancel := context.WithCancel(t.Context())
	_, err := rtc.Dial(ctx, rtc.Config{Server: s.url, Loopback: true, OnWaiting: func(int) { cancel() }})
	if waiting := s.server.Load().Stats().Waiting; !errors.Is(err, context.Canceled) || waiting != 0 {
		t.Errorf("got %v, with %d waiting", err, waiting)
	}
}

func TestDialIsCancelledDuringTheHandshake(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	mute := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	}))
	defer mute.Close()
	if _, err := rtc.Dial(ctx, rtc.Config{Server: mute.URL, Loopback: true}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
