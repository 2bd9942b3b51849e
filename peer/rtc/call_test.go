package rtc_test

import (
	"context"
	"net"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/webrtc/v4"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/testing/e2e/bare"
	"github.com/logic-highlow/highlow/internal/testing/memconn"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
)

// pause comes before each timed step, so that it starts from rest as a player's does.
const pause = 2 * time.Millisecond

var oneSet = peer.Settings{
	Settings: game.Settings{Sets: 1},
	Clock:    peer.NoClock, DraftClock: peer.NoClock, ReadyClock: peer.NoClock,
}

// BenchmarkCall times a call from the player's choice until both views show its
// card, and then its parts: the network alone, and all but the network.
func BenchmarkCall(b *testing.B) {
	s := newSiteWithRelay(b)
	frame := make([]byte, 200)
	b.Run("whole", func(b *testing.B) { timeCalls(b, func() [2]peer.Conn { return s.slowPair(b, 0) }) })
	b.Run("whole-at-20ms", func(b *testing.B) {
		timeCalls(b, func() [2]peer.Conn { return s.slowPair(b, 10*time.Millisecond) })
	})
	b.Run("no-network", func(b *testing.B) {
		timeCalls(b, func() [2]peer.Conn {
			here, there := memconn.Pair(oneSet)
			return [2]peer.Conn{here, there}
		})
	})
	b.Run("round-trip", func(b *testing.B) {
		ends := s.pair(rtc.Config{}, rtc.Config{})
		timeSteps(b, func() {
			for seat, e := range ends {
				e.pipe.Send(frame)
				<-ends[1-seat].Events()
			}
		})
	})
	b.Run("round-trip-bare-pion", func(b *testing.B) {
		peers, arrived := barePair(b), make(chan struct{}, 1)
		for _, p := range peers {
			p.Channel.OnMessage(func(webrtc.DataChannelMessage) { arrived <- struct{}{} })
		}
		timeSteps(b, func() {
			for _, p := range peers {
				if err := p.Channel.Send(frame); err != nil {
					b.Fatal(err)
				}
				<-arrived
			}
		})
	})
}

func timeSteps(b *testing.B, step func()) {
	times := make([]time.Duration, b.N)
	for i := range times {
		time.Sleep(pause)
		began := time.Now()
		step()
		times[i] = time.Since(began)
	}
	reportTimes(b, times)
}

func timeCalls(b *testing.B, connect func() [2]peer.Conn) {
	var (
		mu     sync.Mutex
		called []time.Time
		shown  [2][]time.Time // by seat; the next call may come before both have seen this one
	)
	player := game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) {
		call := game.Action{Kind: game.High}
		if !slices.Contains(v.Legal, call) {
			return v.Default(), nil
		}
		time.Sleep(pause)
		mu.Lock()
		defer mu.Unlock()
		called = append(called, time.Now())
		return call, nil
	})
	onUpdate := func(u peer.Update) {
		if slices.ContainsFunc(u.View.Events, func(e game.Event) bool { return e.Kind == game.EventHit || e.Kind == game.EventBust }) {
			mu.Lock()
			defer mu.Unlock()
			shown[u.View.Seat] = append(shown[u.View.Seat], time.Now())
		}
	}
	for len(called) < b.N && !b.Failed() {
		var playing sync.WaitGroup
		for _, conn := range connect() {
			playing.Go(func() { playOut(b, conn, peer.Config{Player: player, OnUpdate: onUpdate}) })
		}
		playing.Wait()
	}
	if len(shown[0]) != len(called) || len(shown[1]) != len(called) {
		b.Fatalf("of %d calls, the views showed %d and %d", len(called), len(shown[0]), len(shown[1]))
	}
	times := make([]time.Duration, len(called))
	for i, at := range called {
		times[i] = max(shown[0][i].Sub(at), shown[1][i].Sub(at))
	}
	reportTimes(b, times)
}

func playOut(b *testing.B, conn peer.Conn, config peer.Config) {
	if result, err := peer.Play(b.Context(), conn, config); err != nil || result.Reason != peer.ReasonPlayed {
		b.Errorf("the match ended as %q: %v", result.Reason, err)
	}
}

func reportTimes(b *testing.B, times []time.Duration) {
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(times[0].Microseconds()), "fastest-µs")
	b.ReportMetric(float64(times[len(times)/2].Microseconds()), "median-µs")
	b.ReportMetric(float64(times[len(times)*9/10].Microseconds()), "p90-µs")
}

// slowPair returns two Conns whose events are all unread, and each come late by delay.
func (s *site) slowPair(b *testing.B, delay time.Duration) (conns [2]peer.Conn) {
	var dialing sync.WaitGroup
	for i := range conns {
		dialing.Go(func() {
			if e := s.dial(rtc.Config{Settings: oneSet}); e != nil {
				conns[i] = delayed(b.Context(), e.Conn, delay)
			}
		})
	}
	if dialing.Wait(); slices.Contains(conns[:], nil) {
		b.FailNow()
	}
	return conns
}

type slowConn struct {
	peer.Conn
	events chan peer.ConnEvent
}

func (c slowConn) Events() <-chan peer.ConnEvent { return c.events }

func delayed(ctx context.Context, conn peer.Conn, delay time.Duration) peer.Conn {
	if delay == 0 {
		return conn
	}
	slow := slowConn{conn, make(chan peer.ConnEvent, 1024)}
	go func() {
		previous := make(chan struct{})
		close(previous)
		for {
			select {
			case event := <-conn.Events():
				turn, done := previous, make(chan struct{})
				time.AfterFunc(delay, func() { <-turn; slow.events <- event; close(done) })
				previous = done
			case <-ctx.Done():
				return
			}
		}
	}()
	return slow
}

// barePair connects two peers that have pion's defaults, but stay on loopback.
func barePair(b *testing.B) (peers [2]bare.Peer) {
	var settings webrtc.SettingEngine
	settings.SetIncludeLoopbackCandidate(true)
	settings.SetIPFilter(net.IP.IsLoopback)
	settings.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4})
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	here, there := net.Pipe()
	var connecting sync.WaitGroup
	for i, line := range []net.Conn{here, there} {
		connecting.Go(func() {
			var err error
			if peers[i], err = bare.Connect(settings, line, i == 0); err != nil {
				panic(err) // the other end would wait for ever
			}
			b.Cleanup(func() { go func() { _ = peers[i].Close() }() })
		})
	}
	connecting.Wait()
	_ = here.Close()
	return peers
}
