package peer

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"slices"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
)

// A world runs a duel by itself: it is the network, the server, both machines and both
// players, and draws all that they do from the duel's seed.
type world struct {
	*duel
	hosts   [2]host
	cluster cluster
	liar    liar

	latency   time.Duration // the most that a frame takes
	linked    bool          // a pipe carries frames
	relayed   bool          // by the server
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
	until   time.Time     // the trouble's end
	backAt  time.Time     // the last one's
	lost    time.Duration // to troubles, with all of a clock that one made it miss
	quit    bool          // before its session was done
	tearing bool          // the next write is the last
	gone    bool          // the session has ended for good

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
	w.liar.seat = game.Nobody
	if !w.oneIn(4) {
		w.cluster.sign(w.duel, ruling.Terms{})
		if w.oneIn(3) {
			w.liar = liar{seat: game.Seat(w.rng.IntN(2)), pending: w.rng.IntN(4), at: w.within(oneOf(w, 5*time.Second, 3*time.Minute))}
		}
	}
	w.startServer()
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
		for seat := range w.hosts {
			if h := &w.hosts[seat]; h.trouble != "" {
				h.lost += at.Sub(w.now)
			}
		}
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
			consider(h.inbox[0].at, func() { w.arrive(seat, &h.inbox) })
		}
		if down := &w.cluster.sockets[seat].down; len(*down) > 0 {
			consider((*down)[0].at, func() { w.arrive(seat, down) })
		}
		if seat == w.liar.seat {
			consider(w.liar.at, w.changeLie)
		}
		consider(w.sides[seat].last.Wake, func() { w.sides[seat].Tick(w.now); w.carryOut(seat) })
		consider(h.choosesAt, func() { w.play(seat) })
	}
	w.nextAtServer(consider)
	if reachable && !w.linked && w.cluster.joins() {
		consider(latest(w.relink, w.now), w.link)
	}
	consider(w.mishapAt, w.mishap)
	return at, do
}

func (w *world) post(to game.Seat, at time.Time, e ConnEvent) {
	w.hosts[to].inbox = append(w.hosts[to].inbox, arrival{at, e})
}

func (w *world) arrive(seat game.Seat, queue *[]arrival) {
	h, e := &w.hosts[seat], (*queue)[0].ConnEvent
	*queue = (*queue)[1:]
	w.trace.Write(e.Frame)
	if e.Frame == nil {
		w.note(seat, "hears", [...]string{
			PipeOpened: "a pipe", PipeLost: "no pipe", OpponentLeft: "no opponent", ServerLost: "no server", ServerFound: "the server",
			RefereeFound: "a referee", RefereeLost: "no referee",
		}[e.Kind])
	}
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
	clocks := s.saved.Clocks
	w.flush(seat)
	frames, out := s.outbox, s.last
	s.outbox, s.calls = nil, nil
	if h.tearing && len(out.Record) > 0 {
		torn := w.rng.IntN(len(out.Record) + 1)
		s.saved.Record, s.saved.Clocks = s.saved.Record[:len(s.saved.Record)-torn], clocks
		w.note(seat, "tears a write", torn)
		w.befall(seat, crashed)
		return
	}
	for _, frame := range frames {
		w.transmit(seat, frame)
	}
	for _, message := range out.Referee {
		w.tellReferee(seat, w.twist(seat, message))
	}
	switch {
	case out.Done || out.Err != nil:
		w.note(seat, "leaves", s.Result().Winner, s.Result().Reason, out.Err)
		w.downtime.leave(s.session)
		w.leave(seat, true)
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

func (w *world) leave(seat game.Seat, goodbye bool) {
	h := &w.hosts[seat]
	heard := h.trouble == "" && w.hosts[seat.Other()].trouble == "" && (w.linked || w.cluster.joins())
	if goodbye && heard {
		w.forget(seat.Other(), PipeLost)
		w.post(seat.Other(), w.within(w.latency), ConnEvent{Kind: OpponentLeft})
	} else if w.linked {
		w.post(seat.Other(), w.within(deadPipeTime), ConnEvent{Kind: PipeLost})
	}
	h.gone, w.linked = true, false
	if s := &w.cluster.sockets[seat]; s.open {
		s.open, s.timeout = false, w.within(w.latency)
	}
}

// quit has the player go home, perhaps with a resignation.
func (w *world) quit(seat game.Seat) {
	if w.oneIn(2) {
		_ = w.command(seat, Command{Kind: CommandResign})
	}
	if h := &w.hosts[seat]; !h.gone && h.trouble == "" {
		w.note(seat, "quits")
		for _, message := range w.sides[seat].Leave() {
			w.tellReferee(seat, w.twist(seat, message))
		}
		h.quit = true
		w.leave(seat, w.oneIn(2))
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
	if h.sent == nil || w.withholds(from, frame) {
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
	w.linked, w.relayed = true, w.oneIn(3)
	for seat := range game.Seat(2) {
		w.forget(seat, PipeLost)
		w.post(seat, w.within(w.latency), ConnEvent{Kind: PipeOpened, Pipe: fakePipe{direct: !w.relayed}})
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
	whole := w.cluster.upAt.IsZero() && w.cluster.healAt.IsZero()
	switch n := w.rng.IntN(9); {
	case n == 0:
		w.note(seat, "drops the pipe")
		w.unlink(oneOf(w, w.latency, deadPipeTime))
	case n == 1:
		h.tearing = true
	case n == 2 && w.sides[seat].ledger != nil:
		_ = w.command(seat, Command{Kind: CommandResign})
	case n == 3 && w.cluster.upAt.IsZero():
		w.stopServer()
	case n == 4 && whole && w.cluster.pairing != nil:
		w.split(seat)
	case n == 5 && w.oneIn(2) && w.sides[seat].ledger != nil && !w.hosts[seat.Other()].quit:
		w.quit(seat)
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
	if s := w.sides[seat]; what != offline && len(s.latest().View.Legal) > 0 && s.latest().Deadline.Before(until) {
		h.lost += s.ledger.View().Clock()
	}
	if what != offline {
		w.downtime.stopClock(w)
	}
	if what != asleep || h.until.Sub(w.now) > deadPipeTime {
		w.unlink(deadPipeTime)
	}
	if s := &w.cluster.sockets[seat]; s.open {
		if s.timeout = w.within(silenceTime); what != asleep {
			s.up = nil
			w.breakSocket(seat, pingTime)
		}
	}
}

func (w *world) comeBack(seat game.Seat) {
	h := &w.hosts[seat]
	was := h.trouble
	h.trouble, h.until, h.backAt = "", time.Time{}, w.now
	s := &w.cluster.sockets[seat]
	w.note(seat, "is back")
	switch was {
	case offline:
		s.redialAt = latest(s.redialAt, w.within(redialTime))
	case crashed:
		if !w.cluster.upAt.IsZero() { // a ticket must be taken before a match goes on
			h.trouble, h.until = crashed, w.cluster.upAt.Add(w.within(redialTime).Sub(w.now))
			return
		}
		s.down, s.redialAt = nil, time.Time{}
		h.inbox, h.choosesAt, h.choosesIn = nil, time.Time{}, game.State{}
		w.sides[seat].saved.Pairing.Away = !w.cluster.sockets[seat.Other()].open
		w.sides[seat].saved.Record = append([]byte{}, w.sides[seat].saved.Record...)
		w.restart(seat)
		w.carryOut(seat)
	case asleep:
		if s.open {
			s.timeout = time.Time{}
		}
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
