package expert

import (
	"cmp"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/solver"
)

const (
	// guesses is how many rankings of the opponent's each of ours is tried against.
	guesses = 8
	// whim is how far, in points, an opponent's taste strays from our prices.
	whim = 0.12

	wholeOffer = 1<<draft.OfferSize - 1

	// The picks of whoever begins an alternating draft, as bits from the lowest.
	setsPicks = 0b010101
	zPicks    = 0b011001
)

// A market holds the seat's chance to win the set, or the Z match, with each hand
// of an offer. A hand is a set of positions in the offer, as bits.
type market [wholeOffer + 1]float64

func marketOf(v *game.View) *market {
	var m market
	for hand := range m {
		if bits.OnesCount(uint(hand)) != draft.HandSize {
			continue
		}
		var hands [2][]game.Item
		for i, item := range v.Offer {
			hands[hand>>i&1] = append(hands[hand>>i&1], item)
		}
		m[hand] = chanceWith(v, hands[1], hands[0])
	}
	return &m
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

func handOf(v *game.View, items ...game.Item) (hand int) {
	for _, item := range items {
		hand |= 1 << slices.Index(v.Offer, item)
	}
	return hand
}

// ratePicks plays out the alternating draft, with both at their best.
func ratePicks(v *game.View, ratings []float64) {
	m := marketOf(v)
	mine, theirs := handOf(v, v.Items[v.Seat]...), handOf(v, v.Items[v.Seat.Other()]...)
	myPicks := setsPicks
	if v.Race != nil {
		myPicks = zPicks
	}
	if myPicks>>bits.OnesCount(uint(mine|theirs))&1 == 0 {
		myPicks ^= wholeOffer
	}
	for i, pick := range v.Legal {
		ratings[i] = m.afterPicks(mine|handOf(v, pick.Item), theirs, myPicks)
	}
}

func (m *market) afterPicks(mine, theirs, myPicks int) float64 {
	if mine|theirs == wholeOffer {
		return m[mine]
	}
	myTurn := myPicks>>bits.OnesCount(uint(mine|theirs))&1 != 0
	best, worst := 0.0, 1.0
	for left := wholeOffer &^ (mine | theirs); left != 0; left &= left - 1 {
		if pick := left & -left; myTurn {
			best = max(best, m.afterPicks(mine|pick, theirs, myPicks))
		} else {
			worst = min(worst, m.afterPicks(mine, theirs|pick, myPicks))
		}
	}
	if myTurn {
		return best
	}
	return worst
}

// rateRankings tries each ranking against likely ones of the opponent's. The best
// three are not always the best list: what is contested may leave a place to chance.
func rateRankings(v *game.View, ratings []float64) {
	m, likely := marketOf(v), guessRankings(v)
	var t tosses
	for i, action := range v.Legal {
		var mine draft.Ranking[int]
		for place, item := range action.Ranking {
			mine[place] = slices.Index(v.Offer, item)
		}
		for _, theirs := range likely {
			t.rankings = [2]draft.Ranking[int]{mine, theirs}
			ratings[i] += m.afterTosses(&t, 0, 0) / guesses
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

// tosses answers a draft's draws from the bits of a number, and then with 0.
type tosses struct {
	rankings    [2]draft.Ranking[int]
	bits, drawn int
}

func (t *tosses) IntN(int) int {
	t.drawn++
	return t.bits >> (t.drawn - 1) & 1
}

// afterTosses averages over the outcomes of every collision after the first few,
// whose outcomes are given as bits.
func (m *market) afterTosses(t *tosses, outcomes, given int) float64 {
	t.bits, t.drawn = outcomes, 0
	var mine, filled, collisions int
	for _, claim := range draft.Resolve(draft.Offer[int]{0, 1, 2, 3, 4, 5}, t.rankings, t) {
		if claim.How == draft.Contested {
			collisions++
		}
		if claim.How == draft.Filled {
			filled |= 1 << claim.Item
		} else if claim.Seat == 0 {
			mine |= 1 << claim.Item
		}
	}
	if collisions > given {
		return (m.afterTosses(t, outcomes, given+1) + m.afterTosses(t, outcomes|1<<given, given+1)) / 2
	}
	// Chance is as likely to fill the hand in any one way as in another.
	var sum, ways float64
	for gift := filled; ; gift = (gift - 1) & filled {
		if bits.OnesCount(uint(mine|gift)) == draft.HandSize {
			sum, ways = sum+m[mine|gift], ways+1
		}
		if gift == 0 {
			return sum / ways
		}
	}
}
