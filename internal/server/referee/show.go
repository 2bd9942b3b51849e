package referee

import (
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/record"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
)

// A Show is what anybody may know of a match that can be watched, at one moment.
type Show struct {
	Pairing *ruling.Pairing
	Rematch int
	Match   string
	Frames  [][]byte // that both seats have
	Names   *[2]string
	Bots    [2]bool
	Away    [2]bool
	Ruling  string // its line, once the seats may be told
	Next    string // the rematch, once both seats have gone on to one
}

// Shows returns those of the pair's matches.
func (p *Pair) Shows() (shows []Show) {
	for _, m := range p.matches() {
		if !m.pairing.Watchable() {
			continue
		}
		s := Show{Pairing: m.pairing, Rematch: m.rematch, Match: m.id, Frames: m.frames()[:min(m.held[0], m.held[1])], Names: m.names}
		for who := range game.Seat(2) {
			s.Bots[who], s.Away[who] = m.hellos[who].Bot, m.ruling == nil && !p.isHere(who, m)
		}
		if m.ruling != nil && !m.withheld() {
			s.Ruling = m.ruling.Line
		}
		shows = append(shows, s)
	}
	return shows
}

func (m *match) frames() [][]byte {
	if m.ledger != nil {
		return m.ledger.Frames()
	}
	frames, _ := record.Split(m.record) // we wrote it
	return frames
}

// noteHeld counts the frames that a seat is known to have. Spectators are given no others,
// or a seat could learn from one what its opponent has told only the referee.
func (p *Pair) noteHeld(who game.Seat, m *match) {
	if m.ledger == nil || !m.pairing.Watchable() {
		return
	}
	s, own := &p.seats[who], m.ledger.View().Chains[who]
	named := s.match == m
	if !named && len(own) == 0 {
		return
	}
	holds := func(place int, message *ledger.Message) bool {
		signed := game.Seat(message.Seat) == who || len(own) > 0 && message.Number < own[len(own)-1].Acked
		// A seat does not send back what it was handed, and after the end it signs nothing.
		return signed || named && (s.has[place] || m.ruling != nil && place < s.synced)
	}
	held := &m.held[who]
	for *held = max(*held, hellos); *held-hellos < len(m.messages) && holds(*held, m.messages[*held-hellos]); {
		*held++
	}
}
