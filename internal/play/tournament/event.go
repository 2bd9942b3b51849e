package tournament

// An Event is one thing that happened. A tournament is its [Plan] and the list of
// these, which a club stores as JSON. So a field's name and meaning never change.
type Event struct {
	Kind Kind  `json:"kind"`
	Time int64 `json:"time"` // in Unix seconds

	Player string `json:"player,omitzero"`
	Bot    bool   `json:"bot,omitzero"`    // of Enter
	Rating int    `json:"rating,omitzero"` // likewise

	// Round and Table count from 1.
	Round int `json:"round,omitzero"`
	Table int `json:"table,omitzero"`
	// Tables are those of Pair, top first. A bye has one player.
	Tables [][]string `json:"tables,omitzero"`

	// Players, if a referee names them, must be the table's. After a restore they may not be.
	Players []string `json:"players,omitzero"`

	Pairing string `json:"pairing,omitzero"` // the server's name for one meeting at a table
	Match   string `json:"match,omitzero"`
	Winner  string `json:"winner,omitzero"` // or "" if both lose
	Reason  Reason `json:"reason,omitzero"`
	Proven  bool   `json:"proven,omitzero"` // by the match's record
}

// A Kind tells the [Event]s apart.
type Kind string

// The kinds of [Event].
const (
	// What a player does.
	Enter    Kind = "enter" // also to come back
	Withdraw Kind = "withdraw"
	Rest     Kind = "rest" // to be paused, as a no-show is

	// What the organiser does.
	Start   Kind = "start"
	Pause   Kind = "pause"
	Resume  Kind = "resume"
	End     Kind = "end"
	Remove  Kind = "remove"
	Correct Kind = "correct"

	// What a referee reports.
	Meet   Kind = "meet"   // a table's players have begun Match, under Pairing
	Abort  Kind = "abort"  // that came to nothing, by nobody's fault
	Result Kind = "result" // also from [Tournament.Next], for those who never came

	// What [Tournament.Next] asks for, beside Start and Result.
	Pair   Kind = "pair"
	Finish Kind = "finish"
)

// A Reason is why a table has its result.
type Reason string

// The reasons. A referee gives the first four.
const (
	Played   Reason = "played"
	Resigned Reason = "resigned"
	Cheat    Reason = "cheat"
	Forfeit  Reason = "forfeit" // the loser left, or its time ran out

	NoShow    Reason = "no-show"   // the loser, or both, did not come in time
	Abandoned Reason = "abandoned" // both went away, or could not begin
	Withdrawn Reason = "withdrawn" // the loser, or both, had withdrawn, been removed or paused
	Bye       Reason = "bye"
	Corrected Reason = "corrected"
	Cancelled Reason = "cancelled" // the organiser ended the tournament first
)
