package club

import (
	"slices"
	"sync"

	"github.com/logic-highlow/highlow/internal/server/club/board"
	"github.com/logic-highlow/highlow/internal/server/club/clubname"
	"github.com/logic-highlow/highlow/internal/server/club/store"
)

// A roster is a node's copy of the players, for the hooks that must not wait for a database.
type roster struct {
	mu       sync.RWMutex
	revision int64
	settings store.Settings
	byKey    map[string]*board.Player
	byID     map[int32]*board.Player
	owners   map[string]int32 // of each form of a name
}

func (r *roster) apply(changes *store.Changes) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.revision, r.settings = changes.Revision, changes.Settings; changes.Whole {
		r.byKey, r.byID, r.owners = map[string]*board.Player{}, map[int32]*board.Player{}, map[string]int32{}
	}
	for _, p := range changes.Players {
		if before := r.byID[p.ID]; before != nil {
			for _, form := range before.Forms() {
				delete(r.owners, form)
			}
		}
	}
	for _, p := range changes.Players { // only now, since a name may have changed hands
		r.byKey[p.Key], r.byID[p.ID] = p, p
		for _, form := range p.Forms() {
			r.owners[form] = p.ID
		}
	}
}

func (r *roster) seen() int64 {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.revision
}

func (r *roster) club() store.Settings {
	r.mu.RLock()
	defer r.mu.RUnlock()
	return r.settings
}

// Player returns one with the id 0 for a key that the club does not know.
func (r *roster) Player(key string) *board.Player {
	r.mu.RLock()
	defer r.mu.RUnlock()
	if p := r.byKey[key]; p != nil {
		return p
	}
	return &board.Player{Key: key}
}

// WithID likewise returns an empty one.
func (r *roster) WithID(id int32) *board.Player {
	r.mu.RLock()
	defer r.mu.RUnlock()
	if p := r.byID[id]; p != nil {
		return p
	}
	return new(board.Player)
}

func (r *roster) ownedByOthers(p *board.Player) func(form string) bool {
	return func(form string) bool {
		r.mu.RLock()
		defer r.mu.RUnlock()
		owner := r.owners[form]
		return owner != 0 && owner != p.ID
	}
}

// isGuest reports whether a player goes by a name that is not its to use.
func (r *roster) isGuest(p *board.Player, name string) bool {
	if name == p.Name || p.IsHouse() {
		return false
	}
	return clubname.IsHouse(name) || slices.ContainsFunc(clubname.Owned(name), r.ownedByOthers(p))
}
