package signaling

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
)

func TestBadMessagesAreRefusedByName(t *testing.T) {
	long := func(n int) string { return strings.Repeat("A", n) }
	withSite(t, Config{}, func(_ *testing.T, s *site) {
		for _, c := range []struct {
			message string
			code    link.Code
		}{
			{"hello", link.CodeBadMessage},
			{"{'type':'signal'}", link.CodeBadMessage},
			{"{'type':'signal','data':'\xff'}", link.CodeBadMessage},
			{"{'type':'join','client':'" + long(link.MaxClientID+1) + "'}", link.CodeBadMessage},
			{"{'type':'join','room':'no'}", link.CodeBadRoom},
			{"{'type':'join','existing':true}", link.CodeBadRoom},
			{"{'type':'join','settings':[]}", link.CodeBadSettings},
			{"{'type':'join','settings':{'a':'" + long(link.MaxSettings) + "'}}", link.CodeBadSettings},
			{"{'type':'resume'}", link.CodeBadTicket},
			{"{'type':'signal','data':'" + long(4*link.MaxMessage) + "'}", link.CodeTooLarge},
			{"{'type':'relay','frame':'" + long(1368) + "'}", link.CodeTooLarge},
		} {
			s.visit(c.message).expectRefusal(c.code)
		}
	})
}

func TestBadConfigIsRefused(t *testing.T) {
	for _, config := range []Config{{Secret: []byte("short")}, {PublicURL: "example.org"}, {MaxClients: -1}, {MaxClientsPerAddress: -1}} {
		if _, err := New(config); err == nil {
			t.Errorf("took %+v", config)
		}
	}
}

func TestOrigins(t *testing.T) {
	withSite(t, Config{PublicURL: "https://Example.org:443/play"}, func(t *testing.T, s *site) {
		for origin, want := range map[string]bool{
			"http://inner:8080":   true,
			"https://example.org": true,
			"http://example.org":  false,
			"https://example.com": false,
			"null":                false,
		} {
			if _, err := s.dial(http.Header{"Origin": {origin}}); (err == nil) != want {
				t.Errorf("origin %s: %v", origin, err)
			}
		}
	})
}

func TestFullServerTurnsAwayUntilSomeoneGoes(t *testing.T) {
	withSite(t, Config{MaxClients: 2}, func(_ *testing.T, s *site) {
		a, _, _ := s.pair()
		s.visit().expectRefusal(link.CodeServerFull)
		a.hangUp()
		s.visit("{'type':'join'}").expect(link.TypeWaiting)
	})
}

func TestSilence(t *testing.T) {
	withSite(t, Config{}, func(t *testing.T, s *site) {
		shy := s.visit("{'type':'ping'}")
		shy.expect(link.TypePong)
		patient := s.visit("{'type':'join','room':'K7QD'}")
		patient.expect(link.TypeWaiting)
		ghost := s.visit("{'type':'join'}")
		ghost.conn.SetPingHandler(func(string) error { return nil })
		ghost.say("{'type':'ping'}") // orders the line above before the next read

		shy.expectRefusal(link.CodeNoHello)
		time.Sleep(time.Hour)
		patient.expectNothing()
		if stats := s.Stats(); stats.Clients != 1 || stats.Waiting != 1 {
			t.Errorf("an hour later: %+v", stats)
		}
	})
}

func TestMessageRate(t *testing.T) {
	flood := slices.Repeat([]string{"{'type':'news'}"}, messageRate.Burst+1)
	withSite(t, Config{}, func(_ *testing.T, s *site) { s.visit(flood...).expectRefusal(link.CodeTooFast) })
	withSite(t, Config{NoRateLimit: true}, func(_ *testing.T, s *site) { s.visit(flood...).expectNothing() })
}

func TestRelayIsSlowedButLosesNothing(t *testing.T) {
	withSite(t, Config{}, func(t *testing.T, s *site) {
		a, b, _ := s.pair()
		began := time.Now()
		frames := relayRate.Burst + 3*int(relayRate.PerSecond)
		a.say(slices.Repeat([]string{"{'type':'relay','pipe':1,'frame':'aGk='}"}, frames)...)
		for range frames {
			b.expect(link.TypeRelay)
		}
		if took := time.Since(began).Round(time.Second); took != 3*time.Second {
			t.Errorf("took %v on the fake clock", took)
		}
	})
}

var bigSignal = "{'type':'signal','data':'" + strings.Repeat("A", 10<<10) + "'}"

func TestClientThatNeverReadsIsDropped(t *testing.T) {
	withSite(t, Config{NoRateLimit: true}, func(t *testing.T, s *site) {
		s.deaf("{'type':'join'}")
		quick := s.visit("{'type':'join'}")
		quick.expect(link.TypePaired)
		began := time.Now()
		quick.say(bigSignal)
		quick.expect(link.TypeLeft)
		if took := time.Since(began); took != writeTimeout {
			t.Errorf("took %v on the fake clock", took)
		}
	})
}

func TestAnOpponentCannotPushASlowReaderOffTheServer(t *testing.T) {
	withSite(t, Config{NoRateLimit: true}, func(t *testing.T, s *site) {
		slow := s.deaf("{'type':'join'}")
		flooder := s.visit("{'type':'join'}")
		flooder.say(slices.Repeat([]string{bigSignal}, 2*maxQueuedBytes/len(bigSignal))...)
		if queued := s.backlog.Load(); queued > maxForwardedBytes+1024 {
			t.Errorf("%d bytes are queued", queued)
		}
		slow.listen()
		slow.expect(link.TypeWaiting)
		slow.expect(link.TypePaired)
		for range maxForwardedBytes / len(bigSignal) {
			slow.expect(link.TypeSignal)
		}
		slow.expect(link.TypeLeft) // so that it knows that something is missing
		slow.expect(link.TypeBack)
		flooder.say("{'type':'signal','data':1}")
		slow.expect(link.TypeSignal)
		if stats := s.Stats(); stats.FellBehind != 1 || stats.Refusals != nil {
			t.Errorf("%+v", stats)
		}
	})
}
