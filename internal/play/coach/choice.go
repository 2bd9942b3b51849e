package coach

import (
	"math"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/master"
)

// A Choice is a view with its legal actions rated.
type Choice struct{ *master.Opinion }

// Consider rates the choice in a view, whose events should be all that its seat has seen.
func Consider(v game.View) (Choice, error) {
	values, err := master.For(&v)
	if err != nil {
		return Choice{}, err
	}
	mind := values.NewMind()
	mind.Observe(&v)
	return Choice{mind.Weigh(&v)}, nil
}

func (c Choice) rating(a game.Action) float64 {
	of := func(a game.Action) float64 { return c.Ratings[slices.Index(c.View.Legal, a)] }
	// At even odds on a deck's last card the calls are one, though the search may have gone deeper on either.
	if isCall := a.Kind == game.High || a.Kind == game.Low; isCall && len(c.View.Deck) == 1 && math.Abs(c.Outlook.High()-0.5) < rounding {
		return max(of(game.Action{Kind: game.High}), of(game.Action{Kind: game.Low}))
	}
	return of(a)
}

func (c Choice) best() float64 { return slices.Max(c.Ratings) }

// Judge grades a legal action. The move has no Step or MatchCost.
func (c Choice) Judge(action game.Action) Move {
	v := c.View
	m := Move{Set: v.SetNumber, Deck: v.DeckNumber, Seat: v.Seat, Action: action, Grade: Best, Exact: c.Exact}
	if v.Phase != game.PhasePlay {
		m.Deck = 0 // a Z match counts its decks on through the drafts
	}
	if cost := c.best() - c.rating(action); cost > rounding {
		m.Grade, m.Better, m.Cost, m.Mistake = gradeOf(cost), c.Best(), cost, cost >= inaccuracyCost
	}
	return m
}

// RunnerUp returns the best action that is not just the best one over again, as a
// SWAP of another unknown card is. It is the best itself if all are alike.
func (c Choice) RunnerUp() game.Action {
	best := c.Best()
	second := best
	for i, a := range c.View.Legal {
		sameAgain := a.Kind == best.Kind && a.Item == best.Item && c.Ratings[i] > c.best()-rounding
		if !sameAgain && (second == best || c.Ratings[i] > c.rating(second)) {
			second = a
		}
	}
	return second
}

// matters reports whether a choice is a real decision: one that can be got wrong.
func (c Choice) matters() bool { return c.best()-slices.Min(c.Ratings) >= inaccuracyCost/2 }
