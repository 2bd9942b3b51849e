// Package judged works out what a record and its ruling come to in the ratings. A
// server does so before it stores a result, and "highlow standings" does so again.
package judged

import (
	"errors"
	"fmt"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/coach"
	"github.com/logic-highlow/highlow/internal/play/recorded"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/peer"
)

// The reasons that a sound match does not count.
const (
	WhyAborted    = string(ruling.Aborted) // it never began
	WhyUnfinished = "unfinished"           // nothing says who won; or the winner has yet to show its seed
)

// wholeEdge gives the winner all of a match, for skill too.
const wholeEdge = 500

// A Match is a checked record.
type Match struct {
	ID      string
	Format  game.Format
	Players [2]peer.Identity
	Length  int            // of the record, in bytes
	Ruling  *ruling.Ruling // or nil

	// Why is "" if the match counts. The rest is set only then.
	Why      string
	Winner   game.Seat
	Reason   ledger.Reason
	Proof    ruling.Proof
	Edge     int32   // the winner's, as in a rating.Result
	Accuracy [2]*int // nil for a seat that made no real decision
}

// Read checks a record, and its ruling's file unless that is nil. Whose ruling it is,
// the caller must judge.
func Read(record, rulingFile []byte) (*Match, error) {
	l, err := Open(record)
	if err != nil {
		return nil, err
	}
	var given *ruling.Ruling
	if rulingFile != nil {
		if given, err = ruling.Verify(rulingFile, l); err != nil {
			return nil, fmt.Errorf("its ruling does not count: %w", err)
		}
	}
	return Judge(l, given)
}

// Open checks a record as "highlow verify" does.
func Open(record []byte) (*ledger.Ledger, error) {
	l, err := ledger.Read(record, game.Nobody, nil)
	if err == nil && l == nil {
		err = errors.New("it ends before both players have said hello")
	}
	if err != nil {
		return nil, err
	}
	l.Audit()
	return l, nil
}

// IdentityOf returns whom a hello introduces.
func IdentityOf(h *ledger.Hello) peer.Identity {
	return peer.Identity{Name: h.ShownName(), Key: h.Key[:], Bot: h.Bot}
}

// Judge takes an open record, and a ruling on it or nil.
func Judge(l *ledger.Ledger, given *ruling.Ruling) (*Match, error) {
	view, outcome := l.View(), l.Outcome()
	m := &Match{
		ID: view.Match.String(), Format: view.Hellos[0].Settings.Format, Players: [2]peer.Identity{IdentityOf(view.Hellos[0]), IdentityOf(view.Hellos[1])}, Ruling: given,
		Length: len(l.Record()), Winner: outcome.Winner, Reason: outcome.Reason, Proof: ruling.ProofOf(outcome),
	}
	switch {
	case given != nil && given.Proven && given.Proof() >= m.Proof && (!outcome.Proven || given.Winner != outcome.Winner):
		return nil, errors.New("its ruling claims a proof that the record does not give")
	case m.Proof != ruling.ByCheat && !view.Begun(), !outcome.Proven && given != nil && given.Reason == ruling.Aborted:
		m.Why = WhyAborted
	case outcome.Proven:
	case given != nil && given.Reason == ruling.Forfeit:
		m.Winner, m.Reason = given.Winner, given.Reason
	default:
		m.Why = WhyUnfinished
	}
	if m.Why == "" {
		m.consult(outcome)
	}
	if m.Proof == ruling.ByCheat { // or a loser could keep their skill, by cheating in a record that ends sooner
		m.Edge = wholeEdge
	}
	return m, nil
}

// consult leaves the edge even for rules that the coach does not know.
func (m *Match) consult(outcome ledger.Outcome) {
	var replayed recorded.Match
	replayed.Winner = m.Winner
	for step := range outcome.Steps() {
		replayed.Steps = append(replayed.Steps, peer.Step(step))
	}
	analysis, err := coach.Analyze(replayed)
	if err != nil {
		return
	}
	m.Edge = int32(analysis.Balance.Costs[m.Winner.Other()] - analysis.Balance.Costs[m.Winner])
	for seat, score := range analysis.Scores {
		if score.Decisions > 0 {
			m.Accuracy[seat] = &score.Accuracy
		}
	}
}
