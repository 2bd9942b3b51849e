package peer

import (
	"errors"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

const (
	// grace is how long a lost opponent, or a message past its clock, is awaited.
	grace = 120 * time.Second
	// greetingTime is how long the peers have to meet.
	greetingTime = 30 * time.Second
	// patience is how late a message may be before the countdown shows.
	patience = 3 * time.Second
	// byeTime is how long a connected opponent has to acknowledge the end. It
	// outlasts the half minute for which a dead pipe can look open.
	byeTime = 35 * time.Second
	// partingTime is how long a peer stays for an opponent that is unlikely to
	// need it: a cheat, or one that saw the match end while this peer was away.
	partingTime = 15 * time.Second
	// heartbeat is the longest time between ticks, so that no sleep of grace's
	// length goes unnoticed.
	heartbeat = time.Minute
	// oversleep is how late a tick must be to show that this peer was not running.
	oversleep = 10 * time.Second

	maxLapses = 3
)

// ErrNoOpponent is returned when the opponent left, or said nothing, before the
// match began. Nothing is lost by queueing again.
var ErrNoOpponent = errors.New("the opponent left before the match began")

type timing struct {
	now, wake    time.Time
	began, ended time.Time
	proved, lost time.Time // the last proved pipe
	emoted       [2]time.Time

	wait      int // the ledger's number for what is owed
	owedSince time.Time
	lapses    int

	// conceded is set once a resignation has gone out on a proved pipe.
	conceded bool

	serverLost  bool
	serverFound time.Time
	// absent is set when the silence may be this peer's own doing: it was not
	// running, or could reach nobody. It then claims no win.
	absent bool
	// returned is when an absence ended. The opponent's deadline ran on through
	// it, so the opponent may yet give up in good faith. It is cleared once the
	// opponent acknowledges more than the messages signed by then.
	returned       time.Time
	signedByReturn int
}

func (s *session) advanceTo(now time.Time) {
	t := &s.timing
	// The monotonic clock stands still while a computer sleeps, so ask both.
	late := max(now.Sub(t.wake), now.Round(0).Sub(t.wake))
	if !t.wake.IsZero() && late > oversleep && s.result == nil {
		// Whatever the opponent sent meanwhile has yet to be read.
		t.absent, t.began, t.lost, t.owedSince = true, now, now, now
	}
	t.now = now
}

// hearOpponent notes a sign of life that acknowledges so many of our messages.
func (s *session) hearOpponent(acked int) {
	switch t := &s.timing; {
	case t.absent:
		t.absent, t.returned, t.signedByReturn = false, t.now, s.nextNumber()
	case acked > t.signedByReturn:
		t.returned = time.Time{}
	}
}

// blameless reports whether the opponent's silence cannot be this peer's doing.
// An opponent that gave up on it would not have stayed connected.
func (s *session) blameless() bool {
	return !s.timing.absent && (s.timing.returned.IsZero() || s.handshake.proved())
}

// clock returns when the time for the present choice is up, if a clock runs.
func (s *session) clock() time.Time {
	l := s.ledger
	if l == nil || s.result != nil || !l.Account(0).Chooses() && !l.Account(1).Chooses() {
		return time.Time{}
	}
	settings, state := settingsOf(s.hello), l.View().State
	clock := settings.Clock
	switch state.Phase() {
	case game.PhaseReady:
		clock = settings.ReadyClock
	case game.PhaseRank, game.PhasePick:
		clock = settings.DraftClock
	default:
	}
	if clock == NoClock {
		return time.Time{}
	}
	return s.timing.owedSince.Add(clock.duration())
}

// opponentDue returns when the opponent's next message is due, if ever.
func (s *session) opponentDue() time.Time {
	switch account := s.ledger.Account(s.seat.Other()); {
	case account.Owes == "":
		return time.Time{}
	case account.Chooses():
		return s.clock()
	}
	return s.timing.owedSince
}

// giveUpAt returns when the opponent will have been awaited long enough, if ever.
// Only the message owed moves the first bound; reconnecting does not.
func (s *session) giveUpAt() time.Time {
	if s.ledger == nil {
		return s.timing.began.Add(greetingTime)
	}
	at := after(s.opponentDue(), grace)
	if !at.IsZero() {
		at = latest(at, after(s.timing.returned, grace))
	}
	if !s.handshake.proved() {
		at = earliest(at, s.timing.lost.Add(grace))
	}
	return at
}

// countdown is giveUpAt, while the opponent is lost or late.
func (s *session) countdown() time.Time {
	if s.ledger == nil || s.result != nil || s.handshake.proved() && !s.reached(after(s.opponentDue(), patience)) {
		return time.Time{}
	}
	return s.giveUpAt()
}

func (s *session) runClocks() {
	t := &s.timing
	t.absent = t.absent || t.serverLost && !s.handshake.proved()
	if s.result != nil {
		return
	}
	if s.ledger == nil {
		if s.left || s.reached(s.giveUpAt()) {
			s.err = ErrNoOpponent
		}
		return
	}
	s.noteWait()
	if s.ledger.Account(s.seat).Chooses() && s.reached(s.clock()) {
		s.lapse()
		s.answerAll()
		s.noteWait()
	}
	if s.ledger.View().Finished {
		return
	}
	t.conceded = t.conceded || s.handshake.proved() && s.ledger.Account(s.seat.Other()).Owes == wire.Close
	// A server could make up the news that the opponent left, so it ends only a
	// match that already has its result.
	if s.reached(s.giveUpAt()) || s.left && s.ledger.Outcome().Winner != game.Nobody && !s.seedWithheld() {
		s.giveUp()
	}
}

func (s *session) noteWait() {
	if wait := s.ledger.View().Wait; wait != s.timing.wait {
		s.timing.wait, s.timing.owedSince = wait, s.timing.now
	}
}

// lapse plays for a player whose time is up.
func (s *session) lapse() {
	var err error
	if s.timing.lapses++; s.timing.lapses >= maxLapses {
		err = s.resign()
	} else {
		knowledge := s.screen.knowledge // a copy, to leave its events for the screen
		view := knowledge.View(s.ledger.View().State)
		err = s.act(view.Default())
	}
	if err != nil {
		panic("peer: a lapsed choice was refused: " + err.Error())
	}
}

// seedWithheld reports whether the opponent was sent a resignation and has kept
// its seed back, which may hide a cheat.
func (s *session) seedWithheld() bool {
	return s.timing.conceded && s.ledger.Account(s.seat.Other()).HoldsSeed
}

func (s *session) giveUp() {
	s.ledger.Audit() // of a seed that crossed a resignation
	r := s.Result()
	if (r.Winner == game.Nobody || r.Reason == ReasonResigned && s.seedWithheld()) && s.blameless() {
		r.Winner, r.Reason = s.seat, ReasonAbandoned
	}
	s.done = true
	s.finish(r)
}

// leaveAt returns when to stop waiting for the opponent's bye. One that dropped
// out just before the end gets the time to come back for the last messages.
func (s *session) leaveAt() time.Time {
	switch t := &s.timing; {
	case s.result.Reason == ReasonCheat:
		return t.ended.Add(partingTime)
	case s.handshake.proved():
		return latest(t.ended, t.proved).Add(byeTime)
	case t.absent && !t.serverLost:
		// An opponent that lacks a message is waiting at the server.
		return earliest(latest(t.ended, t.serverFound).Add(partingTime), t.ended.Add(grace))
	default:
		return t.ended.Add(grace)
	}
}

func (s *session) mayLeave() bool { return s.gotBye || s.left || s.reached(s.leaveAt()) }

func (s *session) nextWake() time.Time {
	switch {
	case s.done || s.err != nil:
		return time.Time{}
	case s.result != nil:
		return s.leaveAt()
	case s.ledger == nil:
		return s.giveUpAt()
	}
	wake := earliest(s.giveUpAt(), s.timing.now.Add(heartbeat))
	if s.ledger.Account(s.seat).Chooses() {
		wake = earliest(wake, s.clock())
	}
	if late := after(s.opponentDue(), patience); !s.reached(late) {
		wake = earliest(wake, late)
	}
	return wake
}

// In what follows, the zero time means never.

func (s *session) reached(t time.Time) bool { return !t.IsZero() && !s.timing.now.Before(t) }

func after(t time.Time, d time.Duration) time.Time {
	if t.IsZero() {
		return t
	}
	return t.Add(d)
}

func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
