package referee

import (
	"container/list"
	"net/netip"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/server/quota"
	"github.com/logic-highlow/highlow/signaling"
)

// A visit is one socket's time at a table.
type visit struct {
	*signaling.Seat
	table *table

	serial  uint64 // rises with each arrival
	dropped bool   // under the referee's lock
}

// A table runs one [Pair].
type table struct {
	id string

	// Under the referee's lock.
	present [2]*visit
	visits  int  // that have not been seen out
	called  bool // somebody has spoken
	evicted bool // its pair is to be dropped
	shelf   *shelf
	place   *list.Element // on that shelf
	bytes   int
	used    time.Time

	// Its own lock is held while judging, and is taken before the referee's.
	mu      sync.Mutex
	pair    *Pair
	custody Custody   // as the referee last had it
	seated  [2]*visit // as the pair knows them
	serials [2]uint64 // the latest of each seat
	callers [2]netip.Prefix
	timer   *time.Timer

	onErrand bool
}

func (r *Referee) do(j job) {
	t, who := j.table, game.Seat(j.Number)
	r.judge(t, func(now time.Time) {
		if j.serial > t.serials[who] {
			t.seated[who], t.serials[who] = j.visit, j.serial
			t.pair.Arrive(who, now)
		}
		switch {
		case t.seated[who] != j.visit: // a later socket has the seat
		case j.kind == hears:
			t.callers[who] = quota.Network(j.Address)
			t.pair.Hear(who, j.data, now)
		case j.kind == leaves:
			t.seated[who] = nil
			t.pair.Leave(who, now)
		case j.kind == startsAgain:
			t.pair.Arrive(who, now)
		}
	})
	r.mu.Lock()
	if j.kind == leaves {
		r.endVisit(t)
	}
	j.dropped = j.dropped && j.kind != startsAgain
	r.mu.Unlock()
	if j.kind == startsAgain {
		j.Renew()
	}
}

// judge tells a table's pair something, and carries out its answer. Ticks wait for a
// core as messages do, and a pair excuses a late tick, so an overload costs nobody time.
func (r *Referee) judge(t *table, tell func(now time.Time)) {
	select {
	case r.cores <- struct{}{}:
		defer func() { <-r.cores }()
	case <-r.closing.Done():
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	r.prepare(t, now)
	tell(now)

	out := t.pair.Flush()
	for who, v := range t.seated {
		if fault := out.Faults[who]; fault != nil {
			r.count(r.stats.Refusals, "false")
			r.log.Info("the referee refused a message", "address", t.callers[who].Addr().String(), "error", fault)
		}
		for _, message := range out.Messages[who] {
			if v != nil && v.Send(message) != nil {
				panic("referee: a message does not fit a socket")
			}
		}
	}
	for _, given := range out.Rulings {
		r.count(r.stats.Rulings, string(given.Reason))
		r.log.Debug("the referee ruled", "match", given.Match, "winner", int(given.Winner), "reason", string(given.Reason))
	}
	r.runErrands(t)
	r.wakeAt(t, out.Wake)
	r.keep(t, t.pair.Size(), t.callers, t.pair.Shows())
}

// prepare gives a table a pair that knows of the present custody.
func (r *Referee) prepare(t *table, now time.Time) {
	r.mu.Lock()
	custody, forgot, evicted := r.custody, r.forgot, t.evicted
	t.evicted = false
	r.mu.Unlock()

	changed := t.custody != custody
	if t.custody = custody; t.pair != nil && !evicted {
		if changed {
			t.pair.SetCustody(custody, now)
		}
		return
	}
	if forgot.After(custody.Since) {
		custody.Since = forgot
	}
	t.pair = NewPair(t.id, r.key, custody, now)
	for who, v := range t.seated {
		if v != nil {
			t.pair.Arrive(game.Seat(who), now)
			v.Renew()
		}
	}
}

func (r *Referee) wakeAt(t *table, wake time.Time) {
	if t.timer != nil {
		t.timer.Stop()
	}
	if wake.IsZero() {
		return
	}
	t.timer = time.AfterFunc(time.Until(wake), func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.tick(t)
	})
}

// tick is called with the referee's lock.
func (r *Referee) tick(t *table) {
	if r.closing.Err() == nil {
		r.working.Go(func() { r.judge(t, func(now time.Time) { t.pair.Tick(now) }) })
	}
}

func (r *Referee) count(counts map[string]uint64, reason string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	counts[reason]++
}
