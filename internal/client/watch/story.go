package watch

import (
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/coach"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
)

// A Step is one moment of a match.
type Step struct {
	// View is from seat 0's side, but shows only what was public then, and allows no action.
	View game.View
	// Seen holds the face-down slots that each seat had looked at.
	Seen      [2]game.Slots
	StateHash string

	// These are known once the deck has been audited:
	Hidden game.Layout  // its face-down cards
	Looks  []game.Event // what a look in this step showed its player
}

// A story is the steps of a ledger's moments.
type story struct {
	steps     []Step
	moments   []*ledger.Moment
	knowledge []game.Knowledge // of one who is shown no look, after each
	disclosed int              // so many steps hide nothing any more
}

// follow returns the first step that is new, and the first that has changed in any way. A
// resignation takes back the steps that its player had yet to see.
func (s *story) follow(moments []*ledger.Moment) (from, revised int) {
	for from < min(len(moments), len(s.moments)) && same(moments[from], s.moments[from]) {
		from++
	}
	s.steps, s.moments, s.knowledge, s.disclosed = s.steps[:from], s.moments[:from], s.knowledge[:from], min(s.disclosed, from)
	for _, m := range moments[from:] {
		s.tell(m)
	}
	for revised = from; s.disclosed < len(s.steps); s.disclosed++ {
		m := s.moments[s.disclosed]
		if m.Deck == nil {
			continue
		}
		if m.Cards() == (game.Layout{}) {
			break
		}
		s.steps[s.disclosed].disclose(m)
		revised = min(revised, s.disclosed)
	}
	return from, revised
}

// same allows for the last moment of a match, which a ledger may make anew each time.
func same(a, b *ledger.Moment) bool {
	return a == b || a.Hash == b.Hash && slices.Equal(a.Events, b.Events)
}

func (s *story) tell(m *ledger.Moment) {
	public := game.NewKnowledge(0)
	if len(s.knowledge) > 0 {
		public = s.knowledge[len(s.knowledge)-1]
	}
	public.Observe(m.Events...)
	step := Step{View: public.View(m.State), Seen: coach.Looked(m.State), StateHash: m.Hash.String()}
	step.View.Legal = step.View.Legal[:0]
	s.steps, s.moments, s.knowledge = append(s.steps, step), append(s.moments, m), append(s.knowledge, public)
}

func (s *Step) disclose(m *ledger.Moment) {
	cards := m.Cards()
	s.Hidden = cards.Only(m.Hidden)
	for _, e := range m.Events {
		if e.Kind == game.EventLooked {
			s.Looks = append(s.Looks, game.Event{Kind: game.EventSaw, Seat: e.Seat, Slots: e.Slots, Cards: cards.Only(e.Slots)})
		}
	}
}
