package referee

import (
	"container/list"
	"net/netip"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
)

const (
	// maxKeptBytes are for all matches together: about 5,000 that have ended.
	maxKeptBytes = 256 << 20
	sweepEvery   = time.Hour
)

// shelves hold the tables that have a match, each under one address. When there is no
// room, the address that takes the most loses its oldest.
type shelves struct {
	byNetwork          map[netip.Prefix]*shelf
	count, bytes, most int
}

type shelf struct {
	network netip.Prefix
	tables  list.List // the least recently used first
	bytes   int
}

func (ss *shelves) weight(network netip.Prefix) int {
	if s := ss.byNetwork[network]; s != nil {
		return s.bytes
	}
	return 0
}

// put charges a table to the lighter of its callers, or an opponent could have it
// forgotten by filling its own shelf.
func (ss *shelves) put(t *table, callers [2]netip.Prefix) {
	network := callers[0]
	if other := callers[1]; !network.IsValid() || other.IsValid() && ss.weight(other) < ss.weight(network) {
		network = other
	}
	s := ss.byNetwork[network]
	if s == nil {
		s = &shelf{network: network}
		ss.byNetwork[network] = s
	}
	t.shelf, t.place, t.used = s, s.tables.PushBack(t), time.Now()
	s.bytes, ss.bytes, ss.count = s.bytes+t.bytes, ss.bytes+t.bytes, ss.count+1
}

func (ss *shelves) take(t *table) {
	s := t.shelf
	if s == nil {
		return
	}
	s.tables.Remove(t.place)
	s.bytes, ss.bytes, ss.count = s.bytes-t.bytes, ss.bytes-t.bytes, ss.count-1
	if t.shelf, t.place = nil, nil; s.tables.Len() == 0 {
		delete(ss.byNetwork, s.network)
	}
}

func (ss *shelves) heaviest() (heaviest *shelf) {
	for _, s := range ss.byNetwork {
		if heaviest == nil || s.bytes > heaviest.bytes {
			heaviest = s
		}
	}
	return heaviest
}

func (s *shelf) oldest() *table { return s.tables.Front().Value.(*table) }

// keep notes what a table now takes and shows, and makes room for it.
func (r *Referee) keep(t *table, bytes int, callers [2]netip.Prefix, shows []Show) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if t.evicted || r.tables[t.id] != t {
		return
	}
	r.stage.put(t.id, shows)
	r.shelves.take(t)
	if t.bytes = bytes; bytes > 0 {
		r.shelves.put(t, callers)
	}
	for r.shelves.bytes > r.shelves.most {
		s := r.shelves.heaviest()
		r.log.Warn("the referee is full, and forgets a match", "address", s.network.Addr().String())
		r.forgot = time.Now()
		r.stats.Refusals["full"]++
		r.evict(s.oldest())
	}
}

// evict is like a restart to whoever is at the table: they call again.
func (r *Referee) evict(t *table) {
	r.stage.put(t.id, nil)
	r.shelves.take(t)
	if t.evicted = true; t.visits == 0 {
		delete(r.tables, t.id)
	}
	r.lookAt(t)
}

func (r *Referee) keepSweeping() {
	ticker := time.NewTicker(sweepEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			r.sweep()
		case <-r.closing.Done():
			return
		}
	}
}

func (r *Referee) sweep() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, s := range r.shelves.byNetwork {
		for s.tables.Len() > 0 && time.Since(s.oldest().used) >= link.TicketLife {
			r.evict(s.oldest())
		}
	}
}
