package peer

import (
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/reserve"
)

const (
	// A referee, or an opponent, can count an absence for this much longer than the
	// absent peer does: it takes time to notice, and for an opponent, to meet again.
	refereeMargin  = 45 * time.Second
	opponentMargin = 80 * time.Second

	// lookTime is how long a peer that is back too late looks for its opponent,
	// which may be between two tries at a server that has restarted.
	lookTime = 10 * time.Second
)

// An absence is the time in which this peer could not know what became of the match.
// If it may have been counted out meanwhile, it claims no win by the opponent's silence.
type absence struct {
	Blind  time.Duration `json:"blind,omitzero"`  // since the match was last known to be on
	Gone   time.Duration `json:"gone,omitzero"`   // the part of that in which it was not running
	Spent  time.Duration `json:"spent,omitzero"`  // of its own reserve before that, at most
	Unsure time.Time     `json:"unsure,omitzero"` // since when it may have been counted out

	ended   time.Time
	signed  int  // messages, by then
	unheard bool // the opponent, since then
}

// allowance is how long the absence may last.
func (a *absence) allowance() time.Duration {
	timer := reserve.Timer{Used: a.Spent}
	return timer.Left()
}

// cutOff reports whether this peer can reach nobody who could tell it how the match stands.
func (s *session) cutOff() bool {
	return !s.handshake.proved() && (s.timing.serverLost && !s.hasReferee() || s.splitTooLong())
}

func (s *session) noteAbsence(span time.Duration, gone bool) {
	a := &s.absence
	a.Blind += span
	if gone {
		a.Gone += span
	}
	a.ended, a.unheard = s.timing.now, true
	if s.ledger != nil {
		a.signed = s.nextNumber()
	}
}

// weighAbsence notes when this peer may first have been counted out.
func (s *session) weighAbsence() {
	a, margin := &s.absence, opponentMargin
	if s.bound() {
		margin = refereeMargin
	}
	if excess := a.Blind + margin - a.allowance(); excess > 0 && a.Unsure.IsZero() {
		a.Unsure = s.timing.now.Add(-min(excess, a.Blind))
	}
}

func (s *session) unsure() bool { return !s.absence.Unsure.IsZero() }

// hearOpponent notes a sign of life that acknowledges so many of our messages. One
// that was signed since the absence shows that the opponent had not given up.
func (s *session) hearOpponent(acked int) {
	if a := &s.absence; acked > a.signed {
		*a = absence{Spent: a.Spent + a.Blind}
	}
	s.absence.unheard = false
}

// tooLateAt returns when to stop looking for an opponent that has had time to win.
// Only a peer that no referee can answer needs to guess so.
func (s *session) tooLateAt() time.Time {
	a, t := &s.absence, &s.timing
	looked := latest(a.ended, t.lost, t.serverFound)
	switch {
	case a.Blind < reserve.Stretch, s.refereed() && !s.referee.standing.Forgetful:
		return time.Time{}
	case s.left || s.gotBye:
		return t.now
	case !a.unheard || s.reachesOpponent() || s.paused():
		return time.Time{}
	case a.Gone < reserve.Stretch: // the outage may have been the opponent's too
		return looked.Add(reserve.Respite)
	case s.foundAway && !s.bound():
		return t.now
	}
	return looked.Add(lookTime)
}

// endTooLate concedes a match that this peer left for longer than anyone may. If it
// was only cut off, the fault may be the server's, and nobody is named.
func (s *session) endTooLate() {
	r := s.lastWord()
	if r.Winner == game.Nobody {
		r.Cause = CauseAway
		if s.absence.Gone >= reserve.Stretch {
			r.Winner, r.Reason = s.seat.Other(), ReasonAbandoned
		}
	}
	s.finish(r)
}
