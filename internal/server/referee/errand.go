package referee

import (
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/record"
)

// leftAlone is how long a seat must stay on, for its opponent to be the one who left. Two
// sockets that go at once have gone with their node.
const leftAlone = time.Second

// An Errand is something that a [Pair] needs of its club: to keep a ruling if the case
// has one, to blame a leaver if there is one, and otherwise to look.
type Errand struct {
	Case
	Leaver ed25519.PublicKey

	match *match
}

// filing is how far a match has come with the club.
type filing struct {
	looking bool      // nothing is judged or said until that is done
	looked  bool      // and the club answered
	unkept  []byte    // the record of a ruling that is yet to be kept
	filedAt time.Time // when that became so
	club    json.RawMessage
	names   *[2]string

	blamed   game.Seat // for running out of time, or game.Nobody
	disowned bool

	weighed bool // whether anybody is to be blamed
	leaver  ed25519.PublicKey
}

// withheld reports whether the seats must wait for the ruling, which is not yet durable.
func (m *match) withheld() bool { return m.pairing.Rated && m.unkept != nil }

// Errand returns the next thing to ask of the club, or nil. Give the answer to
// [Pair.Report] before asking for another.
func (p *Pair) Errand() *Errand {
	for _, m := range p.matches() {
		e := &Errand{Case: Case{Pairing: m.pairing, Match: m.id, Hellos: m.hellos}, match: m}
		switch {
		case m.looking:
		case m.unkept != nil && !p.custody.ClubDown:
			e.Ruling, e.Record, e.Late, e.Disowned = m.ruling, m.unkept, m.blamed, m.disowned
		case m.leaver != nil:
			e.Leaver, m.leaver = m.leaver, nil
		default:
			continue
		}
		return e
	}
	return nil
}

// Report takes the club's answer to an errand.
func (p *Pair) Report(e *Errand, entry Entry, err error, now time.Time) {
	p.advanceTo(now)
	switch m := e.match; {
	case e.Leaver != nil:
	case e.Ruling == nil:
		m.looking, m.looked = false, err == nil
		m.adopt(entry)
	case err == nil && e.Ruling == m.ruling:
		m.unkept = nil
		m.adopt(entry)
	}
	p.settle()
}

// adopt takes the club's word, and any ruling that an earlier referee left with it.
func (m *match) adopt(entry Entry) {
	if entry.Club != nil {
		m.club, m.names = entry.Club, &entry.Names
	}
	if entry.Ruling == "" || m.ruling != nil && entry.Ruling == m.ruling.Line {
		return
	}
	m.open()
	if given, err := m.pairing.ReadRuling(entry.Ruling, m.ledger); err == nil {
		m.ruling = given
	}
	if frames, err := record.Split(entry.Record); err == nil && len(frames) > hellos {
		_ = m.add(frames[hellos:], map[int]bool{}) // a seat can do without, as after a restart
	}
}

func (p *Pair) file(m *match) {
	if p.custody.Club {
		m.unkept, m.filedAt = bytes.Clone(m.ledger.Record()), p.now
		m.blamed, m.disowned = p.whoWasLate(m)
	}
}

// whoWasLate blames a seat only for a match that it has owned, as anybody can copy a hello.
// One that has set two hellos of its own beside its opponent's has owned both.
func (p *Pair) whoWasLate(m *match) (_ game.Seat, disowned bool) {
	if m.late == game.Nobody {
		return game.Nobody, false
	}
	named, waiter := p.seats[m.late].match, m.late.Other()
	if named == m || len(m.ledger.View().Chains[m.late]) > 0 || named != nil && bytes.Equal(named.hellos[waiter].Frame.Body, m.hellos[waiter].Frame.Body) {
		return m.late, false
	}
	return game.Nobody, named != nil
}

// weighLeaving blames whoever has walked out of a rated match before it began. A seat
// that was ready is not blamed for tiring of one that was not.
func (p *Pair) weighLeaving(m *match, deserted bool) {
	if !m.pairing.Rated || m.weighed || m.ruling == nil && !deserted {
		return
	}
	view, leaver := m.ledger.View(), game.Nobody
	switch gap := p.seats[1].leftAt.Sub(p.seats[0].leftAt); {
	case view.Resigned != game.Nobody:
		leaver = view.Resigned
	case m.ruling != nil:
		leaver = m.late
	case gap >= leftAlone:
		leaver = 0
	case gap <= -leftAlone:
		leaver = 1
	}
	if leaver != game.Nobody && !view.Committed(leaver) && p.seats[leaver].match == m {
		m.weighed, m.leaver = true, m.hellos[leaver].Key[:]
	}
}
