package engine

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/internal/play/recorded"
	"github.com/logic-highlow/highlow/internal/ui/words"
)

// guidedSeed deals a deck that fits guidedDeck. When a change of the rules
// breaks that, TestGuidedDeckFitsTheRules names a seed that does.
const guidedSeed practice.Seed = "413221"

const guidedItem = game.XRay

var (
	high = game.Action{Kind: game.High}
	low  = game.Action{Kind: game.Low}
)

// guidedDeck is a first lesson. Each of the learner's moves has a tip, by its index.
var guidedDeck = []recorded.Move{
	{Seat: learner, Action: high},
	{Seat: learner, Action: low},
	{Seat: learner, Action: game.Action{Kind: game.Fold}},
	{Seat: house, Action: high},
	{Seat: house, Action: low},
	{Seat: learner, Action: game.Action{Kind: game.Use, Item: guidedItem}},
	{Seat: learner, Action: low},
	{Seat: learner, Action: high},
	{Seat: learner},
}

// tip takes every number from the view, so that it outlives the seed.
func tip(move int, v game.View) text {
	lower, _ := slices.BinarySearch(v.Unknown, v.Base)
	var next game.Card
	if len(v.Deck) > 0 {
		next = v.Deck[0].Card
	}
	return translate(func(lang string) string {
		return words.Say(lang, "guide."+strconv.Itoa(move), "item", guidedItem.Name(), "base", v.Base, "next", next,
			"lower", lower, "higher", len(v.Unknown)-lower, "goal", game.PointsPerSet, "decks", game.DecksPerSet)
	})
}

// skipDraft plays both seats up to the first call: the learner asks for the
// first three items offered, and the house for the rest.
func skipDraft(table *recorded.Table) error {
	play := func(seat game.Seat, a game.Action) error {
		return table.PlayScripted(recorded.Move{Seat: seat, Action: a})
	}
	ready := game.Action{Kind: game.Ready}
	if err := cmp.Or(play(learner, ready), play(house, ready)); err != nil {
		return err
	}
	offer := table.View(learner).Offer
	return cmp.Or(
		play(learner, game.Action{Kind: game.Rank, Ranking: [3]game.Item(offer)}),
		play(house, game.Action{Kind: game.Rank, Ranking: [3]game.Item(offer[3:])}),
	)
}
