// Package expert rates the choices in a view. Other bots are measured against it,
// so its choices never change.
//
// It searches the rest of its turn exactly, over all that it knows of the cards,
// and tries each item through the real rules with every card that it could show.
// Where the turn ends it takes the solver's value, and corrects that by an
// estimate of what the unused items and the private looks are worth.
//
// In a Z match it searches the rest of the deck in that way, and then takes the
// value from an exact table of the race without items, filled on first use.
package expert

import (
	"slices"

	"github.com/logic-highlow/highlow/game"
)

// rounding must not decide between equal ratings, or machines could differ.
const rounding = 1e-12

// Best returns the action with the best rating. The view must have a legal one.
func Best(v game.View) game.Action { return BestBy(&v, Rate(v)) }

// BestBy is [Best] for a view that has been rated.
func BestBy(v *game.View, ratings []float64) game.Action {
	// Among equals, as in a set already won or lost, it plays what a clock would.
	best := slices.Index(v.Legal, v.Default())
	for i, rating := range ratings {
		if rating > ratings[best]+rounding {
			best = i
		}
	}
	return v.Legal[best]
}

// Rate returns, for each of v.Legal, the seat's chance to win the set after it,
// or to win a Z match.
func Rate(v game.View) []float64 {
	ratings := make([]float64, len(v.Legal))
	switch v.Phase {
	case game.PhasePlay:
		if v.Race != nil {
			rateZPlays(&v, ratings)
		} else {
			ratePlays(&v, ratings)
		}
	case game.PhaseRank:
		rateRankings(&v, ratings)
	case game.PhasePick:
		marketOf(&v).RatePicks(&v, ratings)
	default:
		for i := range ratings {
			ratings[i] = 0.5
		}
	}
	return ratings
}

// Exact reports whether [Rate] estimates nothing in this view: no item is left
// or at work, nobody has had a private look, and a Z match has no draft to come.
func Exact(v game.View) bool {
	if v.Race != nil && !afterLastDraft(&v) {
		return false
	}
	if v.Phase != game.PhasePlay || len(v.Items[0])+len(v.Items[1])+len(v.Effects) > 0 {
		return false
	}
	return spotOf(&v).tags == 0 && spiedBy(&v) == insight{}
}

func ratePlays(v *game.View, ratings []float64) {
	s := newSearch(v)
	defer s.release()
	at := spotOf(v)
	high, low := s.calls(at)
	for i, action := range v.Legal {
		switch action.Kind {
		case game.High:
			ratings[i] = high
		case game.Low:
			ratings[i] = low
		case game.Fold:
			ratings[i] = s.fold(at)
		default:
			ratings[i] = rateUse(v, action)
		}
	}
}
