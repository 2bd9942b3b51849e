package peer

import (
	"crypto/ed25519"
	"fmt"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/deck"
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
	ReasonAbandoned  Reason = "abandoned" // one peer's own judgement; never in a Report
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
}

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

// The rules that a Violation names, beside those of package deck.
const (
	ruleEquivocation    = "equivocation"
	ruleOutOfTurn       = "out-of-turn"
	ruleWrongState      = "wrong-state"
	ruleMalformed       = "malformed"
	ruleIllegalAction   = "illegal-action"
	ruleFalseReveal     = "false-reveal"
	ruleFalseSeed       = "false-seed"
	ruleFalseAccusation = "false-accusation"
)

func violationOf(fault *deck.Fault) *Violation {
	if fault == nil {
		return nil
	}
	return &Violation{game.Seat(fault.Seat), fault.Number, fault.Rule, fault.Detail}
}
