package main

import (
	"slices"

	"github.com/logic-highlow/highlow/game"
)

// choose calls when the odds are good. Otherwise it looks at the cards if it
// can, and if not it banks the pot or, in a Z match, pushes the question.
func choose(legal []game.Action, odds game.Odds) game.Action {
	call := odds.Likelier()
	if !slices.Contains(legal, call) {
		return legal[0] // a ready check or a draft
	}
	if max(odds.High, odds.Low) >= 0.7 {
		return call
	}
	for _, action := range legal {
		if action.Kind == game.Use && action.Item.Kind() == "intel" {
			return action
		}
	}
	for _, action := range legal {
		if action.Kind == game.Fold || action.Kind == game.Push {
			return action
		}
	}
	return call
}
