package bot

import (
	"slices"

	"github.com/logic-highlow/highlow/game"
)

// foldBelow is the least chance on which the casual bot risks a pot.
const foldBelow = 0.7

var fold = game.Action{Kind: game.Fold}

// casual plays by rules of thumb, and never looks beyond the next call.
func casual(v game.View) game.Action {
	switch v.Phase {
	case game.PhaseRank:
		return game.Action{Kind: game.Rank, Ranking: [3]game.Item(bestFirst(v.Offer))}
	case game.PhasePick:
		return slices.MinFunc(v.Legal, func(a, b game.Action) int { return byPreference(a.Item, b.Item) })
	case game.PhasePlay:
		return play(&situation{v})
	default:
		return v.Default()
	}
}

func play(s *situation) game.Action {
	for _, item := range bestFirst(s.Items[s.Seat]) {
		if target, wanted := wants(s, item); wanted {
			if use := (game.Action{Kind: game.Use, Item: item, Target: target}); s.Allows(use) {
				return use
			}
		}
	}
	if s.folding() {
		return fold
	}
	if s.pushing() {
		return push
	}
	return s.Odds.Likelier()
}

// preference orders the draft, and settles which item gets the turn's one use.
var preference = []game.Item{
	game.XRay, game.Overclock, game.Spoof, game.Backdoor, game.Swap, game.LockIn,
	game.VoidScan, game.Tarpit, game.Trace, game.Firewall, game.Leak, game.Scramble,
}

func byPreference(a, b game.Item) int { return place(a) - place(b) }

// place puts an item that the bot does not know last.
func place(item game.Item) int {
	if i := slices.Index(preference, item); i >= 0 {
		return i
	}
	return len(preference)
}

// bestFirst inserts, since a sort for one more type would add to the browser's engine.
func bestFirst(items []game.Item) []game.Item {
	sorted := slices.Clone(items)
	for i := range sorted {
		for ; i > 0 && byPreference(sorted[i], sorted[i-1]) < 0; i-- {
			sorted[i], sorted[i-1] = sorted[i-1], sorted[i]
		}
	}
	return sorted
}
