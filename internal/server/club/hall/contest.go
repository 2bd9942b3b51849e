package hall

import (
	"sync"
	"sync/atomic"

	"github.com/logic-highlow/highlow/internal/play/tournament"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/peer"
)

// A Contest is one tournament. It is safe for concurrent use.
type Contest struct {
	ID, Name  string
	Organiser int32
	Plan      tournament.Plan
	Settings  peer.Settings
	// Writing keeps a node's own callers from making each other's events stale.
	Writing sync.Mutex

	number int32
	count  atomic.Int64 // of its events

	mu       sync.RWMutex
	machine  *tournament.Tournament
	moment   func() *Moment
	outdated chan struct{}
}

// A Moment is a tournament after so many events. It never changes.
type Moment struct {
	*Contest
	tournament.Summary
	Count     int
	Standings []tournament.Standing
	Rounds    [][]tournament.Table
	Outdated  chan struct{} // closed once there is a later one

	places map[string]int // in the standings
	tables map[string]int // in the latest round
	shown  shown
}

func newContest(row store.Tournament) *Contest {
	c := &Contest{ID: row.ID, Name: row.Name, Organiser: row.Organiser, Plan: row.Plan, Settings: row.Settings.WithDefaults(), number: row.Number, machine: tournament.New(row.Plan)}
	c.take(row)
	return c
}

// reaches reports whether a row's events go on from those that are known.
func (c *Contest) reaches(row store.Tournament) bool {
	return int64(row.Count-len(row.Events)) <= c.count.Load()
}

func (c *Contest) take(row store.Tournament) {
	c.mu.Lock()
	defer c.mu.Unlock()
	fresh := row.Count - int(c.count.Load())
	if c.outdated != nil && fresh <= 0 {
		return
	}
	for _, e := range row.Events[len(row.Events)-fresh:] {
		_ = c.machine.Apply(e) // a referee's report may have come too late, or twice
	}
	if c.count.Store(int64(row.Count)); c.outdated != nil {
		close(c.outdated)
	}
	c.outdated, c.moment = make(chan struct{}), sync.OnceValue(c.capture)
}

func (c *Contest) capture() *Moment {
	m := &Moment{
		Contest: c, Summary: c.machine.Summary(), Count: int(c.count.Load()), Standings: c.machine.Standings(), Rounds: c.machine.Rounds(),
		Outdated: c.outdated, places: map[string]int{}, tables: map[string]int{},
	}
	for i, s := range m.Standings {
		m.places[s.Player] = i
	}
	if len(m.Rounds) > 0 {
		for i, t := range m.Rounds[len(m.Rounds)-1] {
			for _, player := range t.Players {
				m.tables[player] = i
			}
		}
	}
	return m
}

// Now returns how it stands.
func (c *Contest) Now() *Moment {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.moment()
}

// Check says whether an event could follow those so far, and how many they are.
func (c *Contest) Check(e tournament.Event) (count int, _ error) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return int(c.count.Load()), c.machine.Check(e)
}

// hasRemoved also knows of those who were removed before the start, and so are not listed.
func (c *Contest) hasRemoved(player string) bool {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.machine.Status(player) == tournament.Removed
}

// Next is [tournament.Tournament.Next], with the number of events that it goes by.
func (c *Contest) Next(now int64, sight tournament.Sight) (e tournament.Event, count int, due bool) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	e, due = c.machine.Next(now, sight)
	return e, int(c.count.Load()), due
}
