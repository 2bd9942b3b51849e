package tui

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/logic-highlow/highlow/game"
)

// Pauses stop when the player's own clock runs, or is this close to starting.
const hurryBelow = 4 * time.Second

// readingTime is how long a new card is on show before a call is taken.
const readingTime = 500 * time.Millisecond

// A dwellFunc says how long a frame stays before the next may replace it.
type dwellFunc func(frame) time.Duration

func dwellOn(f frame) (longest time.Duration) {
	if f.Anew {
		return 0
	}
	for _, e := range f.View.Events {
		var dwell time.Duration
		switch e.Kind {
		case game.EventTurned, game.EventHit, game.EventBanked, game.EventCorrect:
			dwell = 700 * time.Millisecond
		case game.EventActed:
			if e.Seat != f.View.Seat {
				dwell = 700 * time.Millisecond
			}
		case game.EventBust, game.EventExposed, game.EventSwapped, game.EventLooked,
			game.EventWrong, game.EventCleared, game.EventThrough:
			dwell = 1100 * time.Millisecond
		case game.EventAudited:
			dwell = 1800 * time.Millisecond
		case game.EventClaimed, game.EventContested, game.EventFilled:
			if dwell = 700 * time.Millisecond; f.View.Phase != game.PhasePick {
				dwell = 3500 * time.Millisecond // the whole draft is on show
			}
		default:
		}
		longest = max(longest, dwell)
	}
	return longest
}

// catchUp shows the news that is due, and asks to be woken for the rest.
func (m *model) catchUp() tea.Cmd {
	for len(m.backlog) > 0 {
		if wait := m.heldUntil.Sub(m.now()); wait > 0 && !slices.ContainsFunc(m.backlog, m.isUrgent) {
			return wakeAfter(wait)
		}
		m.showNext()
	}
	if wait := m.readBy.Sub(m.now()); wait > 0 {
		return wakeAfter(wait)
	}
	return nil
}

func wakeAfter(wait time.Duration) tea.Cmd {
	return tea.Tick(wait, func(time.Time) tea.Msg { return pauseOver{} })
}

func (m *model) isUrgent(n news) bool {
	switch n := n.(type) {
	case frame:
		return n.Anew || len(n.View.Legal) > 0 && !n.Deadline.IsZero() && n.ShowBy.Sub(m.now()) < hurryBelow
	case closed:
		return true
	}
	return false
}

func (m *model) skipPauses() {
	for len(m.backlog) > 0 {
		m.showNext()
	}
	m.heldUntil, m.readBy = time.Time{}, time.Time{}
}

func (m *model) showNext() {
	n, before := m.backlog[0], m.View
	m.backlog = m.backlog[1:]
	if m.learn(n); m.overlay == reviewOverlay && m.review == nil {
		m.overlay = noOverlay // its match has gone
	}
	m.startClock(m.visit)
	if f, ok := n.(frame); ok && (f.Task != nil) == m.isDrill() {
		m.heldUntil = m.now().Add(m.dwell(f))
		if f.View.Base != before.Base {
			m.readBy = m.now().Add(min(m.dwell(f), readingTime))
		}
		m.react(before)
	}
}
