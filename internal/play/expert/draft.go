package expert

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/market"
	"github.com/logic-highlow/highlow/internal/play/solver"
)

const (
	// guesses is how many rankings of the opponent's each of ours is tried against.
	guesses = 8
	// whim is how far, in points, an opponent's taste strays from our prices.
	whim = 0.12
)

func marketOf(v *game.View) *market.Market {
	return market.Of(v.Offer, func(mine, theirs []game.Item) float64 { return chanceWith(v, mine, theirs) })
}

func chanceWith(v *game.View, mine, theirs []game.Item) float64 {
	if v.Race != nil {
		return withOdds(beforeItems(v), zOdds(mine, theirs, questionsToDraft(v, 0), nodeOf(v)))
	}
	even := solver.OpenerWins(v.TieWinner == v.SetOpener)
	if v.SetOpener != v.Seat {
		even = 1 - even
	}
	return withOdds(even, math.Exp(prices.lead(mine, theirs, callsPerSet)*slope(callsPerSet)))
}

// rateRankings tries each ranking against likely ones of the opponent's. The best
// three are not always the best list: what is contested may leave a place to chance.
func rateRankings(v *game.View, ratings []float64) {
	m, likely := marketOf(v), guessRankings(v)
	for i, action := range v.Legal {
		for _, theirs := range likely {
			ratings[i] += m.AfterRankings(market.RankingOf(v.Offer, action), theirs) / guesses
		}
	}
}

// guessRankings ranks by our prices, as opponents of slightly other tastes would.
func guessRankings(v *game.View) (likely [guesses]draft.Ranking[int]) {
	list := &prices
	if v.Race != nil {
		list = &zPrices
	}
	rng := rand.New(rand.NewPCG(1, 1)) // the same view always gets the same ratings
	for g := range likely {
		var taste [draft.OfferSize]float64
		for i, item := range v.Offer {
			taste[i] = list[item].points + whim*rng.NormFloat64()
		}
		order := []int{0, 1, 2, 3, 4, 5}
		slices.SortFunc(order, func(a, b int) int { return cmp.Compare(taste[b], taste[a]) })
		likely[g] = draft.Ranking[int](order)
	}
	return likely
}
