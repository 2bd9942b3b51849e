package peer

import (
	"io"

	"github.com/logic-highlow/highlow/game"
)

// A Step is one moment of a recorded match.
type Step struct {
	// Views are what each seat knew, with the events that led here.
	Views [2]game.View `json:"views"`
	// Actions are what each seat then chose, if anything.
	Actions [2]game.Action `json:"actions"`
	// Hidden holds the face-down cards. They, and the private looks in Views,
	// are known only for decks of which the record has both seeds.
	Hidden game.Layout `json:"hidden"`
}

// Replay is [Verify], and also returns the match step by step. A corrupt or
// unsupported record has no steps.
func Replay(r io.Reader) (Report, []Step, error) {
	report, l, err := verify(r)
	if l == nil {
		return report, nil, err
	}
	moments := l.Outcome().Moments
	steps := make([]Step, len(moments))
	knowledge := [2]game.Knowledge{game.NewKnowledge(0), game.NewKnowledge(1)}
	for i, m := range moments {
		cards := m.Cards()
		steps[i].Hidden = cards.Only(m.Hidden)
		for seat := range knowledge {
			m.Tell(&knowledge[seat], cards)
			steps[i].Views[seat] = knowledge[seat].View(m.State)
		}
		if i > 0 {
			steps[i-1].Actions = m.Actions
		}
	}
	return report, steps, nil
}
