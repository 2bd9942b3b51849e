package peer

import (
	"errors"
	"time"

	"github.com/logic-highlow/highlow/internal/protocol/reserve"
)

// greetingTime is how long the peers have to meet.
const greetingTime = 30 * time.Second

// ErrNoOpponent is returned when the opponent left, or said nothing, before the
// match began. Nothing is lost by queueing again.
var ErrNoOpponent = errors.New("the opponent left before the match began")

type timing struct {
	now, wake    time.Time
	began, ended time.Time
	proved, lost time.Time // the last proved pipe
	emoted       [2]time.Time

	serverLost  bool
	serverFound time.Time
}

// advanceTo counts the time since the last input, in which nothing changed.
func (s *session) advanceTo(now time.Time) {
	t := &s.timing
	span, late := between(t.now, now), between(t.wake, now)
	slept := !t.wake.IsZero() && late > reserve.Oversleep
	t.now = now
	switch {
	case s.result != nil:
	case slept:
		// Whatever the opponent sent meanwhile has yet to be read.
		t.began, s.handshake.opened = now, now
		s.noteAbsence(span, true)
		s.reprieve()
	case s.cutOff():
		s.noteAbsence(span, false)
	case s.ledger != nil && !s.paused():
		s.opponent.Pass(span)
	}
}

// between asks both clocks, as the monotonic one stands still while a computer sleeps.
func between(from, to time.Time) time.Duration {
	span := max(to.Sub(from), 0)
	if wall := to.Round(0).Sub(from); wall > span+reserve.Oversleep {
		return wall
	}
	return span
}

func (s *session) runClocks() {
	s.closeStalledPipe()
	switch {
	case s.result != nil:
	case s.ledger == nil:
		if s.left || s.reached(s.timing.began.Add(greetingTime)) {
			s.err = ErrNoOpponent
		}
	default:
		s.runMoveClock()
		if !s.ledger.View().Finished {
			s.awaitOpponent()
		}
	}
}

func (s *session) nextWake() (wake time.Time) {
	consider := func(times ...time.Time) {
		for _, at := range times {
			if at.After(s.timing.now) {
				wake = earliest(wake, at)
			}
		}
	}
	switch {
	case s.done || s.err != nil:
		return time.Time{}
	case s.result != nil:
		consider(s.leaveAt(), s.rulingDue(), s.timing.ended.Add(reserve.Patience))
	case s.ledger == nil:
		consider(s.timing.began.Add(greetingTime))
	default:
		consider(s.timing.now.Add(reserve.Heartbeat), s.giveUpAt(), s.tooLateAt(), s.in(s.opponent.UntilNoticed()), s.referee.holdUntil, s.ownCountdown())
		if s.ledger.Account(s.seat).Chooses() {
			consider(s.move.End)
		}
	}
	consider(s.stallsAt())
	return wake
}

// In what follows, the zero time means never.

func (s *session) reached(t time.Time) bool { return !t.IsZero() && !s.timing.now.Before(t) }

func (s *session) in(span time.Duration) time.Time {
	if span >= reserve.Never/2 {
		return time.Time{}
	}
	return s.timing.now.Add(span)
}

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

func latest(times ...time.Time) (last time.Time) {
	for _, t := range times {
		if t.After(last) {
			last = t
		}
	}
	return last
}
