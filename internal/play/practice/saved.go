package practice

import (
	"errors"
	"slices"

	"github.com/logic-highlow/highlow/internal/play/recorded"
	"github.com/logic-highlow/highlow/peer"
)

// Progress is all that has been done in a match. With the match's [Config] it leads
// back there, even if the house has since learned to play otherwise.
type Progress struct {
	Moves    []recorded.Move `json:"moves"`
	Resigned bool            `json:"resigned,omitzero"`
}

var errBadProgress = errors.New("the saved moves do not fit the match")

// Progress returns what has been done, less what was undone.
func (m *Match) Progress() Progress {
	return Progress{slices.Clone(m.moves()), m.Outcome().Reason == peer.ReasonResigned}
}

// Resume is [New] for a match that had made progress. All of it can still be undone.
func Resume(config Config, p Progress) (*Match, error) {
	m, err := deal(config, p.Moves)
	for err == nil && len(m.moves()) < len(p.Moves) {
		if next := p.Moves[len(m.moves())]; next.Seat == Learner {
			err = m.Act(next.Action)
		} else {
			err = errBadProgress
		}
	}
	if err == nil && !slices.Equal(m.moves()[:len(p.Moves)], p.Moves) {
		err = errBadProgress
	}
	if err == nil && p.Resigned {
		err = m.Resign()
	}
	if err != nil {
		return nil, err
	}
	m.saved = nil
	return m, nil
}
