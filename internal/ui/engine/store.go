package engine

import (
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/peer"
)

// A savedMatch is what the page keeps of the match in progress, beside its record.
type savedMatch struct {
	Search search     `json:"search"` // for when the opponent never shows up
	Saved  peer.Saved `json:"saved"`
}

// A keptMatch describes a finished match's record.
type keptMatch struct {
	ID      string    `json:"id"`
	Ended   int64     `json:"ended"`
	Seat    int       `json:"seat"`
	Players [2]player `json:"players"`
	Result  *result   `json:"result"`
}

// A store is a [lifecycle.Store] on the page's database. Its methods do not wait:
// instead the page holds back whatever is sent after a write until that write is
// durable. So a peer still never forgets what it has sent, and a card that has
// arrived is shown at once.
type store struct {
	page    port
	search  search
	pending *lifecycle.Pending // as the page handed it over, until it ends

	mu     sync.Mutex
	seat   int
	record []byte  // of the latest match in which the peers met
	result *result // of that match, once it has ended
	fresh  bool    // the next append begins a record
}

func (s *store) Begin(m peer.Saved) error {
	record := m.Record
	s.mu.Lock()
	if s.fresh = len(record) == 0; !s.fresh {
		s.record, s.result = slices.Clone(record), nil
	}
	s.seat = int(m.Pairing.Seat)
	s.mu.Unlock()
	m.Record = nil
	s.page.post("store_begin", 0, savedMatch{s.search, m}, record)
	return nil
}

func (s *store) Append(data []byte) error {
	s.mu.Lock()
	if s.fresh {
		s.record, s.result, s.fresh = nil, nil, false
	}
	s.record = append(s.record, data...)
	s.mu.Unlock()
	s.page.post("store_append", 0, nil, data)
	return nil
}

func (s *store) End(r peer.Result) error {
	s.pending = nil
	if r.Match == "" {
		s.page.post("store_end", 0, nil, nil)
		return nil
	}
	s.mu.Lock()
	s.result = resultOf(r)
	s.mu.Unlock()
	s.page.post("store_end", 0, keptOf(r), r.Record)
	return nil
}

func (s *store) KeepClocks(clocks []byte) { s.page.post("store_clocks", 0, string(clocks), nil) }

func keptOf(r peer.Result) keptMatch {
	return keptMatch{r.Match + "-" + strconv.Itoa(int(r.Seat)), time.Now().UnixMilli(), int(r.Seat), playersOf(r.Players), resultOf(r)}
}

func (s *store) Pending() (*lifecycle.Pending, error) { return s.pending, nil }

func (s *store) latest() (record []byte, known recordQuestion) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clip(s.record), recordQuestion{Seat: s.seat, Result: s.result}
}
