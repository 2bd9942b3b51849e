package peer

import (
	"bytes"
	"slices"

	"github.com/logic-highlow/highlow/internal/protocol/deck"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

func (r *rogue) lastAcked() int {
	if len(r.mine()) == 0 {
		return 0
	}
	return r.mine()[len(r.mine())-1].Acked
}

func (r *rogue) unacknowledged() bool { return r.lastAcked() < len(r.theirs()) }

// backdated makes m name a history with only that many of the opponent's
// messages, and the state which that history gives.
func (r *rogue) backdated(m wire.Message, acked int) wire.Message {
	v := r.view()
	v.Chains[r.seat.Other()] = r.theirs()[:acked]
	for v.Moments[len(v.Moments)-1].After[r.seat.Other()] > acked {
		v.Moments = v.Moments[:len(v.Moments)-1]
	}
	m.Ack, m.State = v.Next(r.seat).Ack, v.Next(r.seat).State
	return m
}

func historyCheats() []cheat {
	spoke := func(r *rogue) bool { return len(r.mine()) > 0 }
	unknown := func(name string, change func(m *wire.Message)) cheat {
		return cheat{name, anywhere, func(r *rogue) {
			m := r.parting(wire.Resign)
			change(&m)
			r.shruggedFrame(r.sign(r.seat, m))
		}}
	}
	return []cheat{
		{"take back the last message", spoke, func(r *rogue) {
			m := r.mine()[len(r.mine())-1].Message
			m.Action = "low " + m.Action
			r.caught(m, ledger.Equivocation)
		}},
		{"come back with another history", spoke, func(r *rogue) {
			m := r.mine()[r.rng.IntN(len(r.mine()))].Message
			m.Kind = wire.Resign
			r.dial()
			r.caught(m, ledger.Equivocation)
		}},
		{"come back with a shorter history", anywhere, func(r *rogue) {
			had, from := r.theirs(), len(r.heard)
			r.greetWith(func(frames [][]byte) [][]byte { return append(frames[:2], r.proofOf(nil)) })
			r.me.out.Frames = nil
			r.exchange()
			if !slices.EqualFunc(r.heard[from+3:], had, func(frame []byte, m *ledger.Message) bool { return bytes.Equal(frame, m.Frame) }) {
				r.t.Fatal("the honest side did not send the very same messages again")
			}
			r.playsOn()
		}},
		{"take back an acknowledgement", func(r *rogue) bool { return r.lastAcked() > 0 }, func(r *rogue) {
			r.caught(r.backdated(r.parting(wire.Resign), r.lastAcked()-1), ledger.OutOfTurn)
		}},
		{"answer before the question", func(r *rogue) bool {
			asked := len(r.theirs())
			if r.theyAnswered() {
				asked--
			}
			return owingAny(r) && r.lastAcked() < asked
		}, func(r *rogue) { r.caught(r.backdated(r.honest(), r.lastAcked()), ledger.OutOfTurn) }},
		{"replay every earlier message of both seats", anywhere, func(r *rogue) {
			for _, m := range slices.Concat(r.mine(), r.theirs()) {
				r.inject(r.seat.Other(), m.Frame)
			}
			r.playsOn()
		}},
		{"sign an earlier deck's seed again", allOf(owing(wire.Seed), func(r *rogue) bool { return r.earlier(wire.Seed) != nil }), func(r *rogue) {
			m := r.honest()
			m.Value = r.earlier(wire.Seed).Value
			r.caught(m, ledger.FalseSeed)
		}},
		{"sign an earlier deck's share again", allOf(owing(wire.Open), func(r *rogue) bool { return r.earlier(wire.Seed) != nil && r.earlier(wire.Open) != nil }), func(r *rogue) {
			m := r.honest()
			copy(m.Points, r.earlier(wire.Open).Points[:32])
			r.caught(m, deck.BadShare)
		}},
		{"replay a message of another match", owingAny, func(r *rogue) {
			m := r.parting(wire.Resign)
			r.shruggedFrame(wire.Sign(&m, r.me.key, digest.Hash{1}).Bytes())
		}},
		unknown("skip a number", func(m *wire.Message) { m.Number++ }),
		unknown("use a negative number", func(m *wire.Message) { m.Number = -1 }),
		unknown("name an unknown previous message", func(m *wire.Message) { m.Prev[0]++ }),
		unknown("acknowledge an unknown message", func(m *wire.Message) { m.Ack[0]++ }),
		unknown("resign for the opponent", func(m *wire.Message) { m.Seat = 1 - m.Seat }),
		unknown("speak from a third seat", func(m *wire.Message) { m.Seat = 2 }),
	}
}

// earlier returns the rogue's first message of a kind.
func (r *rogue) earlier(kind string) *ledger.Message {
	if i := slices.IndexFunc(r.mine(), func(m *ledger.Message) bool { return m.Kind == kind }); i >= 0 {
		return r.mine()[i]
	}
	return nil
}
