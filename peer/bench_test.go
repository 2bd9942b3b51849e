//go:build unix

package peer

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
)

// A race takes turns between the peer and its floor, and counts the CPU time of
// the whole process, so that a busy machine slows both alike.
type race struct {
	b           *testing.B
	operands    *operands
	ours, floor time.Duration
	counts      floor
}

func newRace(b *testing.B) *race { return &race{b: b, operands: newOperands()} }

func (r *race) cpu(work func()) time.Duration {
	used := func() time.Duration {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			r.b.Fatal(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	before := used()
	work()
	return used() - before
}

func (r *race) runOurs(work func()) { r.ours += r.cpu(work) }

func (r *race) runFloor(f floor) {
	r.floor += r.cpu(func() { f.run(r.b, r.operands) })
	r.counts.signs += f.signs
	r.counts.checks += f.checks
	r.counts.multiplies += f.multiplies
}

func (r *race) report() {
	n := float64(r.b.N)
	r.b.ReportMetric(0, "ns/op") // it would hold both
	r.b.ReportMetric(r.ours.Seconds()*1000/n, "cpu-ms/op")
	r.b.ReportMetric(r.floor.Seconds()*1000/n, "floor-ms/op")
	r.b.ReportMetric(float64(r.ours)/float64(r.floor), "x-floor")
	r.b.ReportMetric(float64(r.counts.signs)/n, "signs/op")
	r.b.ReportMetric(float64(r.counts.checks)/n, "checks/op")
	r.b.ReportMetric(float64(r.counts.multiplies)/n, "multiplies/op")
}

// A channelConn is one end of a pipe in memory that never breaks.
type channelConn struct {
	fakePipe
	seat    game.Seat
	in, out chan ConnEvent
}

func (c channelConn) Pairing() Pairing         { return Pairing{Seat: c.seat} }
func (c channelConn) Events() <-chan ConnEvent { return c.in }
func (c channelConn) Send(frame []byte)        { c.out <- ConnEvent{Kind: FrameReceived, Frame: frame} }

// playRandomly has two random bots play a match through Play, and returns its record.
func playRandomly(b *testing.B, seed uint64) []byte {
	events := [2]chan ConnEvent{make(chan ConnEvent, 16), make(chan ConnEvent, 16)}
	var conns [2]channelConn
	for seat := range game.Seat(2) {
		conns[seat] = channelConn{seat: seat, in: events[seat], out: events[seat.Other()]}
		events[seat] <- ConnEvent{Kind: PipeOpened, Pipe: conns[seat]}
	}
	var results [2]Result
	var playing sync.WaitGroup
	for seat, conn := range conns {
		source := rand.NewChaCha8([32]byte{byte(seat), byte(seed), byte(seed >> 8)})
		rng := rand.New(rand.NewPCG(seed, uint64(seat)))
		bot := game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) {
			return v.Legal[rng.IntN(len(v.Legal))], nil
		})
		playing.Go(func() {
			var err error
			if results[seat], err = Play(b.Context(), conn, Config{Player: bot, Rand: source}); results[seat].Reason != ReasonPlayed {
				b.Errorf("seat %d: %s, %v", seat, results[seat].Reason, err)
			}
		})
	}
	playing.Wait()
	return results[0].Record
}

func BenchmarkMatch(b *testing.B) {
	r := newRace(b)
	for seed := uint64(0); b.Loop(); seed++ {
		var file []byte
		r.runOurs(func() { file = playRandomly(b, seed) })
		match, _ := floorsOf(b, file)
		r.runFloor(match)
	}
	r.report()
}

func BenchmarkVerify(b *testing.B) {
	var files [10][]byte
	var floors [len(files)]floor
	for i := range files {
		files[i] = playRandomly(b, uint64(i))
		_, floors[i] = floorsOf(b, files[i])
	}
	r := newRace(b)
	for i := 0; b.Loop(); i = (i + 1) % len(files) {
		r.runOurs(func() {
			if report := mustVerify(b, files[i]); report.Verdict != Valid {
				b.Fatal(report.Detail)
			}
		})
		r.runFloor(floors[i])
	}
	r.report()
}

// BenchmarkReferee is the referee's work on a whole match, beside that of verifying
// its record, whether it is called at the start, half way or at the end.
func BenchmarkReferee(b *testing.B) {
	for _, calledAt := range []int{0, 50, 100} {
		b.Run(fmt.Sprint("called at ", calledAt, "%"), func(b *testing.B) {
			var hearings [10]hearing
			for i := range hearings {
				hearings[i] = newHearing(b, uint64(i), calledAt)
			}
			r := newRace(b)
			for i := 0; b.Loop(); i = (i + 1) % len(hearings) {
				r.runOurs(func() { hearings[i].replay(b) })
				r.floor += r.cpu(func() { mustVerify(b, hearings[i].sides[0].saved.Record) })
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(r.ours.Seconds()*1000/float64(b.N), "cpu-ms/op")
			b.ReportMetric(r.floor.Seconds()*1000/float64(b.N), "verify-ms/op")
			b.ReportMetric(float64(r.ours)/float64(r.floor), "x-verify")
		})
	}
}

// A hearing is a finished match, with all that its seats told the referee.
type hearing struct {
	*court
	from []game.Seat
	said [][]byte
}

func newHearing(b *testing.B, seed uint64, calledAt int) hearing {
	play := func(callAfter int) (h hearing, steps int) {
		h.court = newCourt(b, seed, Settings{})
		h.connect()
		for going := true; going; steps++ {
			going = h.step()
			for seat, s := range h.sides {
				if steps >= callAfter {
					s.referee.wanted = true
					h.tell(game.Seat(seat), ConnEvent{Kind: ServerFound})
				}
				for ; len(s.calls) > 0; s.calls = s.calls[1:] {
					h.from, h.said = append(h.from, game.Seat(seat)), append(h.said, s.calls[0])
				}
			}
		}
		return h, steps - 1
	}
	_, steps := play(0)
	h, _ := play(steps * calledAt / 100)
	return h
}

func (h hearing) replay(b *testing.B) {
	ruling.NewPairing(pairingID, h.pairing.Settings, ruling.Terms{}, h.now, h.key)
	d := h.newDesk(h.now, false)
	d.Arrive(0, h.now)
	d.Arrive(1, h.now)
	var rulings []*ruling.Ruling
	for i, message := range h.said {
		d.Hear(h.from[i], message, h.now)
		rulings = append(rulings, d.Flush().Rulings...)
	}
	if len(rulings) != 1 || !rulings[0].Proven {
		b.Fatalf("the rulings are %+v", rulings)
	}
}

// BenchmarkCall runs from a call to both views of its card. It leaves out a call
// that ends a deck, as the audit and the next deal would be counted with it.
func BenchmarkCall(b *testing.B) {
	b.Run("without a referee", func(b *testing.B) {
		benchmarkCall(b, func(seed uint64) *duel { return startDuel(b, seed, Settings{}) })
	})
	for name, called := range map[string]bool{"with one": false, "with one that is called": true} {
		b.Run(name, func(b *testing.B) {
			benchmarkCall(b, func(seed uint64) *duel {
				c := newCourt(b, seed, Settings{})
				c.sides[0].referee.wanted, c.sides[1].referee.wanted = called, called
				c.connect()
				return c.duel
			})
		})
	}
}

func benchmarkCall(b *testing.B, start func(seed uint64) *duel) {
	r := newRace(b)
	var seed uint64
	d := start(seed)
	canCall := func() bool {
		view := d.sides[0].latest().View
		return len(d.sides[0].outbox)+len(d.sides[1].outbox) == 0 && view.Phase == game.PhasePlay
	}
	for b.Loop() {
		for timed := false; !timed; {
			for !d.playUntil(canCall) {
				seed++
				d = start(seed)
			}
			seat := d.sides[0].latest().View.Turn
			legal := d.sides[seat].latest().View.Legal
			action := legal[d.rng.IntN(len(legal))]
			took := r.cpu(func() {
				d.do(seat, Command{Kind: CommandAct, Action: action})
				d.deliver(seat)
				d.deliver(seat.Other())
			})
			if timed = (action.Kind == game.High || action.Kind == game.Low) && canCall(); timed {
				r.ours += took
			}
		}
		r.runFloor(callFloor)
	}
	r.report()
}
