package ledger

import (
	"bytes"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/deck"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
)

// holdsSeed reports whether seat has committed to a seed that it has not revealed.
func (l *Ledger) holdsSeed(seat game.Seat) bool {
	return l.dealing != nil && l.dealing.commits[seat] != nil && l.dealing.seeds[seat] == nil
}

func (l *Ledger) keepSeed(m *Message) {
	if l.holdsSeed(m.seat()) {
		l.dealing.seeds[m.Seat] = m
	}
}

// audit checks the open deck, if any, against the seeds revealed so far.
func (l *Ledger) audit() *Violation {
	d := l.dealing
	if d == nil {
		return nil
	}
	var seeds [2]*digest.Hash
	var falseSeed *Violation
	for seat, m := range d.seeds {
		switch commit := d.commits[seat]; {
		case m == nil:
		case bytes.Equal(commit.Value, Commitment(l.match, seat, commit.Number, m.Value, "")):
			seeds[seat] = (*digest.Hash)(m.Value)
		case falseSeed == nil:
			falseSeed = m.breaks(FalseSeed, "it is not the seed that was committed")
		}
	}
	var fault *deck.Fault
	if d.layouts, fault = d.Audit(seeds, int(l.trusted)); fault != nil {
		return violationOf(fault) // it came before either seed
	}
	return falseSeed
}

// cards returns the cards as that many shuffles left them, if an audit told.
func (d *dealing) cards(shuffles int) game.Layout {
	if d == nil || shuffles == 0 || shuffles > len(d.layouts) {
		return game.Layout{}
	}
	return Layout(d.layouts[shuffles-1])
}

// Layout returns a deck's cards as the rules have them.
func Layout(cards deck.Layout) (layout game.Layout) {
	for slot, card := range cards {
		layout[slot] = game.Card(card)
	}
	return layout
}

// takeAccusation audits the accuser, and then repeats its checks.
func (l *Ledger) takeAccusation(m *Message) *Violation {
	if l.holdsSeed(m.seat()) {
		l.keepSeed(m)
		if v := l.audit(); v != nil {
			return v
		}
		if fault := l.dealing.Hand(m.Seat, digest.Hash(m.Value)).Read(); fault != nil {
			return violationOf(fault)
		}
	}
	return m.breaks(FalseAccusation, "all that the accuser was sent holds")
}

// takeResignation leaves the stages running: messages that cross a resignation
// are still judged and audited, though they no longer count.
func (l *Ledger) takeResignation(m *Message) *Violation {
	l.resigned[m.Seat] = true
	seen := l.momentsOf(m)
	if _, decided := seen[len(seen)-1].decided(); decided {
		// Too late to change the result; it only carries the seed.
		if !l.holdsSeed(m.seat()) {
			return nil
		}
		l.stage.got[m.Seat] = m
		return l.takeSeed(m)
	}
	l.keepSeed(m)
	if l.resignation == nil || m.Seat == 0 {
		l.resignation = m
	}
	return nil
}

func (l *Ledger) takeClose(m *Message) *Violation {
	l.keepSeed(m)
	l.closed = true
	return l.audit()
}
