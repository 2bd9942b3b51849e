package club

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/logic-highlow/highlow/internal/server/club/board"
	"github.com/logic-highlow/highlow/internal/server/club/store"
)

// A rater turns changes into boards. Those that come during a fit share the next.
type rater struct {
	tally  board.Tally // of the rating goroutine
	wake   chan struct{}
	latest atomic.Pointer[rated]

	mu      sync.Mutex
	pending []*store.Changes
}

type rated struct {
	*board.Board
	revision int64
	took     time.Duration
	outdated chan struct{} // closed once there is a later one
}

func (r *rater) hand(changes *store.Changes) {
	r.mu.Lock()
	r.pending = append(r.pending, changes)
	r.mu.Unlock()
	nudge(r.wake)
}

func (r *rater) keepRating(ctx context.Context) {
	for {
		select {
		case <-r.wake:
			r.rate()
		case <-ctx.Done():
			return
		}
	}
}

func (r *rater) rate() {
	r.mu.Lock()
	pending := r.pending
	r.pending = nil
	r.mu.Unlock()
	if len(pending) == 0 {
		return
	}
	began, before, stale := time.Now(), r.latest.Load(), false
	for _, changes := range pending {
		changes.Apply(&r.tally)
		stale = stale || changes.Whole || len(changes.Players)+len(changes.Results) > 0
	}
	next := &rated{revision: pending[len(pending)-1].Revision, outdated: make(chan struct{})}
	if stale {
		next.Board = r.tally.Board()
		next.took = time.Since(began)
	} else {
		next.Board, next.took = before.Board, before.took
	}
	if r.latest.Store(next); before != nil {
		close(before.outdated)
	}
}

// await returns a board that has a revision in it or, once ctx ends, the latest.
func (r *rater) await(ctx context.Context, revision int64) (_ *board.Board, has bool) {
	for {
		latest := r.latest.Load()
		if latest.revision >= revision {
			return latest.Board, true
		}
		select {
		case <-latest.outdated:
		case <-ctx.Done():
			return latest.Board, false
		}
	}
}
