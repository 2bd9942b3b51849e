package peer

import (
	"errors"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

func endingCheats() []cheat {
	undecided := func(r *rogue) bool { return !r.decided() }
	seeded := (*rogue).holdsSeed
	falseSeed := func(r *rogue, kind string) wire.Message {
		m := r.parting(kind)
		m.Value = spoiled(m.Value)
		return m
	}
	// crossed has the victim resign, and the rogue act as if it had not heard.
	crossed := func(r *rogue, m wire.Message) {
		r.do(r.seat.Other(), Command{Kind: CommandResign})
		r.post(m)
	}
	return []cheat{
		edit("reveal a false seed", owing(wire.Seed), ledger.FalseSeed, func(_ *rogue, m *wire.Message) { m.Value = spoiled(m.Value) }),
		edit("reveal the opponent's seed", owing(wire.Seed), ledger.FalseSeed, func(r *rogue, m *wire.Message) { m.Value = r.victim.hand.seed[:] }),
		{"stop", anywhere, func(r *rogue) { r.sulk(); r.forfeited() }},
		{"leave", anywhere, func(r *rogue) {
			r.tell(r.seat.Other(), ConnEvent{Kind: OpponentLeft})
			r.sulk()
			r.forfeited()
		}},
		{"stall behind emotes, repeats and new pipes", allOf(owingAny, func(r *rogue) bool { return !r.victimMayChoose() }), func(r *rogue) {
			const pause = 45 * time.Second
			for range r.longestWait() / pause {
				r.dial()
				r.me.sendNote(wire.Emote, "thinking")
				r.me.sendNote(wire.Bye, "")
				if len(r.mine()) > 0 {
					r.me.send(r.mine()[len(r.mine())-1].Frame)
				}
				r.exchange()
				r.wait(pause, r.seat.Other())
			}
			r.forfeited()
		}},
		{"accuse an honest opponent", anywhere, func(r *rogue) { r.caught(r.parting(wire.Accuse), ledger.FalseAccusation) }},
		{"accuse with a false seed", seeded, func(r *rogue) { r.caught(falseSeed(r, wire.Accuse), ledger.FalseSeed) }},
		{"accuse without the seed", seeded, func(r *rogue) { r.caught(r.blank(wire.Accuse), ledger.Malformed) }},
		{"resign without the seed", seeded, func(r *rogue) { r.caught(r.blank(wire.Resign), ledger.Malformed) }},
		{"resign with a false seed", seeded, func(r *rogue) {
			r.post(falseSeed(r, wire.Resign))
			r.convicted(r.seat, ledger.FalseSeed)
		}},
		{"resign once the match is decided", (*rogue).decided, func(r *rogue) {
			want := r.view().State
			_ = want.Answer(game.Answer{}, nil) // the audit, unless that is over too
			r.post(r.parting(wire.Resign))
			if result, report := r.result(r.seat.Other()); report.Verdict != Valid || result.StateHash != hashOf(want).String() {
				r.t.Fatalf("result %+v\nreport %+v", result.Outcome, report)
			}
		}},
		{"resign as if the last answer had not come", func(r *rogue) bool { return r.unacknowledged() && !r.decided() }, func(r *rogue) {
			r.post(r.backdated(r.parting(wire.Resign), r.lastAcked()))
			r.lostFairly(ReasonResigned)
		}},
		{"close with a false seed", allOf(seeded, undecided), func(r *rogue) {
			r.victimDoes(Command{Kind: CommandResign})
			r.post(falseSeed(r, wire.Close))
			r.convicted(r.seat, ledger.FalseSeed)
		}},
		{"close without the seed", allOf(seeded, undecided), func(r *rogue) {
			r.victimDoes(Command{Kind: CommandResign})
			r.caught(r.blank(wire.Close), ledger.Malformed)
		}},
		{"close before the resignation has come", undecided, func(r *rogue) {
			crossed(r, r.parting(wire.Close))
			r.convicted(r.seat, ledger.OutOfTurn)
		}},
		{"accuse across a resignation", undecided, func(r *rogue) {
			crossed(r, r.parting(wire.Accuse))
			r.convicted(r.seat, ledger.FalseAccusation)
		}},
		{"play on after the opponent resigned", allOf(owingAny, undecided), func(r *rogue) {
			m := r.honest()
			r.victimDoes(Command{Kind: CommandResign})
			m.Ack = r.view().Next(r.seat).Ack
			r.caught(m, ledger.OutOfTurn)
		}},
		{"resign across a resignation", undecided, func(r *rogue) {
			crossed(r, r.parting(wire.Resign))
			r.behave()
			if result, report := r.result(r.seat.Other()); report.Verdict != Valid || result.Winner != 1 || report.Winner != 1 {
				r.t.Fatalf("seat 0's does not count: %+v", report)
			}
		}},
		{"resign twice across a resignation", allOf(undecided, func(r *rogue) bool { return r.seat == 1 }), func(r *rogue) {
			m := r.parting(wire.Resign)
			crossed(r, m)
			again := r.parting(wire.Resign)
			again.Ack = m.Ack
			r.caught(again, ledger.OutOfTurn)
		}},
	}
}

// A cheat must not be able to lure the honest side into a message that would convict it.
func TestCheatsCannotDrawOutAFaultyMessage(t *testing.T) {
	t.Parallel()
	for name, lure := range map[string]func(r *rogue){
		"after the deciding card": func(r *rogue) { r.advanceUntil(r.decided) },
		"after a result":          func(r *rogue) { r.sulk() },
		"a second time":           func(r *rogue) { r.victimDoes(Command{Kind: CommandResign}) },
	} {
		r := newRogue(t, 1, oneSet, 0)
		if lure(r); r.try(1, Command{Kind: CommandResign}) == nil {
			t.Errorf("it resigns %s", name)
		}
	}

	// It has lost a message, which the rogue keeps out of its proof and sends later.
	r := newRogue(t, 1, oneSet, 0)
	stored := len(r.victim.saved.Record)
	r.victimChooses()
	r.victim.saved.Record = r.victim.saved.Record[:stored]
	r.restart(1)
	r.greetWith(func(frames [][]byte) [][]byte { return append(frames[:2], r.proofOf(nil), r.theirs()[0].Frame) })
	if !errors.Is(r.victim.last.Err, errAmnesia) {
		t.Errorf("it goes on: %v", r.victim.last.Err)
	}
}
