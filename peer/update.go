package peer

import (
	"time"

	"github.com/logic-highlow/highlow/game"
)

// An Update is everything that a screen shows at one moment. There is one for
// each step of the match, and one whenever anything else in it changes.
type Update struct {
	View     game.View   `json:"view"`
	Match    string      `json:"match"`   // "" until the peers have met
	Players  [2]Identity `json:"players"` // the opponent's is zero until then
	Settings Settings    `json:"settings"`
	// SafetyCode is set after the first ready check. Friends who read the same
	// one have nobody between them.
	SafetyCode string `json:"safety_code"`
	Path       Path   `json:"path"` // "" while the opponent cannot be reached
	Club       Club   `json:"club,omitzero"`
	// Watchable says that anybody who knows Match can watch it, by the server.
	Watchable bool `json:"watchable,omitzero"`
	// Sealed is the ranking that this seat has locked in, until both are revealed.
	Sealed game.Action `json:"sealed,omitzero"`

	// Deadline is when the clock for the present choice runs out, if one runs.
	Deadline time.Time `json:"deadline,omitzero"`
	// ShowBy is set, with [Config.Paced], while that clock has yet to start. It starts
	// then, or sooner if the screen says so: see [Update.Shown].
	ShowBy time.Time `json:"show_by,omitzero"`
	Choice int       `json:"choice,omitzero"`
	// Countdown is when a late or lost opponent will be given up.
	Countdown time.Time `json:"countdown,omitzero"`
	// Paused says that an outage keeps the opponent's time from running. If it lasts
	// until Countdown, the match ends without a winner.
	Paused bool `json:"paused,omitzero"`
	// OwnCountdown is when this seat may be given up, while it is cut off or late.
	OwnCountdown time.Time `json:"own_countdown,omitzero"`
	// Lapses counts this seat's clocks that ran out in a row. At [MaxLapses] it resigns.
	Lapses int `json:"lapses"`

	Emotes       [2]Emote `json:"emotes"`  // made just now, by seat
	Rematch      [2]bool  `json:"rematch"` // who has offered one
	OpponentLeft bool     `json:"opponent_left"`
	Refused      string   `json:"refused,omitzero"` // why a Command given to Play just now had no effect
	Result       *Result  `json:"result,omitzero"`  // once the match has ended
}

// Shown is for a paced screen that has reached u, and lets its player act. If the
// clock was waiting for that, it brings Deadline forward, and returns the command to
// send. No update follows.
func (u *Update) Shown() (_ Command, waiting bool) {
	if u.ShowBy.IsZero() {
		return Command{}, false
	}
	u.Deadline, u.ShowBy = u.Deadline.Add(min(-time.Until(u.ShowBy), 0)), time.Time{}
	return Command{Kind: CommandShown, Choice: u.Choice}, true
}

// A Command is something that a player does.
type Command struct {
	Kind   CommandKind `json:"kind"`
	Action game.Action `json:"action,omitzero"` // with CommandAct
	Emote  Emote       `json:"emote,omitzero"`  // with CommandEmote
	Choice int         `json:"choice,omitzero"` // with CommandShown
}

// CommandKind tells the [Command]s apart.
type CommandKind string

// The kinds of [Command].
const (
	CommandAct     CommandKind = "act" // one of the view's legal actions
	CommandResign  CommandKind = "resign"
	CommandEmote   CommandKind = "emote"
	CommandRematch CommandKind = "rematch" // once the match has a result
	CommandShown   CommandKind = "shown"   // from [Update.Shown]
)

// An Emote is one of a few fixed remarks, which each screen words for itself.
type Emote string

// Emotes returns every emote.
func Emotes() []Emote { return []Emote{"hello", "nice", "ouch", "thinking", "gg"} }
