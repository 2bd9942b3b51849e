package peer

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer/internal/deck"
	"github.com/logic-highlow/highlow/peer/internal/digest"
	"github.com/logic-highlow/highlow/peer/internal/wire"
)

// convicted checks that the honest seat won, and that its record proves why.
func (d *duel) convicted(cheater game.Seat, rule string) {
	d.t.Helper()
	result, report := d.result(cheater.Other())
	if result.Reason != ReasonCheat || result.Winner != cheater.Other() || report.Verdict != Cheat {
		d.t.Fatalf("result %+v\nreport %+v", result.Outcome, report)
	}
	if v := report.Violation; v.Seat != cheater || v.Rule != rule || *v != *result.Violation {
		d.t.Fatalf("the record says %v and the result %v, want seat %d and %s", v, result.Violation, cheater, rule)
	}
}

func TestForgedMessagesConvictTheirSigner(t *testing.T) {
	t.Parallel()
	// A valid point that is no multiple of any card.
	stranger := deck.New().Hand(0, digest.Hash{9}).Pass([]int{0})
	for _, c := range []struct {
		name, kind, rule string
		forge            func(m *wire.Message)
	}{
		{"reveal another nonce", wire.Reveal, ruleFalseReveal, func(m *wire.Message) { m.Value = make([]byte, 32) }},
		{"reveal another action", wire.Reveal, ruleFalseReveal, func(m *wire.Message) { m.Action = "high" }},
		{"name another state", wire.Commit, ruleWrongState, func(m *wire.Message) { m.State[0]++ }},
		{"send the wrong kind", wire.Commit, ruleOutOfTurn, func(m *wire.Message) { m.Kind = wire.Seed }},
		{"smuggle a field", wire.Commit, ruleMalformed, func(m *wire.Message) { m.Cards = []byte{1} }},
		{"use an item not held", wire.Act, ruleIllegalAction, func(m *wire.Message) { m.Action = "use swap up" }},
		{"repeat a card", wire.Pass, deck.BadPass, func(m *wire.Message) { copy(m.Points, m.Points[32:64]) }},
		{"drop a card", wire.Pass, deck.BadPass, func(m *wire.Message) { m.Points = m.Points[32:] }},
		{"pass the identity", wire.Pass, deck.BadPass, func(m *wire.Message) { clear(m.Points[:32]) }},
		{"share a stranger", wire.Open, deck.BadShare, func(m *wire.Message) { copy(m.Points, stranger) }},
		{"name no card", wire.Open, deck.FalseCard, func(m *wire.Message) { m.Cards[0] = 11 }},
		{"name another card", wire.Open, deck.FalseCard, func(m *wire.Message) { m.Cards[0] = m.Cards[0]%10 + 1 }},
		{"reveal a false seed", wire.Seed, ruleFalseSeed, func(m *wire.Message) { m.Value[0]++ }},
	} {
		for cheater := range game.Seat(2) {
			t.Run(fmt.Sprintf("%s/seat %d", c.name, cheater), func(t *testing.T) {
				d := startDuel(t, 1, oneSet)
				if !d.playUntil(func() bool { m, _ := d.queued(cheater); return m.Kind == c.kind }) {
					t.Fatalf("seat %d never sent a %s", cheater, c.kind)
				}
				d.sides[cheater].outbox[0] = bytes.Clone(d.sides[cheater].outbox[0])
				m, _ := d.queued(cheater)
				c.forge(&m)
				d.inject(cheater.Other(), d.sign(cheater, m))
				d.convicted(cheater, c.rule)
			})
		}
	}
}

func TestTwoMessagesWithOneNumber(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, oneSet)
	cheater := d.chooser()
	d.do(cheater, Command{Kind: CommandAct, Action: game.Action{Kind: game.High}})
	m, _ := d.queued(cheater)
	d.deliver(cheater)
	m.Action = "low"
	d.inject(cheater.Other(), d.sign(cheater, m))
	d.convicted(cheater, ruleEquivocation)
}

func TestFalseAccusationForfeits(t *testing.T) {
	t.Parallel()
	for cheater := range game.Seat(2) {
		d := startDuel(t, 1, oneSet)
		d.chooser()
		s := d.sides[cheater]
		s.say(wire.Message{Kind: wire.Accuse, Value: s.unrevealedSeed()})
		d.flush(cheater)
		d.deliver(cheater)
		d.convicted(cheater, ruleFalseAccusation)
	}
}

func TestStackedDeckFailsItsAudit(t *testing.T) {
	t.Parallel()
	for cheater := range game.Seat(2) {
		d := startDuel(t, 1, oneSet)
		s := d.sides[cheater]
		// It shuffles with one seed and commits to another, so every card opens well.
		first := &dealing{Deck: deck.New(), hidden: 1<<game.NumCards - 1}
		s.ledger.dealing = first
		s.hand = hand{first.Hand(int(cheater), digest.Hash{1}), first, digest.Hash{2}}
		d.playOut()
		d.convicted(cheater, deck.BadPass)
	}
}
