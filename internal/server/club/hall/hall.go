// Package hall is a node's copy of a club's tournaments. It does no I/O: it is given
// their stored events, and says how each stands, as the routes show it.
package hall

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/internal/server/quota"
)

// The finished tournaments that are kept ready, in each of two generations.
const (
	maxRecalled = 16
	recallTime  = time.Minute
)

// A Hall is safe for concurrent use. The zero value is empty.
type Hall struct {
	mu       sync.Mutex
	current  map[string]*Contest
	recalled quota.Recent[string, *Contest]
	changed  time.Time
}

// Apply takes up what has changed in the database.
func (h *Hall) Apply(changes *store.Changes) {
	for c, row := range h.rearrange(changes) {
		c.take(row) // which may have to wait while a round is paired
	}
}

func (h *Hall) rearrange(changes *store.Changes) map[*Contest]store.Tournament {
	h.mu.Lock()
	defer h.mu.Unlock()
	if changes.Whole {
		h.current, h.recalled, h.changed = map[string]*Contest{}, quota.Recent[string, *Contest]{}, time.Now()
	}
	news := map[*Contest]store.Tournament{}
	for _, row := range changes.Tournaments {
		c := h.find(row.ID)
		switch h.changed = time.Now(); {
		case c != nil && c.reaches(row):
			news[c] = row
		case len(row.Events) == row.Count:
			c = newContest(row)
		default:
			h.recalled.Delete(row.ID)
			continue
		}
		if h.current[row.ID] = c; row.Archived {
			delete(h.current, row.ID)
			h.remember(c)
		}
	}
	return news
}

func (h *Hall) find(id string) *Contest {
	c, _ := h.recalled.Get(id)
	return cmp.Or(h.current[id], c)
}

func (h *Hall) remember(c *Contest) {
	h.recalled.Age(maxRecalled, recallTime)
	h.recalled.Set(c.ID, c)
}

// Find returns nil for a tournament that is archived and not kept ready, or unknown.
func (h *Hall) Find(id string) *Contest {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.recalled.Age(maxRecalled, recallTime)
	return h.find(id)
}

// Recall makes a whole stored tournament ready.
func (h *Hall) Recall(row store.Tournament) *Contest {
	c := newContest(row)
	h.mu.Lock()
	defer h.mu.Unlock()
	if row.Archived {
		h.remember(c)
	}
	return c
}

// Forget has an archived tournament read afresh.
func (h *Hall) Forget(id string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.recalled.Delete(id)
}

// Current returns those that are not archived, newest first, and when any last changed.
func (h *Hall) Current() ([]*Contest, time.Time) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.SortedFunc(maps.Values(h.current), func(a, b *Contest) int { return cmp.Compare(b.number, a.number) }), h.changed
}
