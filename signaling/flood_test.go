package signaling

import (
	"fmt"
	"log/slog"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorilla/websocket"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/server/quota"
)

var (
	honestAddress = netip.MustParseAddrPort("198.51.100.7:1")
	rudeAddress   = netip.MustParseAddrPort("[2001:db8::1]:1")
)

func joinRoom(number int) string { return fmt.Sprintf("{'type':'join','room':'ROOM%d'}", number) }

// besideAPair runs misbehave from another address than a pair's. They must hear
// nothing of it, and others from their address must still meet.
func besideAPair(t *testing.T, config Config, misbehave func(*testing.T, *site)) {
	withSite(t, config, func(t *testing.T, s *site) {
		s.from = honestAddress
		a, b, _ := s.pair()
		s.from = rudeAddress
		misbehave(t, s)
		s.from = honestAddress
		began := time.Now()
		a.say("{'type':'signal','data':1}")
		b.expect(link.TypeSignal)
		a.expectNothing()
		s.visit("{'type':'join','room':'HONEST'}").expect(link.TypeWaiting)
		s.visit("{'type':'join','room':'HONEST'}").expect(link.TypePaired)
		if took := time.Since(began); took != 0 {
			t.Errorf("the honest waited %v", took)
		}
	})
}

// answer sends messages on a new socket, and returns the last answer.
func (s *site) answer(messages ...string) (last link.Message) {
	v := s.visit(messages...)
	v.hangUp()
	for text := range v.heard {
		last, _ = link.Decode(text)
	}
	return last
}

func TestRatesOfAnAddress(t *testing.T) {
	for name, c := range map[string]struct {
		reason  string
		allowed int
		try     func(number int) []string
	}{
		"sockets": {"address_too_fast", addressSocketRate.Burst, func(int) []string { return []string{"{'type':'ping'}"} }},
		"joins":   {"address_too_fast", addressHelloRate.Burst / 16, func(int) []string { return slices.Repeat([]string{"{'type':'join'}"}, 16) }},
		"opening": {"guessing", addressGuessRate.Burst, func(n int) []string { return []string{joinRoom(n)} }},
		"joining": {"guessing", addressGuessRate.Burst, func(n int) []string { return []string{strings.Replace(joinRoom(n), "}", ",'existing':true}", 1)} }},
		"tickets": {"guessing", addressGuessRate.Burst, func(n int) []string { return []string{resumeWith(fmt.Sprint(n))} }},
	} {
		t.Run(name, func(t *testing.T) {
			allowed := func(s *site) (n int) {
				for ; n <= c.allowed && s.answer(c.try(n)...).Code != link.CodeTooFast; n++ {
					s.from = netip.AddrPortFrom(s.from.Addr().Next(), 1) // within its /64
				}
				return n
			}
			besideAPair(t, Config{}, func(t *testing.T, s *site) {
				if got := allowed(s); got != c.allowed || s.Stats().Refusals[c.reason] != 1 {
					t.Errorf("allowed %d, want %d; counted %v", got, c.allowed, s.Stats().Refusals)
				}
				time.Sleep(time.Second)
				if m := s.answer(c.try(c.allowed)...); m.Code == link.CodeTooFast {
					t.Error("still refused after a pause")
				}
			})
			if testing.Short() {
				return
			}
			for _, config := range []Config{{NoRateLimit: true}, {MaxClientsPerAddress: 2 * quota.DefaultPerAddress}} {
				besideAPair(t, config, func(t *testing.T, s *site) {
					if got := allowed(s); got <= c.allowed {
						t.Errorf("allowed only %d with %+v", got, config)
					}
				})
			}
		})
	}
}

func TestAGuesserLearnsNothingButKeepsItsOwnRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		offers := make(chan string, 1)
		s := newSite(t, Config{OnLongWait: func(room string) { offers <- room }})
		s.from = honestAddress
		opener := s.visit("{'type':'join','room':'K7QD'}")
		opener.expect(link.TypeWaiting)
		s.visit("{'type':'join'}")
		offer := <-offers

		s.from = netip.MustParseAddrPort("127.0.0.1:1")
		for n := range addressGuessRate.Burst {
			s.answer(joinRoom(n))
		}
		s.visit("{'type':'join','room':'K7QD'}").expectRefusal(link.CodeTooFast)
		opener.expectNothing()
		s.visit(joinRoom(addressGuessRate.Burst - 1)).expect(link.TypeWaiting)
		s.visit("{'type':'join','existing':true,'room':'" + offer + "'}").expect(link.TypePaired)
	})
}

func TestAClassroomAndBusyBotsMeetNoLimit(t *testing.T) {
	withSite(t, Config{}, func(t *testing.T, s *site) {
		s.from = honestAddress
		for n := range quota.DefaultPerAddress - 2 {
			s.visit(joinRoom(n)).expect(link.TypeWaiting)
		}
		for n := range 900 { // in a minute, each in a new room
			first := s.visit(joinRoom(1000 + n))
			if m := s.answer(joinRoom(1000 + n)); m.Type != link.TypePaired {
				t.Fatalf("match %d: %s", n, m.Encode())
			}
			first.hangUp()
			time.Sleep(time.Minute / 900)
		}
	})
}

func TestClientsPerAddressCanBeSet(t *testing.T) {
	besideAPair(t, Config{MaxClientsPerAddress: 4}, func(_ *testing.T, s *site) {
		for n := range 4 {
			s.visit(joinRoom(n)).expect(link.TypeWaiting)
		}
		s.visit().expectRefusal(link.CodeAddressFull)
	})
}

func TestOpponentsWhoLeaveAtOnceCannotGetAPlayerDismissed(t *testing.T) {
	withSite(t, Config{}, func(_ *testing.T, s *site) {
		player := s.visit()
		for range 200 {
			player.say("{'type':'join'}")
			player.expect(link.TypeWaiting)
			rude := s.visit("{'type':'join'}")
			player.expect(link.TypePaired)
			player.say(slices.Repeat([]string{"{'type':'signal','data':1}"}, 10)...)
			rude.hangUp()
			player.expect(link.TypeLeft)
		}
	})
}

func TestMisbehavingSocketsAreEnded(t *testing.T) {
	for name, misbehave := range map[string]func(*visitor){
		"too large": func(v *visitor) { v.say(strings.Repeat("A", 1<<20)) },
		"too fast":  func(v *visitor) { v.say(slices.Repeat([]string{"{'type':'ping'}"}, 1000)...) },
		"pings": func(v *visitor) {
			for range 1000 {
				_ = v.conn.WriteControl(websocket.PingMessage, nil, time.Time{})
			}
		},
		"a message without end": func(v *visitor) {
			writer, _ := v.conn.NextWriter(websocket.TextMessage)
			_, _ = writer.Write(make([]byte, 8<<10)) // more than gorilla holds back
			time.Sleep(silenceTimeout)
		},
	} {
		t.Run(name, func(t *testing.T) {
			besideAPair(t, Config{}, func(t *testing.T, s *site) {
				misbehave(s.visit(joinRoom(1)))
				time.Sleep(2 * closeTimeout)
				if stats := s.Stats(); stats.Clients != 2 || stats.Waiting != 0 {
					t.Errorf("still there: %+v", stats)
				}
			})
		})
	}
}

func TestSlowReadersShareOneBacklog(t *testing.T) {
	besideAPair(t, Config{}, func(t *testing.T, s *site) {
		s.backlog.Add(maxBacklog) // as if many others did not read
		t.Cleanup(func() { s.backlog.Add(-maxBacklog) })
		s.deaf(joinRoom(1))
		quick := s.visit(joinRoom(1))
		quick.expect(link.TypePaired)
		quick.say(slices.Repeat([]string{bigSignal}, 5)...)
		if queued := s.backlog.Load() - maxBacklog; queued > spareQueuedBytes {
			t.Errorf("%d bytes are queued", queued)
		}
	})
}

func TestAnAddressSharesOneRateOfFrames(t *testing.T) {
	const flooders, each = 40, 400
	besideAPair(t, Config{}, func(t *testing.T, s *site) {
		var sending sync.WaitGroup
		began := time.Now()
		for n := range flooders {
			v := s.visit(joinRoom(n))
			sending.Go(func() {
				for range each + 1 { // the last is read once those before are passed on
					_ = v.conn.WriteMessage(websocket.TextMessage, []byte(`{"type":"relay","pipe":1,"frame":"aGk="}`))
				}
			})
		}
		sending.Wait()
		want := time.Duration(flooders*each-addressRelayRate.Burst) * time.Second / time.Duration(addressRelayRate.PerSecond)
		if took := time.Since(began); (took - want).Abs() > want/10 {
			t.Errorf("took %v on the fake clock, want %v", took, want)
		}
		time.Sleep(time.Second)
	})
}

func TestAFloodOfRefusalsIsCountedButNotAllLogged(t *testing.T) {
	var log strings.Builder
	besideAPair(t, Config{Logger: slog.New(slog.NewTextHandler(&log, nil))}, func(t *testing.T, s *site) {
		for range 300 {
			s.answer("nonsense")
		}
		time.Sleep(time.Second)
		s.answer("nonsense")
		if lines := strings.Count(log.String(), "\n"); lines != 31 || !strings.HasSuffix(log.String(), "skipped=270\n") || s.Stats().Refusals["bad_message"] != 301 {
			t.Errorf("counted %v, and logged\n%s", s.Stats().Refusals, &log)
		}
	})
}
