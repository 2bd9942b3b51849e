package peer

import (
	"crypto/ed25519"
	"fmt"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
)

// An Identity is how a player introduced itself. Anyone can take any name; only
// the key is proved.
type Identity struct {
	Name string            `json:"name"`
	Key  ed25519.PublicKey `json:"key"`
	Bot  bool              `json:"bot"`
}

// An Outcome is how a match stands at its end.
type Outcome struct {
	Match     string      `json:"match"` // its identity, in hex; "" if the peers never met
	Players   [2]Identity `json:"players"`
	Settings  Settings    `json:"settings"`
	Winner    game.Seat   `json:"winner"` // or game.Nobody
	Reason    Reason      `json:"reason"`
	Sets      [2]int      `json:"sets"`
	Stages    [2]int      `json:"stages,omitzero"` // in a Z match, which has no sets
	Moves     int         `json:"moves"`           // both players' actions, ready checks aside
	StateHash string      `json:"state_hash"`      // of the last public state, in hex
	Violation *Violation  `json:"violation,omitzero"`
}

// A Reason is why a match ended.
type Reason string

// The reasons.
const (
	ReasonPlayed     Reason = "played"
	ReasonResigned   Reason = "resigned"
	ReasonAbandoned  Reason = "abandoned" // by a referee's word, or a peer's own; never in a Report
	ReasonCheat      Reason = "cheat"
	ReasonUnfinished Reason = "unfinished" // there is no winner
)

// A Result is a match's outcome as one of its players saw it.
type Result struct {
	Outcome
	Seat    game.Seat `json:"seat"`
	Path    Path      `json:"path"`    // of the last pipe
	Resumes int       `json:"resumes"` // times that the match went on over a new pipe
	Record  []byte    `json:"-"`       // for Verify; empty if the peers never met
	// Proven says that the record proves the winner to anyone, as [Verify] would find.
	Proven bool  `json:"proven,omitzero"`
	Cause  Cause `json:"cause,omitzero"`
	// Refereed says that a referee was called, and has ruled so. Ruling is then the
	// file to keep beside the record.
	Refereed bool   `json:"refereed,omitzero"`
	Ruling   []byte `json:"-"`

	Club Club `json:"club,omitzero"`
	// Unsent is set for a rated result that the referee has not acknowledged. Keep the
	// record until the club has it: the loser could send one that is cut short.
	Unsent Unsent `json:"-"`
}

// A Cause tells more of an ending than its [Reason] and its record do.
type Cause string

// The causes. Most endings have none.
const (
	CauseLapses Cause = "lapses" // the loser's clock resigned, having run out three times in a row
	CauseAway   Cause = "away"   // this seat was away for too long
)

// A Violation names the signed message that broke the protocol.
type Violation struct {
	Seat    game.Seat `json:"seat"`
	Message int       `json:"message"` // its number among that seat's messages
	Rule    string    `json:"rule"`    // one of those in docs/protocol.md
	Detail  string    `json:"detail"`
}

func (v *Violation) String() string {
	return fmt.Sprintf("seat %d, message %d, %s: %s", v.Seat, v.Message, v.Rule, v.Detail)
}

func outcomeOf(l *ledger.Ledger) Outcome {
	v, o := l.View(), l.Outcome()
	last, moves := o.Last(), 0
	for _, m := range o.Moments {
		for _, action := range m.Actions {
			if action.Kind != 0 && action.Kind != game.Ready {
				moves++
			}
		}
	}
	return Outcome{
		Match: v.Match.String(), Players: [2]Identity{identityOf(v.Hellos[0]), identityOf(v.Hellos[1])}, Settings: settingsOf(v.Hellos[0]),
		Winner: o.Winner, Reason: Reason(o.Reason), Violation: (*Violation)(o.Violation),
		Sets: last.State.Sets(), Stages: last.State.Stages(), Moves: moves, StateHash: last.Hash.String(),
	}
}
