package referee

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"encoding/json"
	"log/slog"
	"maps"
	"net/http"
	"net/netip"
	"runtime"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/server/quota"
	"github.com/logic-highlow/highlow/signaling"
)

// KeyPath is where a server shows its referee's key, below the page's address.
const KeyPath = "/v1/referee"

// A Referee serves the seats of one signaling server, from memory and from any [Club].
type Referee struct {
	key   ed25519.PrivateKey
	log   *slog.Logger
	club  Club // or nil
	stage *stage
	// cores are taken for judging, so that the referee leaves some for signaling.
	cores   chan struct{}
	closing context.Context
	close   context.CancelFunc
	working sync.WaitGroup

	mu       sync.Mutex
	custody  Custody
	forgot   time.Time // when it last dropped a match for lack of room
	tables   map[string]*table
	visits   map[*signaling.Seat]*visit
	arrivals uint64
	lanes    lanes
	shelves  shelves
	stats    Stats
}

// Stats are a referee's counts.
type Stats struct {
	Matches, Bytes int // kept now, live or ruled on

	Rulings map[string]uint64 // by reason
	// Refusals are by reason: "false" for a message that proves nothing, "busy" for one
	// that had no room to wait, and "full" for a match that was forgotten early.
	Refusals map[string]uint64
}

// New returns a referee that signs with a key made from the server's secret, and sets
// the hooks of config that it needs. Close it after the server.
func New(config *signaling.Config) *Referee {
	secret := config.Secret
	if len(secret) == 0 { // as the server's tickets, its rulings then do not outlive it
		secret = []byte(rand.Text())
	}
	r := &Referee{
		key:     ruling.KeyOf(secret),
		log:     quota.Log(cmp.Or(config.Logger, slog.New(slog.DiscardHandler))),
		cores:   make(chan struct{}, max(runtime.GOMAXPROCS(0)/2, 1)),
		stage:   newStage(),
		custody: Custody{Since: time.Now()},
		tables:  map[string]*table{},
		visits:  map[*signaling.Seat]*visit{},
		lanes:   lanes{byNetwork: map[netip.Prefix]*lane{}, most: maxLaneBytes * quota.Scale(config.MaxClientsPerAddress)},
		shelves: shelves{byNetwork: map[netip.Prefix]*shelf{}, most: maxKeptBytes},
		stats:   Stats{Rulings: map[string]uint64{}, Refusals: map[string]uint64{}},
	}
	r.closing, r.close = context.WithCancel(context.Background())
	config.OnPair = r.signPairing
	config.Service = &signaling.Service{Arrive: r.arrive, Hear: r.hear, Leave: r.leave, Changed: r.changed, Watch: r.watch, Unwatch: r.stage.unwatch}
	r.working.Go(r.keepSweeping)
	return r
}

// Close drops all work in progress.
func (r *Referee) Close() {
	r.mu.Lock()
	r.close()
	r.mu.Unlock()
	r.working.Wait()
}

// Key returns the key that is in every pairing and ruling.
func (r *Referee) Key() ed25519.PublicKey { return r.key.Public().(ed25519.PublicKey) }

// Custody returns how things stand with the server's cluster and club.
func (r *Referee) Custody() Custody {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.custody
}

// ServeHTTP answers [KeyPath].
func (r *Referee) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(map[string][]byte{"key": r.Key()}) // the caller has gone
}

// Stats returns the referee's counts.
func (r *Referee) Stats() Stats {
	r.mu.Lock()
	defer r.mu.Unlock()
	return Stats{r.shelves.count, r.shelves.bytes, maps.Clone(r.stats.Rulings), maps.Clone(r.stats.Refusals)}
}

func (r *Referee) signPairing(pair signaling.Pair) string {
	var terms ruling.Terms
	if r.club != nil {
		terms = r.club.Terms(pair)
	}
	// A guest of the first release could not be told. A table is watched anyway, and with
	// the longest settings its pairing has no room to say so.
	terms.Spectators = pair.Served && pair.Players[0].Spectators && terms.Table == ruling.Table{}
	// A player whose opponent cannot call may still have to be told something.
	if a, b := terms.Players[0], terms.Players[1]; !pair.Served && !a.Guest && !b.Guest && a.Why+b.Why == "" {
		return ""
	}
	return ruling.NewPairing(pair.Match, pair.Settings, terms, time.Now(), r.key).Line
}

func (r *Referee) arrive(seat *signaling.Seat) {
	r.mu.Lock()
	defer r.mu.Unlock()
	t := r.tables[seat.Match]
	if t == nil {
		t = &table{id: seat.Match}
		r.tables[t.id] = t
	}
	r.arrivals++
	v := &visit{Seat: seat, table: t, serial: r.arrivals}
	r.visits[seat], t.present[seat.Number] = v, v
	t.visits++
	r.lookAt(t)
}

func (r *Referee) hear(seat *signaling.Seat, data json.RawMessage) {
	r.mu.Lock()
	defer r.mu.Unlock()
	v := r.visits[seat]
	if !v.table.called {
		v.table.called = true
		r.lookAt(v.table)
	}
	switch {
	case v.dropped:
	case r.lanes.hasRoom(v.Address, len(data)):
		r.enqueue(job{visit: v, kind: hears, data: data})
	default:
		// What it sends next would make no sense. It starts again when its turn comes.
		v.dropped = true
		r.stats.Refusals["busy"]++
		r.log.Warn("the referee is behind with an address", "address", v.Address.String())
		r.enqueue(job{visit: v, kind: startsAgain})
	}
}

func (r *Referee) leave(seat *signaling.Seat) {
	r.mu.Lock()
	defer r.mu.Unlock()
	v := r.visits[seat]
	delete(r.visits, seat)
	t := v.table
	if t.present[v.Number] == v {
		t.present[v.Number] = nil
	}
	if t.called {
		r.enqueue(job{visit: v, kind: leaves})
	} else {
		r.endVisit(t)
	}
}

// lookAt does nothing until somebody calls, and in most matches nobody does.
func (r *Referee) lookAt(t *table) {
	for _, v := range t.present {
		if v != nil && t.called {
			r.enqueue(job{visit: v, kind: looks})
		}
	}
}

func (r *Referee) endVisit(t *table) {
	if t.visits--; t.visits == 0 && t.shelf == nil {
		delete(r.tables, t.id)
	}
}

func (r *Referee) changed(split bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.custody.Since, r.custody.Split = time.Now(), split
	for _, t := range r.tables {
		r.lookAt(t)
	}
}
