package club

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"slices"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/server/club/board"
)

const (
	// followEvery is how soon a node learns what another node, or a command, has changed.
	followEvery = 200 * time.Millisecond
	// answerTime is how long the database may take over a small thing before it counts as down.
	answerTime = 3 * time.Second
	// readTime is for all of a large club, after a restore.
	readTime   = 5 * time.Minute
	probeEvery = time.Second
	sweepEvery = time.Hour
)

// rounds let any number of callers share the next look at the database.
type rounds struct {
	wanted chan struct{}

	mu   sync.Mutex
	next chan struct{} // closed when that is over
}

func (r *rounds) join() <-chan struct{} {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.next == nil {
		r.next = make(chan struct{})
		nudge(r.wanted)
	}
	return r.next
}

func (r *rounds) begin() (end func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	joined := r.next
	r.next = nil
	return func() {
		if joined != nil {
			close(joined)
		}
	}
}

func nudge(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

// catchUp is for an answer that should reflect what was done a moment ago, elsewhere
// too. It settles for what the node has, rather than wait for long.
func (c *Club) catchUp(ctx context.Context, patience time.Duration) {
	c.health.mu.Lock()
	unreadable := c.health.reading != nil
	if c.health.mu.Unlock(); unreadable {
		return
	}
	select {
	case <-c.rounds.join():
	case <-time.After(patience):
	case <-ctx.Done():
	}
}

func (c *Club) keepFollowing() {
	ticker := time.NewTicker(followEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
		case <-c.rounds.wanted:
		case <-c.closing.Done():
			return
		}
		end := c.rounds.begin()
		c.noteHealth(&c.health.reading, c.within(readTime, c.follow))
		end()
	}
}

// follow takes up whatever has changed in the database.
func (c *Club) follow(ctx context.Context) error {
	asking, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	seen := c.roster.seen()
	if latest, err := c.db.Revision(asking); err != nil || latest == seen {
		return err
	}
	changes, err := c.db.Changes(ctx, seen)
	if err != nil {
		return err
	}
	if changes.Whole { // a restored table may be long past its time
		c.unsteady()
	}
	c.roster.apply(changes)
	c.lobby.apply(changes)
	c.hall.Apply(changes)
	c.rater.hand(changes)
	if server := c.server.Load(); server != nil && slices.ContainsFunc(changes.Players, func(p *board.Player) bool { return p.Banned }) {
		server.Expel(func(key ed25519.PublicKey) error { return checkBan(c.roster.Player(identity.Show(key))) })
	}
	return nil
}

// keepHouse does the writing that nobody waits for. After any write has failed, the club
// is down until one as large as a result succeeds.
func (c *Club) keepHouse() {
	ticker := time.NewTicker(followEvery)
	defer ticker.Stop()
	var probed, swept time.Time
	for failing := false; ; {
		select {
		case <-ticker.C:
		case <-c.closing.Done():
			return
		}
		switch {
		case (failing || !c.db.Writable()) && time.Since(probed) >= probeEvery:
			err := c.within(answerTime, c.db.Probe)
			probed, failing = time.Now(), err != nil
			c.noteHealth(&c.health.writing, err)
		case c.down.Load():
		case time.Since(swept) >= sweepEvery:
			swept, _ = time.Now(), c.within(readTime, c.db.Sweep) // a fault brings a probe
		default:
			_ = c.within(answerTime, c.notePresent) // likewise
		}
	}
}

func (c *Club) within(limit time.Duration, do func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(c.closing, limit)
	defer cancel()
	return do(ctx)
}

// health is how the last try of each kind came out.
type health struct {
	mu               sync.Mutex
	reading, writing error
}

func (c *Club) noteHealth(kind *error, err error) {
	h := &c.health
	h.mu.Lock()
	defer h.mu.Unlock()
	*kind = err
	err = cmp.Or(h.reading, h.writing)
	down := err != nil
	if c.closing.Err() != nil || c.down.Swap(down) == down {
		return
	}
	c.unsteady()
	if c.judge.SetClubDown(down); down {
		c.log.Error("the club's database is down, so no match is rated until it is back", "error", err)
	} else {
		c.log.Info("the club's database is back")
	}
}
