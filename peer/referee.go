package peer

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/record"
	"github.com/logic-highlow/highlow/internal/protocol/reserve"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

const (
	// answerTime is how long a referee, or an opponent that it summons, has to answer
	// before this peer goes on without.
	answerTime = 2 * time.Second
	// splitTime is how long a referee's pause is trusted. After five minutes, nodes
	// that cannot see its node take it for dead, and may rule.
	splitTime = 4 * time.Minute
)

// refereeing is the session's side of docs/referee.md.
type refereeing struct {
	pairing *ruling.Pairing // nil if the server signed none
	rematch int
	wanted  bool // once called, a referee is called on every line
	memo    string
	ruling  *ruling.Ruling
	club    Club // as it last spoke

	// A store may have lost messages that this peer had sent. So until the opponent
	// could show them, only so many restored frames are passed on.
	restored  int
	holdUntil time.Time

	line
}

// A line is one connection to one referee.
type line struct {
	online  bool
	summons string // to a match, which the opponent may have met sooner than this peer
	called  time.Time
	sent    int  // frames of the record that it has
	pipe    bool // as it was last told

	gathered      [][]byte // of a batch that goes on
	gatheredBytes int

	standing    ruling.Standing
	heard       time.Time // when that came
	pausedSince time.Time
}

func (r *refereeing) mark() []byte {
	if r.pairing == nil {
		return nil
	}
	return r.pairing.Mark(r.rematch)
}

// bound reports whether both peers have accepted the pairing's referee.
func (s *session) bound() bool {
	r := &s.referee
	return r.pairing != nil && s.ledger != nil && r.pairing.Binds(s.ledger.View().Hellos, r.rematch)
}

func (s *session) hasReferee() bool { return s.referee.online && s.bound() }

// refereed reports whether a win by time is for a referee to give. It is not if the
// server is there, and no longer has one.
func (s *session) refereed() bool { return (s.referee.online || s.timing.serverLost) && s.bound() }

func (s *session) splitTooLong() bool { return s.reached(after(s.referee.pausedSince, splitTime)) }

// report calls the referee if it is needed, and from then on keeps it informed.
func (s *session) report() {
	r := &s.referee
	if !s.bound() {
		return
	}
	summoned := r.summons != "" && r.summons == s.ledger.View().Match.String()
	reassured := r.standing.Forgetful && !s.unsure() // by the opponent, since it called
	if summoned || reassured {
		r.wanted, r.line = true, line{online: true}
	}
	if r.wanted = r.wanted || s.needsReferee(); !r.wanted || !r.online {
		return
	}
	if s.handshake.proved() || s.result != nil || s.reachesOpponent() || s.reached(r.holdUntil) {
		r.restored = 0
	}
	frames := s.ledger.Frames()
	if r.restored > 0 {
		frames = frames[:max(r.restored, r.sent)]
	}
	message := ruling.ToReferee{Pipe: s.handshake.proved()}
	if r.called.IsZero() {
		r.called, message.Call = s.timing.now, &ruling.Call{Pairing: r.pairing.Line, Rematch: r.rematch, Memo: r.memo}
		if s.unsure() {
			message.Call.Unsure = 1 + ruling.InMilliseconds(s.timing.now.Sub(s.absence.Unsure))
		}
	} else if r.sent == len(frames) && (r.pipe == message.Pipe || s.result != nil) {
		return
	}
	for _, message.Batch = range ruling.Batches(frames[r.sent:]) {
		s.out.Referee = append(s.out.Referee, message.Encode())
		message.Call = nil
	}
	r.sent, r.pipe = len(frames), message.Pipe
}

func (s *session) needsReferee() bool {
	if s.referee.watchable() {
		return true
	}
	if s.result != nil {
		return !s.gotBye && !s.left && !s.gaveUp && s.reached(s.timing.ended.Add(reserve.Patience))
	}
	return s.opponent.UntilNoticed() == 0 || s.left || s.unsure() && !s.handshake.proved()
}

// hearReferee ignores what it cannot use: the server is not trusted.
func (s *session) hearReferee(data []byte) {
	var said ruling.FromReferee
	r := &s.referee
	if !r.online || json.Unmarshal(data, &said) != nil {
		return
	}
	if said.Summons {
		r.summons = said.Match
	}
	if said.Summons || !s.bound() || said.Match != s.ledger.View().Match.String() {
		return
	}
	if r.gatheredBytes += len(data); r.gatheredBytes < 2*record.MaxSize {
		r.gathered = append(r.gathered, said.Frames...)
	}
	if said.More { // a ruling at its end comes before any answer
		return
	}
	if err := s.takeFrames(r.gathered); errors.Is(err, errAmnesia) {
		s.err = err
		return
	}
	r.gathered, r.gatheredBytes = nil, 0
	if given, err := r.pairing.ReadRuling(said.Ruling, s.ledger); err == nil {
		r.ruling = given
	}
	if s.hearClub(said.Club); said.Standing != nil {
		s.takeStanding(*said.Standing)
	}
}

func (s *session) takeFrames(list [][]byte) error {
	frames, err := wire.ParseAll(list)
	for i := 0; err == nil && i < len(frames); i++ {
		r, informed := &s.referee, s.referee.sent == len(s.ledger.Frames())
		if err = s.receiveMessage(frames[i]); informed {
			r.sent = len(s.ledger.Frames())
		}
	}
	return err
}

func (s *session) takeStanding(standing ruling.Standing) {
	r, own := &s.referee, standing.Seats[s.seat]
	r.standing, r.heard = standing, s.timing.now
	if r.restored > 0 && r.holdUntil.IsZero() {
		r.holdUntil = s.in(answerTime)
	}
	if _, err := r.pairing.ReadMemo(standing.Memo); err == nil {
		r.memo = standing.Memo
	}
	switch {
	case standing.Paused:
		r.pausedSince = earliest(r.pausedSince, s.timing.now)
		return
	case !standing.Forgetful && own.Left == 0 && r.ruling == nil: // so the match is still on
		s.absence = absence{Spent: max(reserve.Total-own.Reserve.Duration(), 0)}
	}
	r.pausedSince = time.Time{}
}

// obeyReferee ends a match by a ruling that rests on the referee's word. It comes
// before any answer is signed, as that could overturn a forfeit that was deserved.
func (s *session) obeyReferee() {
	given := s.referee.ruling
	if given == nil || s.result != nil || given.Reason != ruling.Forfeit && given.Reason != ruling.Aborted {
		return
	}
	if !s.inspect() || s.ledger.Outcome().Proven {
		return
	}
	r := s.lastWord()
	if r.Reason != ReasonCheat {
		r.Winner, r.Reason, r.Cause = given.Winner, ReasonAbandoned, ""
	}
	switch r.Winner {
	case game.Nobody:
		r.Reason = ReasonUnfinished
	case s.seat.Other():
		r.Cause = CauseAway
	}
	s.finish(r)
}

// heedReferee stops waiting for a last message, if the record bears out the ruling
// without it, and keeps the ruling with a result that agrees with it.
func (s *session) heedReferee() {
	given := s.referee.ruling
	if given == nil {
		return
	}
	if s.result == nil {
		if given.Reason == ledger.Cheat {
			s.ledger.Audit()
		}
		if o := s.ledger.Outcome(); o.Winner != game.Nobody && (o.Proven || o.Winner == given.Winner && o.Reason == given.Reason) {
			s.ledger.Audit()
			s.finish(s.Result())
		}
	}
	if s.result != nil && s.result.Winner == given.Winner && s.screen.ruling != given {
		ruled := *s.result // the screen may hold the one before
		ruled.Refereed, ruled.Ruling = true, given.File()
		s.result, s.screen.ruling, s.screen.pending = &ruled, given, true
	}
}

// rulingDue returns until when to wait for the ruling that goes with the result.
func (s *session) rulingDue() time.Time {
	r := &s.referee
	if r.called.IsZero() || r.ruling != nil && !r.ruling.OutrankedBy(s.ledger.Outcome()) || s.gaveUp && !s.ledger.Outcome().Proven {
		return time.Time{}
	}
	if r.rated() {
		return latest(s.timing.ended, r.called).Add(receiptTime)
	}
	return latest(s.timing.ended, r.called).Add(answerTime)
}
