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
	var steps []Step
	for step := range l.Outcome().Steps() {
		steps = append(steps, Step(step))
	}
	return report, steps, nil
}
