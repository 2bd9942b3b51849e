package club

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/logic-highlow/highlow/internal/play/tournament"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/server/club/hall"
	"github.com/logic-highlow/highlow/internal/server/club/store"
)

const (
	stewardEvery = 250 * time.Millisecond
	// stalledAfter is a gap between two rounds of the steward in which the node or its
	// database stood still.
	stalledAfter = 10 * time.Second
	// freshSight is how long what it has seen is good enough to call anybody late.
	freshSight = 2 * time.Second
	// stirTime is how long after a tournament's last change its rooms are looked into.
	stirTime = 10 * time.Second
)

// keepStewarding does what tournaments do by themselves. Every node does, and the
// database lets only one of them decide each thing.
func (c *Club) keepStewarding() {
	ticker := time.NewTicker(stewardEvery)
	defer ticker.Stop()
	a := &attendance{called: map[ruling.Table]bool{}, seen: map[string]int64{}}
	for looked := time.Now(); ; {
		select {
		case <-ticker.C:
		case <-c.closing.Done():
			return
		}
		current, changed := c.hall.Current()
		err := c.within(readTime, func(ctx context.Context) error { return c.lookAround(ctx, a, current, changed) })
		// A database may hang as well as fail, and what was seen before that is stale.
		stalled := time.Since(looked) > stalledAfter
		if looked = time.Now(); err == nil && !stalled {
			err = c.within(readTime, func(ctx context.Context) error { return c.advanceAll(ctx, a, current, looked) })
		}
		if err != nil || stalled {
			c.unsteady()
		}
	}
}

func (c *Club) unsteady() { c.steady.Store(time.Now().Unix()) }

// steadySince returns since when nothing of the server's own can have kept a player away.
func (c *Club) steadySince() time.Time {
	return time.Unix(max(c.steady.Load(), c.judge.Custody().Since.Unix()), 0)
}

func (c *Club) lookAround(ctx context.Context, a *attendance, current []*hall.Contest, changed time.Time) error {
	if c.down.Load() {
		return errDown
	}
	running := slices.ContainsFunc(current, func(t *hall.Contest) bool { return t.Now().State == tournament.Running })
	own := c.ownLive()
	err := c.noteLive(ctx, own, running)
	if !running {
		a.allHeard = time.Time{}
	} else if err == nil {
		err = c.findMatches(ctx, a, own)
	}
	if a.waiting = nil; running || time.Since(changed) < stirTime {
		a.waiting = c.reviewTables()
	}
	return err
}

func (c *Club) advanceAll(ctx context.Context, a *attendance, current []*hall.Contest, looked time.Time) error {
	for _, t := range current {
		sight := a.sight(t.ID)
		sight.Steady, sight.Unsure = c.steadySince().Unix(), c.judge.Custody().Split || time.Since(looked) > freshSight
		if err := c.advance(ctx, t, sight); err != nil {
			return err
		}
	}
	return nil
}

// advance leaves what is due after a second for the next time, when more is known.
func (c *Club) advance(ctx context.Context, t *hall.Contest, sight tournament.Sight) error {
	for began := time.Now(); time.Since(began) < time.Second; {
		e, count, due := t.Next(time.Now().Unix(), sight)
		if now := t.Now(); now.State == tournament.Finished {
			return c.db.PutAway(ctx, t.ID, count, now.Entrants)
		}
		if !due {
			break
		}
		switch err := c.db.Append(ctx, t.ID, count, e, ""); {
		case errors.Is(err, store.ErrStale):
			return nil
		case err != nil:
			return err
		}
		c.log.Debug("a tournament went on", "tournament", t.ID, "event", string(e.Kind), "round", e.Round)
		c.catchUp(ctx, answerTime)
	}
	return nil
}
