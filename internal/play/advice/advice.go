// Package advice values the choices in views that come one by one, from anywhere.
package advice

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"sync"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/internal/play/expert"
	"github.com/logic-highlow/highlow/internal/play/master"
	"github.com/logic-highlow/highlow/internal/play/model"
)

// minds keep their memory from one view to the next.
var minds sync.Pool

// On returns what a level would play in a view, and the value of each legal action.
// The same view always gets the same answer.
func On(level string, v *game.View) (best game.Action, values []float64, err error) {
	if err := errors.Join(bot.CheckLevel(level), v.Validate()); err != nil {
		return best, nil, err
	}
	switch {
	case len(v.Legal) == 0:
		return best, nil, errors.New("the view has no legal action")
	case !model.Knows(v):
		return best, nil, fmt.Errorf("no level has learned version %d of the rules", v.Settings.Rules.Version())
	case level == "master":
		return ofMaster(v)
	case level == "expert":
		values = expert.Rate(*v)
		return expert.BestBy(v, values), values, nil
	}
	player, _ := bot.New(level, seedOf(v)) // its level was checked
	best, err = player.Choose(context.Background(), *v)
	return best, expert.Rate(*v), err
}

func ofMaster(v *game.View) (game.Action, []float64, error) {
	learned, err := master.Learned()
	if err != nil {
		return game.Action{}, nil, err
	}
	mind, reused := minds.Get().(*master.Mind)
	if !reused {
		mind = learned.NewMind()
	}
	defer minds.Put(mind)
	mind.Forget()
	mind.Observe(v)
	opinion := mind.Weigh(v)
	return opinion.Best(), opinion.Ratings, nil
}

// seedOf lets a level that draws lots draw differently in each position.
func seedOf(v *game.View) uint64 {
	hash := fnv.New64a()
	_, _ = fmt.Fprintf(hash, "%d %d %d %d %d %d", v.Seat, v.Score, v.Base, v.Discards, v.Offer, v.Legal) // a hash takes every write
	return hash.Sum64()
}
