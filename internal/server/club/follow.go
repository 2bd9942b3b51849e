package club

import (
	"context"
	"crypto/ed25519"
	"slices"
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

// follow takes up whatever has changed in the database.
func (c *Club) follow(ctx context.Context) error {
	release, err := take(ctx, c.following)
	if err != nil {
		return err
	}
	defer release()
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
	c.roster.apply(changes)
	c.lobby.apply(changes)
	c.rater.hand(changes)
	if server := c.server.Load(); server != nil && slices.ContainsFunc(changes.Players, func(p *board.Player) bool { return p.Banned }) {
		server.Expel(func(key ed25519.PublicKey) error { return checkBan(c.roster.player(identity.Show(key))) })
	}
	return nil
}

// catchUp is for an answer that should reflect what was done a moment ago, elsewhere
// too. It settles for what the node has, rather than wait for long.
func (c *Club) catchUp(ctx context.Context, patience time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if !c.down.Load() {
		_ = c.follow(ctx) // the next round meets any fault
	}
}

func (c *Club) keepFollowing() {
	ticker := time.NewTicker(followEvery)
	defer ticker.Stop()
	var probed, swept time.Time
	for {
		select {
		case <-ticker.C:
		case <-c.closing.Done():
			return
		}
		err := c.within(readTime, c.follow)
		switch {
		case err != nil:
		case c.db.Writable() && time.Since(swept) >= sweepEvery:
			swept, err = time.Now(), c.within(readTime, c.db.Sweep)
		case c.db.Writable():
			err = c.within(answerTime, c.notePresent)
		case !c.down.Load() || time.Since(probed) >= probeEvery:
			probed, err = time.Now(), c.within(answerTime, c.db.Probe)
		default:
			continue
		}
		if c.closing.Err() == nil {
			c.noteHealth(err)
		}
	}
}

func (c *Club) within(limit time.Duration, do func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(c.closing, limit)
	defer cancel()
	return do(ctx)
}

func (c *Club) noteHealth(err error) {
	down := err != nil
	if c.down.Swap(down) == down {
		return
	}
	if c.judge.SetClubDown(down); down {
		c.log.Error("the club's database is down, so no match is rated until it is back", "error", err)
	} else {
		c.log.Info("the club's database is back")
	}
}
