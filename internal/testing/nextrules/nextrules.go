// Package nextrules adds a ruleset to every test binary that imports it, just as
// a later release would: one more item, and one changed number.
package nextrules

import (
	"slices"

	"github.com/logic-highlow/highlow/internal/rules"
)

// How the ruleset differs from the last real one.
const (
	Item         = "gambit"
	PointsPerSet = 7
)

// Version is the ruleset's number. No build knows the one after it.
var Version = add()

func add() int {
	next := *rules.All[len(rules.All)-1]
	next.PointsPerSet = PointsPerSet
	next.Items = append(slices.Clone(next.Items), rules.Item{
		ID: Item, Name: "GAMBIT", Kind: "intel", Pools: rules.InSets | rules.InZ,
		Text:  rules.Text{EN: "You see the next card, and the opponent the Void.", JA: "自分は次のカードを、相手はヴォイドを見る。"},
		Steps: []rules.Step{{Op: rules.Look, Zone: rules.NextCard}, {Op: rules.Show, Zone: rules.HiddenVoid}},
	})
	rules.All = append(rules.All, &next)
	return len(rules.All)
}
