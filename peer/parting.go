package peer

import (
	"time"

	"github.com/logic-highlow/highlow/internal/protocol/reserve"
)

const (
	// byeTime is how long a connected opponent has to acknowledge the end. It
	// outlasts the half minute for which a dead pipe can look open.
	byeTime = 35 * time.Second
	// partingTime is how long a peer stays for an opponent that is unlikely to
	// need it: a cheat, or one that saw the match end while this peer was away.
	partingTime = 15 * time.Second
)

// mayLeave reports whether a peer that has its result is needed no more.
func (s *session) mayLeave() bool {
	if due := s.rulingDue(); !due.IsZero() && !s.reached(due) {
		return false
	}
	// A referee hands on the last messages. If it restarts first, the opponent may win
	// by forfeit, which is the wrong result only if it had lost the last deck.
	handedOver := s.result.Refereed && (s.result.Winner != s.seat || s.result.Reason != ReasonPlayed)
	return s.gaveUp || s.gotBye || s.left || handedOver || s.reached(s.leaveAt())
}

// leaveAt returns when to stop waiting for the opponent's bye. One that dropped
// out just before the end gets the time to come back for the last messages.
func (s *session) leaveAt() time.Time {
	t := &s.timing
	again := s.opponent.resumed.Add(partingTime)
	switch {
	case s.result.Reason == ReasonCheat:
		return t.ended.Add(partingTime)
	case s.handshake.proved():
		return latest(t.ended, t.proved).Add(byeTime)
	case s.paused(): // the opponent's time stands still too
		return t.ended.Add(reserve.Outage)
	case s.absence.unheard:
		// An opponent that lacks a message is waiting at the server.
		return latest(t.ended.Add(partingTime), again)
	default:
		return latest(t.ended.Add(reserve.Stretch), again)
	}
}

// Leave is for a player who goes before the session is done. It returns what to tell
// the referee, if the opponent may lack the end of the match.
func (s *session) Leave() [][]byte {
	if s.ledger != nil && !s.gotBye && !s.left && (s.result != nil || s.ledger.View().Resigned == s.seat) {
		s.referee.wanted, s.referee.restored = true, 0
		s.report()
	}
	return s.out.Referee
}
