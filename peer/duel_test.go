package peer

import (
	"bytes"
	"crypto/ed25519"
	"encoding/binary"
	"io"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// A duel is two sessions, a fake clock and the pipe between them, all from one seed.
type duel struct {
	t     testing.TB
	now   time.Time
	rng   *rand.Rand
	bytes io.Reader
	sides [2]*side
}

type side struct {
	*session
	key     ed25519.PrivateKey
	saved   Saved // as a store would hold it
	outbox  [][]byte
	calls   [][]byte // for a referee
	updates []Update
	last    output
}

func (s *side) latest() Update { return s.updates[len(s.updates)-1] }

// A fakePipe leads through the server, and so is never left for another, unless it is direct.
type fakePipe struct{ direct bool }

func (fakePipe) Send([]byte) {}
func (fakePipe) Close()      {}

func (p fakePipe) Path() Path {
	if p.direct {
		return Direct
	}
	return WebSocket
}

var oneSet = Settings{Settings: game.Settings{Sets: 1}}

// newDuel returns two sessions that have not met.
func newDuel(t testing.TB, seed uint64, settings Settings) *duel {
	var key [32]byte
	binary.BigEndian.PutUint64(key[:], seed)
	d := &duel{t: t, now: time.Unix(1e9, 0), rng: rand.New(rand.NewPCG(seed, 0)), bytes: rand.NewChaCha8(key)}
	for seat, name := range []string{"Aoi", "蓮"} {
		d.sides[seat] = &side{
			key: ed25519.NewKeyFromSeed(d.random(32)),
			saved: Saved{
				Version: savedVersion, Name: name, Secret: d.random(32),
				Pairing: Pairing{Seat: game.Seat(seat), Settings: settings},
			},
		}
		d.restart(game.Seat(seat))
	}
	return d
}

// startDuel returns two sessions at their first ready check.
func startDuel(t testing.TB, seed uint64, settings Settings) *duel {
	d := newDuel(t, seed, settings)
	d.connect()
	d.deliverAll()
	return d
}

func (d *duel) random(n int) []byte {
	b := make([]byte, n)
	if _, err := io.ReadFull(d.bytes, b); err != nil {
		d.t.Fatal(err)
	}
	return b
}

// restart makes the seat's session anew from what it has stored.
func (d *duel) restart(seat game.Seat) {
	d.t.Helper()
	s := d.sides[seat]
	var err error
	if s.session, err = newSession(s.key, s.saved, d.bytes, d.now); err != nil {
		d.t.Fatal(err)
	}
	s.saved.Record, s.outbox, s.calls = bytes.Clone(s.Record()), nil, nil
	d.flush(seat)
}

func (d *duel) flush(seat game.Seat) {
	s := d.sides[seat]
	s.last = s.Flush()
	s.saved.Record = append(s.saved.Record, s.last.Record...)
	if s.last.Clocks != nil {
		s.saved.Clocks = s.last.Clocks
	}
	s.outbox = append(s.outbox, s.last.Frames...)
	s.calls = append(s.calls, s.last.Referee...)
	s.updates = append(s.updates, s.last.Updates...)
}

func (d *duel) tell(seat game.Seat, e ConnEvent) {
	d.sides[seat].Handle(e, d.now)
	d.flush(seat)
}

// tellBoth changes the pipe, and so loses whatever is in flight.
func (d *duel) tellBoth(e ConnEvent) {
	d.sides[0].outbox, d.sides[1].outbox = nil, nil
	d.tell(0, e)
	d.tell(1, e)
}

func (d *duel) connect()    { d.tellBoth(ConnEvent{Kind: PipeOpened, Pipe: fakePipe{}}) }
func (d *duel) disconnect() { d.tellBoth(ConnEvent{Kind: PipeLost}) }

func (d *duel) inject(to game.Seat, frame []byte) {
	d.tell(to, ConnEvent{Kind: FrameReceived, Frame: frame})
}

// deliver passes on the oldest frame that seat has sent, if there is one.
func (d *duel) deliver(from game.Seat) bool {
	s := d.sides[from]
	if len(s.outbox) == 0 {
		return false
	}
	frame := s.outbox[0]
	s.outbox = s.outbox[1:]
	d.inject(from.Other(), frame)
	return true
}

func (d *duel) deliverAll() {
	for d.deliver(0) || d.deliver(1) { //nolint:revive // the condition does the work
	}
}

func (d *duel) try(seat game.Seat, c Command) error {
	defer d.flush(seat)
	return d.sides[seat].Do(c, d.now)
}

func (d *duel) do(seat game.Seat, c Command) {
	d.t.Helper()
	if err := d.try(seat, c); err != nil {
		d.t.Fatalf("seat %d: %+v: %v", seat, c, err)
	}
}

// choose takes a random legal action for seat, if it has one.
func (d *duel) choose(seat game.Seat) bool {
	legal := d.sides[seat].latest().View.Legal
	if len(legal) == 0 {
		return false
	}
	d.do(seat, Command{Kind: CommandAct, Action: legal[d.rng.IntN(len(legal))]})
	return true
}

// step does one of the things that could happen next, and reports false if
// there is none.
func (d *duel) step() bool {
	for _, n := range d.rng.Perm(4) {
		if seat := game.Seat(n % 2); n < 2 && d.deliver(seat) || n >= 2 && d.choose(seat) {
			return true
		}
	}
	return false
}

func (d *duel) playUntil(stop func() bool) bool { return stepUntil(d.step, stop) }

// stepUntil reports whether the match came to a point where stop holds.
func stepUntil(step, stop func() bool) bool {
	for !stop() {
		if !step() {
			return false
		}
	}
	return true
}

func (d *duel) playOut() { d.playUntil(func() bool { return false }) }

// wait lets time pass for the given seats, waking each when it asked.
func (d *duel) wait(span time.Duration, seats ...game.Seat) {
	for end := d.now.Add(span); d.now.Before(end); {
		next := end
		for _, seat := range seats {
			next = earliest(next, d.sides[seat].last.Wake)
		}
		d.now = next
		for _, seat := range seats {
			d.sides[seat].Tick(d.now)
			d.flush(seat)
		}
	}
}

// result returns the seat's final result, and the report on its stored record.
func (d *duel) result(seat game.Seat) (Result, Report) {
	d.t.Helper()
	s := d.sides[seat]
	if s.latest().Result == nil {
		d.t.Fatalf("seat %d has no result; phase %v, error %v", seat, s.latest().View.Phase, s.last.Err)
	}
	if !bytes.Equal(s.saved.Record, s.latest().Result.Record) {
		d.t.Fatalf("seat %d stored another record than the one in its result", seat)
	}
	return *s.latest().Result, mustVerify(d.t, s.saved.Record)
}

// agreed checks that both seats and both records tell one story, and returns it.
func (d *duel) agreed() Report {
	d.t.Helper()
	var first Report
	for seat := range game.Seat(2) {
		result, report := d.result(seat)
		if seat == 0 {
			first = report
		}
		view := d.sides[seat].latest().View
		switch {
		case report.Verdict != Valid:
			d.t.Fatalf("seat %d's record is %s: %s", seat, report.Verdict, report.Detail)
		case !sameOutcome(result.Outcome, first.Outcome) || !sameOutcome(report.Outcome, first.Outcome):
			d.t.Fatalf("seat %d disagrees:\nresult %+v\nreport %+v\nfirst  %+v", seat, result.Outcome, report, first)
		case view.Winner != first.Winner:
			d.t.Fatalf("seat %d is shown winner %d, not %d", seat, view.Winner, first.Winner)
		case !d.sides[seat].last.Done:
			d.t.Fatalf("seat %d is not done", seat)
		}
	}
	return first
}

func sameOutcome(a, b Outcome) bool {
	return a.Match == b.Match && a.Winner == b.Winner && a.Reason == b.Reason &&
		a.StateHash == b.StateHash && a.Sets == b.Sets && a.Moves == b.Moves
}

func mustVerify(t testing.TB, file []byte) Report {
	t.Helper()
	report, err := Verify(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// messagesOf returns a record's messages, in the record's order.
func messagesOf(t testing.TB, file []byte) (messages []*ledger.Message) {
	t.Helper()
	if _, err := ledger.Read(file, game.Nobody, func(_ *ledger.Ledger, m *ledger.Message) { messages = append(messages, m) }); err != nil {
		t.Fatal(err)
	}
	return messages
}

// queued returns the message that seat will have delivered next, if it is one.
func (d *duel) queued(seat game.Seat) (m wire.Message, ok bool) {
	if outbox := d.sides[seat].outbox; len(outbox) > 0 {
		frame, err := wire.Parse(outbox[0])
		ok = err == nil && frame.Decode(&m) == nil
	}
	return m, ok
}

// sign makes a frame of any message under the seat's key.
func (d *duel) sign(seat game.Seat, m wire.Message) []byte {
	return wire.Sign(&m, d.sides[seat].key, d.sides[seat].ledger.View().Match).Bytes()
}

// chooser returns the seat to act in the open, once nothing is in flight.
func (d *duel) chooser() game.Seat {
	d.t.Helper()
	quiet := func() bool {
		return len(d.sides[0].outbox)+len(d.sides[1].outbox) == 0 && d.sides[0].latest().View.Phase == game.PhasePlay
	}
	if !d.playUntil(quiet) {
		d.t.Fatal("the match ended before anyone was to play")
	}
	return d.sides[0].latest().View.Turn
}
