//go:build unix

package peer

import (
	"context"
	"math/rand/v2"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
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

// BenchmarkCall runs from a call to both views of its card. It leaves out a call
// that ends a deck, as the audit and the next deal would be counted with it.
func BenchmarkCall(b *testing.B) {
	r := newRace(b)
	var seed uint64
	d := startDuel(b, seed, Settings{})
	canCall := func() bool {
		view := d.sides[0].latest().View
		return len(d.sides[0].outbox)+len(d.sides[1].outbox) == 0 && view.Phase == game.PhasePlay
	}
	for b.Loop() {
		for timed := false; !timed; {
			for !d.playUntil(canCall) {
				seed++
				d = startDuel(b, seed, Settings{})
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
