package ledger

import (
	"iter"

	"github.com/logic-highlow/highlow/game"
)

// A Step is a moment as each seat knew it. It converts to a peer.Step.
type Step struct {
	Views   [2]game.View
	Actions [2]game.Action // that followed
	Hidden  game.Layout
}

// Steps yields the moments that count.
func (o Outcome) Steps() iter.Seq[Step] {
	return func(yield func(Step) bool) {
		knowledge := [2]game.Knowledge{game.NewKnowledge(0), game.NewKnowledge(1)}
		for i, m := range o.Moments {
			cards := m.Cards()
			step := Step{Hidden: cards.Only(m.Hidden)}
			for seat := range knowledge {
				m.Tell(&knowledge[seat], cards)
				step.Views[seat] = knowledge[seat].View(m.State)
			}
			if i+1 < len(o.Moments) {
				step.Actions = o.Moments[i+1].Actions
			}
			if !yield(step) {
				return
			}
		}
	}
}
