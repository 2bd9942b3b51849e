package bot

import (
	"math/rand/v2"

	"github.com/logic-highlow/highlow/game"
)

const (
	middleCard = (game.NumCards + 1) / 2.0
	nearMiddle = 2 // a base that is nearer than this looks risky
	worthAFold = 2 // the least pot that it is afraid for

	thinksOfItems = 0.3 // the share of its choices
	countsCards   = 0.4 // likewise; otherwise it looks at the base alone
)

// beginner knows the rules and no more. It mostly forgets which cards are gone, folds
// by the size of the pot, and tries an item when it happens to think of one.
func beginner(seed uint64) strategy {
	rng := rand.New(rand.NewPCG(seed, 0))
	return func(v game.View) game.Action {
		if v.Phase != game.PhasePlay {
			return v.Legal[rng.IntN(len(v.Legal))]
		}
		if v.Deck[0].Card != 0 {
			return v.Odds.Likelier()
		}
		if hand := v.Items[v.Seat]; len(hand) > 0 && rng.Float64() < thinksOfItems {
			if use, ok := tryOut(&situation{v}, hand[rng.IntN(len(hand))]); ok {
				return use
			}
		}
		switch risky := max(v.Pivot-middleCard, middleCard-v.Pivot) < nearMiddle; {
		case risky && v.Pot >= worthAFold && v.Allows(fold):
			return fold
		case risky && v.Allows(push):
			return push
		case rng.Float64() < countsCards:
			return v.Odds.Likelier()
		case v.Pivot < middleCard:
			return game.Action{Kind: game.High}
		}
		return game.Action{Kind: game.Low}
	}
}

// tryOut aims an item as the casual bot would, whether or not this is the time for it.
func tryOut(s *situation, item game.Item) (game.Action, bool) {
	target, _ := wants(s, item)
	use := game.Action{Kind: game.Use, Item: item, Target: target}
	return use, s.Allows(use)
}
