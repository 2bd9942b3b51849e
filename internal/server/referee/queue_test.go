package referee

import (
	"fmt"
	"net/netip"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/logic-highlow/highlow/internal/client/link"
)

// spoil keeps a socket in the queue until the test ends. Once paired, it says what
// answer gives for each message that it hears, and never begins a match.
func (s *site) spoil(from netip.Addr, client string, answer func(link.Message) string) {
	for s.Context().Err() == nil {
		conn, err := s.dial(from)
		if err != nil {
			return
		}
		say := func(text string) { _ = conn.WriteMessage(websocket.TextMessage, []byte(text)) }
		// Being a bot that wants none, it never meets its own kind.
		join := `{"type":"join","settings":{"sets":1},"bot":true,"humans_only":true,"client":"` + client + `"}`
		for say(join); err == nil; {
			var text []byte
			_, text, err = conn.ReadMessage()
			if m, _ := link.Decode(text); m.Type == link.TypeLeft {
				say(join)
			} else if words := answer(m); words != "" {
				say(words)
			}
		}
		_ = conn.Close()
	}
}

func TestHonestPlayersMeetWhateverOneAddressDoesInTheQueue(t *testing.T) {
	whenPaired := func(data string) func(link.Message) string {
		return func(m link.Message) string {
			if m.Type != link.TypePaired || data == "" {
				return ""
			}
			return `{"type":"signal","data":` + data + `}`
		}
	}
	for name, answer := range map[string]func(link.Message) string{
		"silence":                 whenPaired(""),
		"nonsense":                whenPaired(`1`),
		"an offer, and no more":   whenPaired(`{"type":"offer","pipe":7,"sdp":"v=0"}`),
		"a pipe, and no hello":    whenPaired(`{"type":"fallback","pipe":7}`),
		"leaving as soon as seen": whenPaired(`{"type":"bye"}`),
	} {
		for _, classroom := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", in a classroom: ", classroom), func(t *testing.T) {
				withSite(t, &site{}, func(s *site) {
					spoiler := netip.MustParseAddr("203.0.113.9")
					for n := range 6 {
						go s.spoil(spoiler, fmt.Sprint("spoiler", n), answer)
					}
					time.Sleep(time.Second)
					var players []*player
					for n := range 4 {
						p := s.newPlayer(n, "")
						if p.think = time.Hour; classroom {
							p.address = spoiler
						}
						p.run()
						players = append(players, p)
					}
					time.Sleep(11 * time.Second)
					for n, p := range players {
						if p.update().Match == "" {
							s.Errorf("player %d has met nobody", n)
						}
					}
					if stats := s.server.Stats(); stats.FailedPairings < 4 {
						s.Errorf("the host sees %+v", stats)
					}
				})
			})
		}
	}
}

func TestAStrangerWhoGoesAtTheFirstReadyCheckIsPassedOver(t *testing.T) {
	withEither(t, func(s *site) {
		ghost, a, b := s.newPlayer(1, ""), s.newPlayer(2, ""), s.newPlayer(3, "")
		ghost.think = time.Hour
		ghost.run()
		a.run()
		first := a.update().Match
		ghost.stepAway()
		b.run()
		time.Sleep(11 * time.Second)
		if match := a.update().Match; first == "" || match == first || match != b.update().Match {
			s.Errorf("matches %.8s, then %.8s and %.8s", first, match, b.update().Match)
		}
	})
}
