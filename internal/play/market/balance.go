package market

import (
	"math/bits"
	"sync"

	"github.com/logic-highlow/highlow/draft"
)

const rankings = 6 * 5 * 4

// numberOf gives the rankings the order of a view's legal actions.
func numberOf(r Ranking) int {
	second, third := r[1], r[2]
	for _, earlier := range r[:2] {
		if earlier < r[2] {
			third--
		}
	}
	if r[0] < r[1] {
		second--
	}
	return (r[0]*5+second)*4 + third
}

// EachRanking calls do with every ranking, and its place among a view's legal actions.
func EachRanking(do func(n int, r Ranking)) {
	for i := range draft.OfferSize * draft.OfferSize * draft.OfferSize {
		r := Ranking{i / 36, i / 6 % 6, i % 6}
		if r[0] != r[1] && r[0] != r[2] && r[1] != r[2] {
			do(numberOf(r), r)
		}
	}
}

// A share is the chance of ending with one hand.
type share struct {
	hand   int
	chance float64
}

// againstFirst holds what the ranking 0 1 2 gets against each. Any other is that
// one with the places renamed.
var againstFirst = sync.OnceValue(func() (shares [rankings][]share) {
	EachRanking(func(n int, theirs Ranking) {
		for hand := range wholeOffer {
			if bits.OnesCount(uint(hand)) != draft.HandSize {
				continue
			}
			var only Market
			only[hand] = 1
			if chance := only.AfterRankings(Ranking{0, 1, 2}, theirs); chance > 0 {
				shares[n] = append(shares[n], share{hand, chance})
			}
		}
	})
	return shares
})

type payoffs [rankings][rankings]float64

func (m *Market) payoffs() *payoffs {
	var p payoffs
	shares := againstFirst()
	EachRanking(func(row int, mine Ranking) {
		places := mine[:]
		for place := range draft.OfferSize {
			if place != mine[0] && place != mine[1] && place != mine[2] {
				places = append(places, place)
			}
		}
		var renamed Market
		var hands [len(renamed)]int
		for hand := 1; hand < len(hands); hand++ {
			hands[hand] = hands[hand&(hand-1)] | 1<<places[bits.TrailingZeros(uint(hand))]
			renamed[hand] = m[hands[hand]]
		}
		EachRanking(func(n int, r Ranking) {
			var sum float64
			for _, s := range shares[n] {
				sum += float64(s.chance * renamed[s.hand])
			}
			p[row][numberOf(Ranking{places[r[0]], places[r[1]], places[r[2]]})] = sum
		})
	})
	return &p
}

// A Balance is a ranked draft in which neither side could do better by itself.
// A list that is always the same can be played around, so each side has a mix.
type Balance struct {
	Chance  float64              // the market's seat's
	mixes   [2][rankings]float64 // that seat's, and the other's
	ratings [2][rankings]float64 // each side's own chance, against the other's mix
}

// Rating returns a side's chance with a ranking: side 0 is the market's seat.
func (b *Balance) Rating(side int, r Ranking) float64 { return b.ratings[side][numberOf(r)] }

// Share returns how often a side should hand in a ranking.
func (b *Balance) Share(side int, r Ranking) float64 { return b.mixes[side][numberOf(r)] }

// Balance solves the ranked draft.
func (m *Market) Balance() *Balance {
	p := m.payoffs()
	b := &Balance{mixes: solve(p)}
	for mine := range p {
		for theirs, chance := range &p[mine] {
			b.ratings[0][mine] += b.mixes[1][theirs] * chance
			b.ratings[1][theirs] += b.mixes[0][mine] * (1 - chance)
		}
	}
	for mine, share := range b.mixes[0] {
		b.Chance += share * b.ratings[0][mine]
	}
	return b
}
