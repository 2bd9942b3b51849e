package peer

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// A forger has one seat's key and all that the other ever signed, and edits a
// record to its liking.
type forger struct {
	*rogue
	rng      *rand.Rand
	hellos   [][]byte
	messages []*ledger.Message // as the honest side recorded them
	foreign  [][]byte          // of another match between the same keys
	earned   bool              // the honest side lost, or resigned
}

// newForger plays a match to one of its endings, with messages crossing.
func newForger(t *testing.T, seed uint64) *forger {
	seat := game.Seat(seed % 2)
	r := newRogue(t, seed, Settings{Settings: cheatSettings[int(seed/2)%len(cheatSettings)]}, seat)
	f := &forger{rogue: r, rng: rand.New(rand.NewPCG(seed, 1))}
	for range 4 {
		r.advance()
	}
	f.foreign = framesOf(t, r.victim.saved.Record)
	r.rematch()
	r.dial()

	for range f.rng.IntN(90) {
		r.advance()
	}
	switch ending := f.rng.IntN(5); {
	case r.victim.result != nil || r.decided():
	case ending == 0:
		r.post(r.parting(wire.Resign))
	case ending == 1 && r.advanceUntil(func() bool { return sharing(r) }):
		m, _ := r.shared()
		copy(m.Points, strangerPoint())
		r.post(m)
	case ending == 2 || ending == 3:
		crossing := r.parting(wire.Resign)
		if ending == 3 && owingAny(r) {
			crossing = r.honest()
		}
		r.do(seat.Other(), Command{Kind: CommandResign})
		f.earned = true
		r.post(crossing)
	}
	r.behave()
	f.earned = f.earned || r.victim.Result().Winner == seat

	f.hellos, f.messages = framesOf(t, r.victim.saved.Record)[:2], messagesOf(t, r.victim.saved.Record)
	return f
}

// rewrite keeps the honest side's first messages and those of its own that they
// acknowledge, which it cannot replace. It tells them in any order that could
// have been, and adds what it likes in any place that it could.
func (f *forger) rewrite() [][]byte {
	kept := f.messages[:max(len(f.messages)-int(f.rng.ExpFloat64()*4), 0)]
	var queues [2][]*ledger.Message
	for _, m := range kept {
		queues[m.Seat] = append(queues[m.Seat], m)
	}
	acked := 0
	if theirs := queues[f.seat.Other()]; len(theirs) > 0 {
		acked = theirs[len(theirs)-1].Acked
	}
	queues[f.seat] = queues[f.seat][:acked+f.rng.IntN(len(queues[f.seat])-acked+1)]

	// Its own ledger follows, so that what it makes up is as plausible as can be.
	l, err := ledger.New(f.victim.ledger.View().Hellos, f.seat)
	if err != nil {
		f.t.Fatal(err)
	}
	f.me.ledger, f.me.hand = l, hand{}
	frames := slices.Clone(f.hellos)
	for inventions := f.rng.IntN(4); len(queues[0])+len(queues[1])+inventions > 0; {
		var m *ledger.Message
		switch seat := game.Seat(f.rng.IntN(2)); {
		case len(queues[seat]) > 0 && (l.Outcome().Violation != nil || queues[seat][0].Acked <= len(l.View().Chains[seat.Other()])):
			m, queues[seat] = queues[seat][0], queues[seat][1:]
		case len(queues[seat]) == 0 && seat == f.seat && inventions > 0:
			inventions--
			m = f.invent()
		default:
			continue
		}
		frames = append(frames, m.Frame)
		_ = l.Add(new(*m))
	}
	return frames
}

func (f *forger) invent() *ledger.Message {
	m := f.parting([]string{wire.Resign, wire.Resign, wire.Accuse, wire.Close, wire.Seed}[f.rng.IntN(5)])
	if owes := f.owes(); owes != "" && owes != wire.Reveal && f.rng.IntN(2) == 0 {
		m = f.honest()
	}
	if f.unacknowledged() && f.rng.IntN(2) == 0 {
		m = f.backdated(m, f.lastAcked()+f.rng.IntN(len(f.theirs())-f.lastAcked()))
	}
	switch f.rng.IntN(8) {
	case 0:
		if len(m.Points) > 0 {
			copy(m.Points, strangerPoint())
		}
	case 1:
		if len(m.Cards) > 0 {
			m.Cards[0] = byte(1 + f.rng.IntN(game.NumCards))
		}
	}
	return f.me.ledger.Sign(m, f.me.key)
}

// mangle makes one edit with no care for the history.
func (f *forger) mangle(frames [][]byte) [][]byte {
	i, j := f.rng.IntN(len(frames)), f.rng.IntN(len(frames))
	switch f.rng.IntN(7) {
	case 0:
		frames[i], frames[j] = frames[j], frames[i]
	case 1:
		return slices.Delete(frames, min(i, j), max(i, j))
	case 2:
		return slices.Insert(frames, i, frames[j])
	case 3:
		return frames[:i]
	case 4:
		frames[i%len(f.foreign)] = f.foreign[i%len(f.foreign)]
	default:
		// It signs another message in the place of either seat's.
		var m wire.Message
		if frame, _ := wire.Parse(frames[i]); frame.Decode(&m) == nil {
			m.Action = "low"
			frames[i] = f.sign(f.seat, m)
		}
	}
	return frames
}

func TestCheatingWithARecordFramesNobody(t *testing.T) {
	t.Parallel()
	matches, each := 12, 16
	if *everyCheat {
		matches, each = 200, 50
	} else if testing.Short() {
		matches, each = 2, 4
	}
	verdicts := map[Verdict]int{}
	for seed := range uint64(matches) {
		f := newForger(t, seed)
		for n := range each {
			frames := f.rewrite()
			if n%4 == 0 {
				frames = f.mangle(frames)
			}
			report := mustVerify(t, fileOf(frames))
			verdicts[report.Verdict]++
			if report.Violation != nil && report.Violation.Seat != f.seat || report.Winner == f.seat && !f.earned {
				t.Fatalf("seed %d, forgery %d by seat %d: %s: %s", seed, n, f.seat, report.Verdict, report.Detail)
			}
		}
	}
	if t.Logf("%d forgeries: %v", matches*each, verdicts); len(verdicts) < 4 && !testing.Short() {
		t.Error("the forgeries do not reach every verdict")
	}
}
