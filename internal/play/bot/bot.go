// Package bot holds the built-in opponents. Start with [New].
//
// A bot decides from its [game.View] alone, so it knows what a person in its
// seat would know and no more.
package bot

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/play/expert"
	"github.com/logic-highlow/highlow/internal/play/master"
	"github.com/logic-highlow/highlow/internal/play/model"
)

// Levels names the bots that [New] makes, the weakest first.
var Levels = []string{"random", "beginner", "casual", "expert", "master"}

// New returns a bot for one seat. Given the same seed and the same views, it
// makes the same choices. It is not safe for concurrent use.
func New(level string, seed uint64) (game.Player, error) {
	switch level {
	case "random":
		return random(seed), nil
	case "beginner":
		return beginner(seed), nil
	case "casual":
		return strategy(casual), nil
	case "expert":
		return strategy(expert.Best), nil
	case "master":
		return newMaster(seed)
	}
	return nil, CheckLevel(level)
}

// CheckLevel refuses a name that is not one of [Levels].
func CheckLevel(level string) error {
	if slices.Contains(Levels, level) {
		return nil
	}
	return hint.With(fmt.Errorf("unknown bot level %.40q", level), "the levels are %s", strings.Join(Levels, ", "))
}

// A Finisher is a player that is told how each match ended: its last view, with the
// events that it has not been shown, and the reason as a result gives it.
type Finisher interface {
	Finish(v game.View, reason string)
}

var errNoChoice = errors.New("the bot was asked to choose with no legal action")

// A strategy is a player that answers at once, and so needs no context.
type strategy func(v game.View) game.Action

func (s strategy) Choose(_ context.Context, v game.View) (game.Action, error) {
	if len(v.Legal) == 0 {
		return game.Action{}, errNoChoice
	}
	return s(v), nil
}

func random(seed uint64) strategy {
	rng := rand.New(rand.NewPCG(seed, 0))
	return func(v game.View) game.Action { return v.Legal[rng.IntN(len(v.Legal))] }
}

func newMaster(seed uint64) (game.Player, error) {
	values, err := master.Learned()
	if err != nil {
		return nil, err
	}
	mind, rng := values.NewMind(), rand.New(rand.NewPCG(seed, 0))
	return strategy(func(v game.View) game.Action {
		if !model.Knows(&v) {
			return casual(v)
		}
		mind.Observe(&v)
		return mind.Weigh(&v).Choose(rng)
	}), nil
}
