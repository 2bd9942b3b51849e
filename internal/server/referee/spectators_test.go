package referee

import (
	"bytes"
	"encoding/json"
	"net/netip"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorilla/websocket"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/protocol/record"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/peer"
)

// A spectator gathers what it is sent, and checks nothing.
type spectator struct {
	*site
	heard   chan link.Message
	frames  [][]byte
	last    ruling.ToSpectator
	pairing string
	refused link.Code
}

func open(a, _ *player) { a.search.Spectators = true }

func (s *site) watch(match string) *spectator {
	conn, err := s.dial(netip.MustParseAddr("198.51.100.9"))
	if err != nil {
		s.Fatal(err)
	}
	s.Cleanup(func() { _ = conn.Close() })
	w := &spectator{site: s, heard: make(chan link.Message, 4096)}
	go func() {
		for _, text, err := conn.ReadMessage(); err == nil; _, text, err = conn.ReadMessage() {
			m, _ := link.Decode(text)
			w.heard <- m
		}
	}()
	_ = conn.WriteMessage(websocket.TextMessage, link.Message{Type: link.TypeWatch, Match: match}.Encode())
	return w
}

func (w *spectator) wait(span time.Duration) *spectator {
	time.Sleep(span)
	for synctest.Wait(); len(w.heard) > 0; {
		m := <-w.heard
		if m.Type == link.TypeError {
			w.refused = m.Code
			continue
		}
		decoder := json.NewDecoder(bytes.NewReader(m.Data))
		decoder.DisallowUnknownFields()
		if w.last = (ruling.ToSpectator{}); m.Type != link.TypeService || decoder.Decode(&w.last) != nil {
			w.Fatalf("a spectator was sent %s", m.Encode())
		}
		w.frames, w.pairing = append(w.frames, w.last.Frames...), max(w.pairing, w.last.Pairing)
	}
	return w
}

// held returns the frames that a player has stored.
func (p *player) held() [][]byte {
	frames, _ := record.Split(p.written.Load().Record)
	return frames
}

func lacking(frames, from [][]byte) [][]byte {
	return slices.DeleteFunc(slices.Clone(frames), func(f []byte) bool {
		return slices.ContainsFunc(from, func(g []byte) bool { return bytes.Equal(f, g) })
	})
}

// follow checks at every moment that both players had all that the spectator has.
func (w *spectator) follow(span time.Duration, players ...*player) {
	w.Helper()
	for checked, until := 0, time.Now().Add(span); time.Now().Before(until); checked = len(w.frames) {
		w.wait(showGap / 4)
		for _, p := range players {
			if n := len(lacking(w.frames[checked:], p.held())); n > 0 {
				w.Fatalf("the spectator has %d frames that a player has not", n)
			}
		}
	}
}

func TestASpectatorIsSentNothingThatBothPlayersDidNotHave(t *testing.T) {
	withSite(t, &site{}, func(s *site) {
		a, b := s.begin(open)
		signed, w := a.written.Load().Pairing.Signed, s.watch(a.update().Match)
		w.follow(2*time.Second, a, b)

		// Whoever is to move now signs what reaches only the referee.
		mover, absent := a, b
		if len(a.update().View.Legal) == 0 {
			mover, absent = b, a
		}
		absent.stepAway()
		w.follow(20*time.Second, a, b)
		if len(lacking(mover.held(), absent.held())) == 0 || !w.last.Away[absent.written.Load().Pairing.Seat] {
			s.Fatalf("the players have the same frames, or the spectator has only %+v", w.last)
		}
		absent.run()
		w.follow(2*time.Minute, a, b)

		r, _ := a.result(time.Now())
		if missed := lacking(a.held(), w.frames); len(missed) > 0 || len(w.frames) != len(a.held()) || w.pairing != signed || w.last.Ruling != ruling.LineIn(r.Ruling) {
			s.Errorf("it missed %d frames, and ended with %+v", len(missed), w.last)
		}
		if late := s.watch(r.Match).wait(0); len(late.frames) != len(w.frames) || late.last.Ruling != w.last.Ruling {
			s.Errorf("a latecomer has %d frames of %d", len(late.frames), len(w.frames))
		}
	})
}

func TestAForfeitShowsNothingThatTheLoserNeverHad(t *testing.T) {
	withSite(t, &site{}, func(s *site) {
		stays, goes := s.begin(open)
		if len(stays.update().View.Legal) == 0 {
			stays, goes = goes, stays
		}
		w := s.watch(stays.update().Match)
		goes.stepAway()
		if w.follow(mostWait+time.Second, stays, goes); w.last.Ruling == "" || len(w.frames) >= len(stays.held()) {
			s.Errorf("%d frames of %d, and %+v", len(w.frames), len(stays.held()), w.last)
		}
	})
}

func TestOnlyTheOpenerLetsSpectatorsIn(t *testing.T) {
	withSite(t, &site{}, func(s *site) {
		a, b := s.begin(func(_, guest *player) { guest.search.Spectators = true })
		pairing, _ := ruling.ReadPairing(a.written.Load().Pairing.Signed)
		b.stepAway() // so that the referee has the match
		time.Sleep(10 * time.Second)
		for _, name := range []string{a.update().Match, pairing.ID} {
			if w := s.watch(name).wait(5 * time.Second); w.refused != link.CodeNoMatch || w.frames != nil || w.last.Next != "" || a.update().Watchable {
				s.Errorf("%+v", w)
			}
		}
	})
}

func TestAGuestIsToldOfSpectatorsBeforeItIsReady(t *testing.T) {
	withSite(t, &site{}, func(s *site) {
		a, guest := s.newPlayer(1, "ROOM"), s.newPlayer(2, "ROOM")
		open(a, guest)
		a.run()
		guest.run()
		if u := guest.update(); !u.Watchable || u.View.Phase != game.PhaseReady || u.View.Sealed[u.View.Seat] {
			s.Errorf("%+v", u)
		}
	})
}

func TestALinkLeadsOnToTheRematch(t *testing.T) {
	withSite(t, &site{}, func(s *site) {
		a, b := s.begin(open, func(a, b *player) { a.rematches, b.rematches = true, true })
		first, pairing := a.update().Match, a.written.Load().Pairing.Signed
		w := s.watch(first)
		for a.update().Result == nil {
			time.Sleep(time.Second)
		}
		a.client.Do(peer.Command{Kind: peer.CommandRematch})
		b.client.Do(peer.Command{Kind: peer.CommandRematch})
		w.wait(time.Second)
		second := a.update().Match
		read, _ := ruling.ReadPairing(pairing)
		for _, w := range []*spectator{w, s.watch(first).wait(0), s.watch(read.ID).wait(0)} {
			if second == first || w.last.Next != second {
				s.Errorf("it is led to %q", w.last.Next)
			}
		}
		if s.watch(second).wait(0).frames == nil {
			s.Error("the rematch cannot be watched")
		}
	})
}
