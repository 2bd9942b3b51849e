package peer

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"slices"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
)

// A world runs a duel by itself: it is the network, both machines and both
// players, and draws all that they do from the duel's seed.
type world struct {
	*duel
	hosts [2]host

	latency   time.Duration // the most that a frame takes
	linked    bool          // a pipe carries frames
	relink    time.Time     // when the next one opens
	mishaps   int           // still to come
	mishapAt  time.Time
	longest   time.Duration // of an outage
	downtime  downtime
	trace     hash.Hash
	verbose   bool
	happened  map[string]int
	startedAt time.Time
}

// A host is one seat's machine and player.
type host struct {
	inbox   []arrival
	sent    [][]byte // on this pipe
	trouble trouble
	until   time.Time // the trouble's end
	noticed bool      // the session is told that the server is lost
	tearing bool      // the next write is the last
	gone    bool      // the session has ended for good

	distracted int // of 100 choices, how many are left to the clock
	choosesAt  time.Time
	choosesIn  game.State
}

type arrival struct {
	at time.Time
	ConnEvent
}

type trouble string

const (
	offline trouble = "offline"
	crashed trouble = "crashed"
	asleep  trouble = "asleep"
)

const (
	deadPipeTime = 30 * time.Second // for which one can look open
	pingTime     = 8 * time.Second  // in which a lost server is then noticed
)

func newWorld(t testing.TB, seed uint64) *world {
	all := simulatedSettings()
	w := &world{duel: newDuel(t, seed, all[seed%uint64(len(all))]), trace: sha256.New(), happened: map[string]int{}}
	w.startedAt = w.now
	w.latency = oneOf(w, time.Millisecond, 100*time.Millisecond, time.Second)
	w.longest = oneOf(w, 5*time.Second, 40*time.Second, 2*time.Minute, 4*time.Minute)
	w.mishaps = w.rng.IntN(8)
	for seat := range w.hosts {
		w.hosts[seat].distracted = oneOf(w, 0, 5, 50)
	}
	return w
}

func oneOf[T any](w *world, options ...T) T { return options[w.rng.IntN(len(options))] }

func (w *world) oneIn(n int) bool { return w.rng.IntN(n) == 0 }

func (w *world) within(span time.Duration) time.Time {
	return w.now.Add(1 + time.Duration(w.rng.Int64N(int64(span))))
}

func (w *world) note(seat game.Seat, what string, details ...any) {
	w.happened[what]++
	line := fmt.Sprintln(w.now.Sub(w.startedAt), "seat", seat, what, details)
	w.trace.Write([]byte(line))
	if w.verbose {
		w.t.Log(line[:len(line)-1])
	}
}

// run returns when both sessions have ended.
func (w *world) run() {
	for steps := 0; !w.hosts[0].gone || !w.hosts[1].gone; steps++ {
		at, do := w.next()
		if do == nil || steps > 1e5 {
			w.t.Fatalf("the match hangs after %d steps", steps)
		}
		at = latest(at, w.now)
		w.downtime.pass(w, at.Sub(w.now))
		w.now = at
		do()
	}
}

// next returns the first thing that is due.
func (w *world) next() (at time.Time, do func()) {
	consider := func(t time.Time, f func()) {
		if !t.IsZero() && (do == nil || t.Before(at)) {
			at, do = t, f
		}
	}
	reachable := true
	for seat := range game.Seat(2) {
		h := &w.hosts[seat]
		reachable = reachable && h.trouble == "" && !h.gone
		if h.gone {
			continue
		}
		consider(h.until, func() { w.comeBack(seat) })
		if h.trouble == crashed || h.trouble == asleep {
			continue
		}
		if len(h.inbox) > 0 {
			consider(h.inbox[0].at, func() { w.arrive(seat) })
		}
		consider(w.sides[seat].last.Wake, func() { w.sides[seat].Tick(w.now); w.carryOut(seat) })
		consider(h.choosesAt, func() { w.play(seat) })
	}
	if reachable && !w.linked {
		consider(latest(w.relink, w.now), w.link)
	}
	consider(w.mishapAt, w.mishap)
	return at, do
}

func (w *world) post(to game.Seat, at time.Time, e ConnEvent) {
	w.hosts[to].inbox = append(w.hosts[to].inbox, arrival{at, e})
}

func (w *world) arrive(seat game.Seat) {
	h := &w.hosts[seat]
	e := h.inbox[0].ConnEvent
	h.inbox = h.inbox[1:]
	w.trace.Write(e.Frame)
	if e.Kind != FrameReceived {
		w.note(seat, "hears", [...]string{
			PipeOpened: "a pipe", PipeLost: "no pipe", OpponentLeft: "no opponent", ServerLost: "no server", ServerFound: "the server",
		}[e.Kind])
	}
	h.noticed = e.Kind == ServerLost || h.noticed && e.Kind != ServerFound
	if e.Kind == PipeOpened {
		h.sent = [][]byte{}
	}
	w.sides[seat].Handle(e, w.now)
	w.carryOut(seat)
}

// carryOut does with a session's output what Play does.
func (w *world) carryOut(seat game.Seat) {
	h, s := &w.hosts[seat], w.sides[seat]
	s.updates = s.updates[len(s.updates)-1:]
	w.flush(seat)
	frames, out := s.outbox, s.last
	s.outbox = nil
	if h.tearing && len(out.Record) > 0 {
		torn := w.rng.IntN(len(out.Record) + 1)
		s.saved.Record = s.saved.Record[:len(s.saved.Record)-torn]
		w.note(seat, "tears a write", torn)
		w.befall(seat, crashed)
		return
	}
	for _, frame := range frames {
		w.transmit(seat, frame)
	}
	switch {
	case out.Done || out.Err != nil:
		w.note(seat, "leaves", s.Result().Winner, s.Result().Reason, out.Err)
		w.downtime.leave(s.session)
		h.gone, w.linked = true, false
		if h.trouble == "" && w.hosts[seat.Other()].trouble == "" {
			w.post(seat.Other(), w.within(w.latency), ConnEvent{Kind: OpponentLeft})
		} else if h.sent != nil {
			w.post(seat.Other(), w.within(deadPipeTime), ConnEvent{Kind: PipeLost})
		}
	case out.ClosePipe && h.sent != nil:
		w.note(seat, "closes the pipe")
		w.unlink(w.latency)
	}
	w.think(seat)
	// Mishaps follow the messages, so that they reach every stage of a match.
	if w.mishaps > 0 && w.mishapAt.IsZero() && w.oneIn(w.calm(s)) {
		w.mishapAt = w.within(oneOf(w, w.latency, w.latency, 40*time.Second))
	}
}

// calm is how many outputs pass, on average, before a mishap. The end of a
// match is short and delicate, and gets more than its share.
func (w *world) calm(s *side) int {
	if l := s.ledger; l != nil {
		if v := l.View(); v.Decided() || v.Resigned != game.Nobody {
			return 2
		}
	}
	return 25
}

func (w *world) transmit(from game.Seat, frame []byte) {
	h := &w.hosts[from]
	if h.sent == nil {
		return
	}
	h.sent = append(h.sent, frame)
	w.post(from.Other(), w.within(w.latency), ConnEvent{Kind: FrameReceived, Frame: frame})
	if w.oneIn(40) {
		w.note(from, "repeats a frame")
		again := oneOf(w, h.sent[max(0, len(h.sent)-8):]...)
		w.post(from.Other(), w.within(w.latency), ConnEvent{Kind: FrameReceived, Frame: again})
	}
}

func (w *world) link() {
	w.linked = true
	for seat := range game.Seat(2) {
		w.forget(seat, PipeLost)
		w.post(seat, w.within(w.latency), ConnEvent{Kind: PipeOpened, Pipe: fakePipe{}})
	}
}

// unlink loses the frames in flight. Each end finds out within the given time.
func (w *world) unlink(notice time.Duration) {
	if !w.linked {
		return
	}
	w.linked, w.relink = false, w.within(notice+time.Second)
	for seat := range game.Seat(2) {
		w.hosts[seat].sent = nil
		w.forget(seat, FrameReceived)
		w.forget(seat, PipeOpened)
		w.post(seat, w.within(notice), ConnEvent{Kind: PipeLost})
	}
}

// forget takes back the events of one kind that have yet to arrive.
func (w *world) forget(seat game.Seat, kind ConnEventKind) {
	h := &w.hosts[seat]
	h.inbox = slices.DeleteFunc(h.inbox, func(a arrival) bool { return a.Kind == kind })
}

func (w *world) mishap() {
	w.mishaps, w.mishapAt = w.mishaps-1, time.Time{}
	seat := game.Seat(w.rng.IntN(2))
	h := &w.hosts[seat]
	if h.gone || h.trouble != "" {
		return
	}
	switch n := w.rng.IntN(6); {
	case n == 0:
		w.note(seat, "drops the pipe")
		w.unlink(oneOf(w, w.latency, deadPipeTime))
	case n == 1:
		h.tearing = true
	case n == 2 && w.sides[seat].ledger != nil:
		_ = w.command(seat, Command{Kind: CommandResign})
	default:
		w.befall(seat, oneOf(w, offline, crashed, asleep))
	}
}

func (w *world) befall(seat game.Seat, what trouble) {
	h := &w.hosts[seat]
	until := w.within(w.longest)
	if h.trouble == offline {
		until = latest(until, h.until) // a restart does not mend the network
	}
	h.trouble, h.until, h.tearing = what, until, false
	w.note(seat, string(what), h.until.Sub(w.now))
	if what != offline {
		w.downtime.stopClock(w)
	}
	if what != asleep || h.until.Sub(w.now) > deadPipeTime {
		w.unlink(deadPipeTime)
	}
	if what == offline {
		w.post(seat, w.within(pingTime), ConnEvent{Kind: ServerLost})
	}
}

func (w *world) comeBack(seat game.Seat) {
	h := &w.hosts[seat]
	was := h.trouble
	h.trouble, h.until = "", time.Time{}
	w.note(seat, "is back")
	switch was {
	case offline:
		if w.forget(seat, ServerLost); h.noticed {
			h.inbox = slices.Insert(h.inbox, 0, arrival{w.now, ConnEvent{Kind: ServerFound}})
		}
	case crashed:
		h.inbox, h.noticed, h.choosesAt, h.choosesIn = nil, false, time.Time{}, game.State{}
		w.sides[seat].saved.Record = append([]byte{}, w.sides[seat].saved.Record...)
		w.restart(seat)
		w.carryOut(seat)
	case asleep:
	}
}

// think has the player notice a new choice, and settle when to make it.
func (w *world) think(seat game.Seat) {
	h, u := &w.hosts[seat], w.sides[seat].latest()
	switch {
	case len(u.View.Legal) == 0:
		h.choosesAt, h.choosesIn = time.Time{}, game.State{}
	case h.choosesIn == u.View.State():
	case !u.Deadline.IsZero() && w.rng.IntN(100) < h.distracted:
		w.note(seat, "lapses")
		h.choosesAt, h.choosesIn = time.Time{}, u.View.State()
	default:
		h.choosesAt, h.choosesIn = w.within(oneOf(w, w.latency, 3*time.Second, 35*time.Second)), u.View.State()
	}
}

func (w *world) play(seat game.Seat) {
	if w.oneIn(20) {
		_ = w.command(seat, Command{Kind: CommandEmote, Emote: oneOf(w, Emotes()...)})
		return
	}
	w.hosts[seat].choosesAt = time.Time{}
	if err := w.command(seat, Command{Kind: CommandAct, Action: oneOf(w, w.sides[seat].latest().View.Legal...)}); err != nil {
		w.t.Fatalf("seat %d was refused a legal action: %v", seat, err)
	}
}

func (w *world) command(seat game.Seat, c Command) error {
	err := w.sides[seat].Do(c, w.now)
	w.note(seat, string(c.Kind), c.Action, err)
	w.carryOut(seat)
	return err
}
