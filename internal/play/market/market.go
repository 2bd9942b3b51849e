// Package market plays out a draft, given what each hand would be worth.
package market

import (
	"math/bits"
	"slices"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
)

const (
	wholeOffer = 1<<draft.OfferSize - 1

	// The picks of whoever begins an alternating draft, as bits from the lowest.
	setsPicks = 0b010101
	zPicks    = 0b011001
)

// A Market holds one seat's chance to win the set, or the Z match, with each hand
// of an offer. A hand is a set of places in the offer, as bits.
type Market [wholeOffer + 1]float64

// Of asks chance about each way to share out the offer.
func Of(offer []game.Item, chance func(mine, theirs []game.Item) float64) *Market {
	var m Market
	for hand := range m {
		if bits.OnesCount(uint(hand)) != draft.HandSize {
			continue
		}
		var hands [2][]game.Item
		for i, item := range offer {
			hands[hand>>i&1] = append(hands[hand>>i&1], item)
		}
		m[hand] = chance(hands[1], hands[0])
	}
	return &m
}

func handOf(offer []game.Item, items ...game.Item) (hand int) {
	for _, item := range items {
		hand |= 1 << slices.Index(offer, item)
	}
	return hand
}

func firstPickersTurns(z bool) int {
	if z {
		return zPicks
	}
	return setsPicks
}

// FirstPick returns the chance of a seat that picks first in an alternating draft.
func (m *Market) FirstPick(z bool) float64 { return m.afterPicks(0, 0, firstPickersTurns(z)) }

// RatePicks plays out an alternating draft from each of v.Legal, with both at their best.
func (m *Market) RatePicks(v *game.View, ratings []float64) {
	mine, theirs := handOf(v.Offer, v.Items[v.Seat]...), handOf(v.Offer, v.Items[v.Seat.Other()]...)
	myPicks := firstPickersTurns(v.Race != nil)
	if myPicks>>bits.OnesCount(uint(mine|theirs))&1 == 0 {
		myPicks ^= wholeOffer
	}
	for i, pick := range v.Legal {
		ratings[i] = m.afterPicks(mine|handOf(v.Offer, pick.Item), theirs, myPicks)
	}
}

func (m *Market) afterPicks(mine, theirs, myPicks int) float64 {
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

// A Ranking lists places in the offer.
type Ranking = draft.Ranking[int]

// RankingOf returns the places of an action's ranking.
func RankingOf(offer []game.Item, rank game.Action) (r Ranking) {
	for i, item := range rank.Ranking {
		r[i] = slices.Index(offer, item)
	}
	return r
}

// AfterRankings returns the seat's chance if these two meet, before any toss.
func (m *Market) AfterRankings(mine, theirs Ranking) float64 {
	return m.afterTosses(&tosses{rankings: [2]Ranking{mine, theirs}}, 0, 0)
}

// tosses answers a draft's draws from the bits of a number, and then with 0.
type tosses struct {
	rankings    [2]Ranking
	bits, drawn int
}

func (t *tosses) IntN(int) int {
	t.drawn++
	return t.bits >> (t.drawn - 1) & 1
}

// afterTosses averages over the outcomes of every collision after the first few,
// whose outcomes are given as bits.
func (m *Market) afterTosses(t *tosses, outcomes, given int) float64 {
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
