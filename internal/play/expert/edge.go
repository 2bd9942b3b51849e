package expert

import (
	"math"

	"github.com/logic-highlow/highlow/game"
)

// All that the expert estimates in a set is in this file.

// A price is what an unused item is worth.
type price struct {
	points float64 // with a whole set in which to pick its moment
	idle   float64 // the last calls of a set, in which it is no use
}

type priceList [1 << 8]price

// prices follow how often each item's holder wins between experts with
// "highlow arena --random-items". BACKDOOR's is only for guessing a ranking.
var prices = priceList{
	game.XRay:      {0.88, 0},
	game.VoidScan:  {0.62, 1},
	game.Trace:     {0.8, 3},
	game.Leak:      {0.56, 0},
	game.Swap:      {0.58, 0},
	game.Spoof:     {0.82, 0},
	game.Scramble:  {0.3, 0},
	game.Firewall:  {0.25, 0},
	game.LockIn:    {0.52, 1},
	game.Overclock: {1.0, 0},
	game.Tarpit:    {0.36, 1},
	game.Backdoor:  {0.9, 2},
}

const (
	callsPerDeck = game.DeckSize - 1
	callsPerSet  = callsPerDeck * game.DecksPerSet

	// An item keeps all but 1/e of its price while this many calls are to come,
	patience = 2.5
	// and each other item in the hand, which needs a turn of its own, adds this many.
	crowding = 1.2

	// A theft counts twice, as a gain and a loss, unless the item is used first.
	// It costs what the victim is shown.
	theftShare = 1.4
	theftCost  = 0.36
	// A look that is as good on the first turn as later is often gone before the thief comes.
	hasteShare = 0.6

	// The points that a private look is worth to the player not to move.
	perCardKnown = 0.018 // for each card placed, at each call to come
	perSureCall  = 0.15  // for each of those cards that is in the deck
)

// slope returns what a point adds to the log-odds of winning the set. A lead
// counts for more as the calls that could undo it run out.
func slope(calls float64) float64 { return 1.8 / math.Sqrt(calls+0.5) }

// lead returns by how many points one hand beats the other, with that many calls to come.
func (l *priceList) lead(mine, theirs []game.Item, calls float64) float64 {
	return l.worth(mine, theirs, calls) - l.worth(theirs, mine, calls)
}

func (l *priceList) worth(hand, against []game.Item, calls float64) (points float64) {
	for _, item := range hand {
		p := l[item]
		if item == game.Backdoor {
			p.points = max(theftShare*l.loot(against)-theftCost, 0)
		}
		chances := max(calls-p.idle, 0) / (patience + crowding*float64(len(hand)-1))
		points += p.points * (1 - math.Exp(-chances))
	}
	return points
}

// loot returns the price of the best item to steal from a hand.
func (l *priceList) loot(hand []game.Item) (points float64) {
	for _, item := range hand {
		p := l[item].points
		if item == game.Trace || item == game.VoidScan {
			p *= hasteShare
		}
		points = max(points, p)
	}
	return points
}

// An insight is the face-down cards that one player has seen.
type insight struct {
	void int8
	deck uint8 // bit n: the card that is next when n are left
}

func (in insight) points(left int8) (points float64) {
	points = perCardKnown * float64(in.void*left)
	for n := int8(1); n <= left; n++ {
		if in.deck&(1<<n) != 0 {
			points += perSureCall + perCardKnown*float64(left-n)
		}
	}
	return points
}

func spiedBy(v *game.View) (in insight) {
	for i, slot := range v.Deck {
		if slot.Spied {
			in.deck |= 1 << (len(v.Deck) - i)
		}
	}
	for _, slot := range v.Void {
		if slot.Spied {
			in.void++
		}
	}
	return in
}

func (s spot) insight() (in insight) {
	for tags := s.tags; tags != 0; tags >>= tagBits {
		if tag := tags & inVoid; tag == inVoid {
			in.void++
		} else {
			in.deck |= 1 << tag
		}
	}
	return in
}

// An edge corrects the solver's values for what the solver leaves out.
type edge struct {
	// By the cards left in the deck:
	slope [callsPerDeck + 1]float64
	odds  [callsPerDeck + 1]float64 // the factor for items, and for the opponent's looks
}

func edgeOf(v *game.View) (e edge) {
	spied := spiedBy(v)
	// Near the goal a set has fewer calls to come than cards.
	untilGoal := 2 * float64(game.PointsPerSet-max(v.Score[0], v.Score[1]))
	for left := range len(v.Deck) + 1 {
		calls := float64(left + callsPerDeck*(game.DecksPerSet-v.DeckNumber))
		calls = min(calls, untilGoal)
		points := prices.lead(v.Items[v.Seat], v.Items[v.Seat.Other()], calls) - spied.points(int8(left))
		e.slope[left] = slope(calls)
		e.odds[left] = math.Exp(points * e.slope[left])
	}
	return e
}

func (e *edge) correct(chance float64, at spot) float64 {
	odds := e.odds[at.Left]
	if odds == 0 {
		return chance
	}
	if at.tags != 0 {
		odds *= math.Exp(at.insight().points(at.Left) * e.slope[at.Left])
	}
	return withOdds(chance, odds)
}

func withOdds(chance, factor float64) float64 { return chance * factor / (chance*factor + 1 - chance) }
