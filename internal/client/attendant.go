package client

import (
	"context"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/peer"
)

// An attendant stands between a match and its bot, to tell it at the end what it has not been shown.
type attendant struct {
	player   game.Player
	think    time.Duration
	onUpdate func(lifecycle.Update) // may be nil

	mu     sync.Mutex
	match  string
	latest game.View
	unseen []game.Event
	failed bool // the bot has
}

func (a *attendant) note(u lifecycle.Update) {
	a.mu.Lock()
	if u.Resumed || a.match != "" && u.Match != a.match {
		a.unseen = nil
	}
	a.match, a.latest, a.unseen = u.Match, u.View, append(a.unseen, u.View.Events...)
	a.mu.Unlock()
	if a.onUpdate != nil {
		a.onUpdate(u)
	}
}

// Choose implements [game.Player]. A view's events are the oldest of those that were noted.
func (a *attendant) Choose(ctx context.Context, v game.View) (game.Action, error) {
	a.mu.Lock()
	a.unseen = a.unseen[min(len(v.Events), len(a.unseen)):]
	a.mu.Unlock()
	action, err := bot.Slow(a.player, a.think).Choose(ctx, v)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.failed = a.failed || err != nil && ctx.Err() == nil
	return action, err
}

func (a *attendant) hasFailed() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.failed
}

// finish goes by the outcome, as the rules know nothing of a win by absence or by cheating.
func (a *attendant) finish(o peer.Outcome) {
	a.mu.Lock()
	v, wasShown := a.latest, a.match != ""
	v.Events, a.unseen, a.match = a.unseen, nil, ""
	a.mu.Unlock()
	if listener, listens := a.player.(bot.Finisher); listens && wasShown {
		v.Phase, v.Turn, v.Winner, v.Legal = game.PhaseOver, game.Nobody, o.Winner, []game.Action{}
		listener.Finish(v, string(o.Reason))
	}
}
