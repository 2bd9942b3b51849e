package peer

import (
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/reserve"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// stallTime is how long a data channel may carry nothing that is due. One that
// loses only large packets looks open for ever.
const stallTime = 8 * time.Second

// waiting is this peer's own account of its opponent's time. Where there is a
// referee, it says only when to call.
type waiting struct {
	reserve.Timer
	missed   time.Time // since when, if it is late or away
	resumed  time.Time // when time was last found to run again
	stopped  bool      // it did not at the last input
	conceded bool      // a resignation has gone out on a proved pipe
}

func (s *session) reachesOpponent() bool {
	return s.handshake.proved() || s.referee.standing.Seats[s.seat.Other()].Here
}

// paused reports whether an outage keeps the opponent's time from running.
func (s *session) paused() bool {
	if s.refereed() {
		return !s.referee.online || s.referee.standing.Paused
	}
	return s.cutOff()
}

// notePause gives the opponent its respite once an outage is over.
func (s *session) notePause() {
	w, paused := &s.opponent, s.paused()
	if w.stopped && !paused {
		s.reprieve()
	}
	w.stopped = paused
}

func (s *session) reprieve() {
	s.opponent.Reprieve()
	s.opponent.missed, s.opponent.resumed = time.Time{}, s.timing.now
}

func (s *session) awaitOpponent() {
	s.followOpponent()
	s.weighAbsence()
	switch {
	// A server could make up the news that the opponent left, so it ends only a
	// match that already has its result.
	case s.left && s.ledger.Outcome().Winner != game.Nobody && !s.seedWithheld():
		s.finish(s.lastWord())
	case s.reached(s.tooLateAt()):
		s.endTooLate()
	case s.reached(s.giveUpAt()):
		s.giveUp()
	}
}

func (s *session) followOpponent() {
	w, opponent := &s.opponent, s.seat.Other()
	w.Follow(s.ledger, opponent, !s.reachesOpponent())
	switch missed := !s.reachesOpponent() || w.UntilNoticed() == 0 || s.referee.standing.Seats[opponent].Left > 0; {
	case !missed:
		w.missed = time.Time{}
	case w.missed.IsZero():
		w.missed = s.timing.now
	}
	w.conceded = w.conceded || s.handshake.proved() && s.ledger.Account(opponent).Owes == wire.Close
}

func (s *session) judgesAlone() bool { return !s.refereed() && !s.paused() }

// giveUpAt returns when this peer stops waiting of its own accord, if ever.
func (s *session) giveUpAt() time.Time {
	switch at := s.in(s.opponent.Left()); {
	case s.judgesAlone() && s.unsure() && !at.IsZero():
		// The opponent's count ran on, and may yet end first in good faith.
		return latest(at, after(s.absence.ended, reserve.Stretch))
	case s.judgesAlone():
		return at
	case s.ledger.Outcome().Proven:
		return after(s.opponent.missed, reserve.Stretch)
	}
	return after(s.opponent.missed, reserve.Outage)
}

// countdown returns when a late or lost opponent will be given up, by whoever decides.
func (s *session) countdown() time.Time {
	if s.result != nil || s.opponent.missed.IsZero() {
		return time.Time{}
	}
	at := earliest(s.giveUpAt(), s.tooLateAt())
	switch left := s.referee.standing.Seats[s.seat.Other()].Left; {
	case !s.refereed() || s.paused():
		return at
	case left > 0:
		return earliest(at, s.referee.heard.Add(left.Duration()))
	case s.opponent.Left() > 0: // until the referee says
		return earliest(at, s.in(s.opponent.Left()+reserve.Patience))
	}
	return at
}

// ownCountdown returns when this seat may be given up, while it is cut off or late.
func (s *session) ownCountdown() time.Time {
	switch left := s.referee.standing.Seats[s.seat].Left; {
	case s.ledger == nil || s.result != nil:
	case left > 0:
		return s.referee.heard.Add(left.Duration())
	case s.cutOff() && !s.hasReferee() && s.absence.Blind < s.absence.allowance():
		return s.in(s.absence.allowance() - s.absence.Blind)
	}
	return time.Time{}
}

// seedWithheld reports whether the opponent was sent a resignation and has kept
// its seed back, which may hide a cheat.
func (s *session) seedWithheld() bool {
	return s.opponent.conceded && s.ledger.Account(s.seat.Other()).HoldsSeed
}

// lastWord returns the result of a match for which no more messages are awaited.
func (s *session) lastWord() Result {
	s.ledger.Audit() // of a seed that crossed a resignation
	s.gaveUp = true
	return s.Result()
}

func (s *session) giveUp() {
	// An opponent that had given up on this peer would not have stayed connected.
	blameless := s.judgesAlone() && (!s.unsure() || s.handshake.proved() && !s.absence.unheard)
	r := s.lastWord()
	if blameless && (r.Winner == game.Nobody || r.Reason == ReasonResigned && s.seedWithheld()) {
		r.Winner, r.Reason, r.Cause = s.seat, ReasonAbandoned, ""
	}
	s.finish(r)
}

// stallsAt returns when to try another pipe. That takes a server, and is no use if
// the pipe already leads through it.
func (s *session) stallsAt() time.Time {
	h := &s.handshake
	if h.expects == "" || s.timing.serverLost || h.path() == WebSocket {
		return time.Time{}
	}
	var due time.Time
	switch {
	case !h.proved():
		due = h.opened
	case s.result == nil:
		due = s.in(s.opponent.UntilDelay() - s.opponent.Delay)
	case !s.gotBye && !s.done:
		due = s.timing.ended
	}
	if due.IsZero() {
		return due
	}
	return latest(due, h.opened).Add(stallTime)
}

func (s *session) closeStalledPipe() {
	if s.reached(s.stallsAt()) {
		s.closePipe()
	}
}
