package ledger

import (
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/deck"
)

// An Outcome is how a match stands, by its messages alone.
type Outcome struct {
	Reason    Reason
	Winner    game.Seat  // or game.Nobody
	Violation *Violation // with Cheat
	// Proven is set when the record proves the winner to anyone. After a
	// resignation that takes the winner's close, which shows its seed.
	Proven bool

	Moments []*Moment // those that count; never none
}

// Last returns the last moment that counts.
func (o Outcome) Last() *Moment { return o.Moments[len(o.Moments)-1] }

// A Reason is why a match ended.
type Reason string

// The reasons.
const (
	Played     Reason = "played"
	Resigned   Reason = "resigned"
	Cheat      Reason = "cheat"
	Unfinished Reason = "unfinished"
)

// A Violation names the signed message that broke the protocol.
type Violation struct {
	Seat    game.Seat
	Message int
	Rule    string
	Detail  string
}

// The rules that a Violation names, beside those of package deck.
const (
	Equivocation    = "equivocation"
	OutOfTurn       = "out-of-turn"
	WrongState      = "wrong-state"
	Malformed       = "malformed"
	IllegalAction   = "illegal-action"
	FalseReveal     = "false-reveal"
	FalseSeed       = "false-seed"
	FalseAccusation = "false-accusation"
)

func violationOf(fault *deck.Fault) *Violation {
	return &Violation{game.Seat(fault.Seat), fault.Number, fault.Rule, fault.Detail}
}

// Outcome returns what the messages so far make of the match.
func (l *Ledger) Outcome() Outcome {
	if v := l.violation; v != nil {
		return Outcome{Cheat, v.Seat.Other(), v, true, l.moments}
	}
	if r := l.resignation; r != nil {
		seen := l.momentsOf(r)
		return Outcome{Resigned, r.seat().Other(), nil, l.closed, append(seen, seen[len(seen)-1].resignedBy(r.seat()))}
	}
	switch last, decided := l.now().decided(); {
	case last == l.now() && decided:
		return Outcome{Played, last.State.Winner(), nil, true, l.moments}
	case decided && l.dealing.seeds[last.State.Winner()] != nil:
		// The loser's seed is not needed, so that a loser cannot void a result.
		return Outcome{Played, last.State.Winner(), nil, true, append(slices.Clip(l.moments), last)}
	}
	return Outcome{Unfinished, game.Nobody, nil, false, l.moments}
}

// Audit is for when no more messages will come. It checks the open deck against a
// seed that came alone, which may turn the outcome into a cheat.
func (l *Ledger) Audit() {
	if !l.finished() {
		l.violation = l.audit()
	}
}
