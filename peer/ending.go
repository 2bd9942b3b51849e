package peer

import (
	"bytes"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/deck"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
)

// holdsSeed reports whether seat has committed to a seed that it has not revealed.
func (l *ledger) holdsSeed(seat game.Seat) bool {
	return l.dealing != nil && l.dealing.commits[seat] != nil && l.dealing.seeds[seat] == nil
}

func (l *ledger) keepSeed(m *message) {
	if l.holdsSeed(m.seat()) {
		l.dealing.seeds[m.Seat] = m
	}
}

// audit checks the open deck, if any, against the seeds revealed so far.
func (l *ledger) audit() *Violation {
	d := l.dealing
	if d == nil {
		return nil
	}
	var seeds [2]*digest.Hash
	var falseSeed *Violation
	for seat, m := range d.seeds {
		switch commit := d.commits[seat]; {
		case m == nil:
		case bytes.Equal(commit.Value, l.commitment(seat, commit.Number, m.Value, "")):
			seeds[seat] = (*digest.Hash)(m.Value)
		case falseSeed == nil:
			falseSeed = m.breaks(ruleFalseSeed, "it is not the seed that was committed")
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
	return layoutOf(d.layouts[shuffles-1])
}

func layoutOf(cards deck.Layout) (layout game.Layout) {
	for slot, card := range cards {
		layout[slot] = game.Card(card)
	}
	return layout
}

// takeAccusation audits the accuser, and then repeats its checks.
func (l *ledger) takeAccusation(m *message) *Violation {
	if l.holdsSeed(m.seat()) {
		l.keepSeed(m)
		if v := l.audit(); v != nil {
			return v
		}
		if fault := l.dealing.Hand(m.Seat, digest.Hash(m.Value)).Read(); fault != nil {
			return violationOf(fault)
		}
	}
	return m.breaks(ruleFalseAccusation, "all that the accuser was sent holds")
}

// takeResignation leaves the stages running: messages that cross a resignation
// are still judged and audited, though they no longer count.
func (l *ledger) takeResignation(m *message) *Violation {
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

func (l *ledger) takeClose(m *message) *Violation {
	l.keepSeed(m)
	l.closed = true
	return l.audit()
}

// decided returns the match's last moment, if no card or choice stands between
// it and m.
func (m *moment) decided() (*moment, bool) {
	if m.state.Phase() != game.PhaseAudit {
		return m, m.state.Phase() == game.PhaseOver
	}
	last := m.successor()
	if err := last.state.Answer(game.Answer{}, &last.events); err != nil {
		panic("peer: the rules refused an audit: " + err.Error())
	}
	last.hash = hashState(&last.state)
	return last, last.state.Phase() == game.PhaseOver
}

// resignedBy returns the moment after seat resigns at m.
func (m *moment) resignedBy(seat game.Seat) *moment {
	last := m.successor()
	if err := last.state.Resign(seat, &last.events); err != nil {
		panic("peer: the rules refused a resignation: " + err.Error())
	}
	last.hash = hashState(&last.state)
	return last
}

func (m *moment) successor() *moment {
	next := *m
	next.events, next.actions = nil, [2]game.Action{}
	return &next
}

// finished reports whether no message is owed any more.
func (l *ledger) finished() bool { return l.owed(0) == "" && l.owed(1) == "" }

// course returns the moments that count, and the reason that the messages so far
// give the match. After a resignation the winner may still owe its close.
func (l *ledger) course() ([]*moment, Reason) {
	if l.violation != nil {
		return l.moments, ReasonCheat
	}
	if r := l.resignation; r != nil {
		seen := l.momentsOf(r)
		return append(seen, seen[len(seen)-1].resignedBy(r.seat())), ReasonResigned
	}
	switch last, decided := l.now().decided(); {
	case last == l.now() && decided:
		return l.moments, ReasonPlayed
	case decided && l.dealing.seeds[last.state.Winner()] != nil:
		// The loser's seed is not needed, so that a loser cannot void a result.
		return append(l.moments[:len(l.moments):len(l.moments)], last), ReasonPlayed
	}
	return l.moments, ReasonUnfinished
}

func (l *ledger) outcome() Outcome {
	moments, reason := l.course()
	last := moments[len(moments)-1]
	o := Outcome{
		Match:    l.match.String(),
		Players:  [2]Identity{l.hellos[0].identity(), l.hellos[1].identity()},
		Settings: l.hellos[0].settings,
		Winner:   last.state.Winner(), Reason: reason, Sets: last.state.Sets(), Stages: last.state.Stages(),
		StateHash: last.hash.String(), Violation: l.violation,
	}
	if l.violation != nil {
		o.Winner = l.violation.Seat.Other()
	}
	for _, m := range moments {
		for _, action := range m.actions {
			if action.Kind != 0 && action.Kind != game.Ready {
				o.Moves++
			}
		}
	}
	return o
}
