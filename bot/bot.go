// Package bot has what a bot in Go needs beside the rules and the network: the built-in
// players to train against, their advice, and a [Store] that survives a crash.
//
// How well a level plays, and the values that it gives, may change between releases.
package bot

import (
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/advice"
	"github.com/logic-highlow/highlow/internal/play/bot"
)

// A Level names a built-in player.
type Level string

// The levels, the weakest first.
const (
	Random   Level = "random"
	Beginner Level = "beginner"
	Casual   Level = "casual"
	Expert   Level = "expert"
	Master   Level = "master"
)

// Levels returns them all, the weakest first.
func Levels() (all []Level) {
	for _, level := range bot.Levels {
		all = append(all, Level(level))
	}
	return all
}

// New returns a player for one seat, which is not safe for concurrent use. Given the
// same seed and the same views, it makes the same choices. A view that was read from
// JSON must have passed [game.View.Validate].
func New(level Level, seed uint64) (game.Player, error) { return bot.New(string(level), seed) }

// Advice is what a level makes of one view.
type Advice struct {
	Best game.Action `json:"best"` // what it would play
	// Values hold the seat's chance to win the set, or a Z match, after each of the view's legal
	// actions. The levels below [Expert] value nothing themselves, and give the expert's.
	Values []float64 `json:"values"`
}

// Advise judges a view by itself, and is safe for concurrent use. It refuses one that
// has no legal action, or that the rules could not have given.
//
// [Master] also reads what the opponent's choices gave away of a private look, if the
// view's events go back to the start of its set or Z match.
func Advise(level Level, v game.View) (Advice, error) {
	best, values, err := advice.On(string(level), &v)
	return Advice{best, values}, err
}
