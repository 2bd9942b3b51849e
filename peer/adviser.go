package peer

import (
	"context"
	"time"

	"github.com/logic-highlow/highlow/game"
)

// An adviser asks a bot for its choices on another goroutine, one at a time, so
// that a slow bot holds up nothing else.
type adviser struct {
	player game.Player // nil for a screen
	advice chan advice

	choice   int // counts the choices put to the seat
	open     bool
	answered bool
	view     game.View
	deadline time.Time
	events   []game.Event       // that the bot has not been shown
	cancel   context.CancelFunc // set while the bot thinks
}

type advice struct {
	choice int
	action game.Action
	err    error
	late   bool
}

func newAdviser(player game.Player) *adviser {
	return &adviser{player: player, advice: make(chan advice, 1)}
}

func (a *adviser) observe(u Update) {
	if a.player == nil {
		return
	}
	open := len(u.View.Legal) > 0
	if open != a.open || u.View.State() != a.view.State() {
		a.choice++
		a.answered = false
		a.stop()
	}
	a.open, a.view, a.deadline = open, u.View, u.Deadline
	a.events = append(a.events, u.View.Events...)
	if u.Result != nil {
		a.events = nil // they are no part of a rematch
	}
}

// ask puts the open choice to the bot, unless it is busy or has answered.
func (a *adviser) ask(ctx context.Context) {
	if !a.open || a.answered || a.cancel != nil {
		return
	}
	if a.deadline.IsZero() {
		ctx, a.cancel = context.WithCancel(ctx)
	} else {
		ctx, a.cancel = context.WithDeadline(ctx, a.deadline)
	}
	view, choice := a.view, a.choice
	view.Events, a.events = append([]game.Event{}, a.events...), a.events[:0]
	go func() {
		action, err := a.player.Choose(ctx, view)
		a.advice <- advice{choice, action, err, ctx.Err() != nil}
	}()
}

// take reports whether the advice is still wanted. A late one is not: the
// session's clock plays instead.
func (a *adviser) take(adv advice) bool {
	a.stop()
	a.cancel = nil
	if adv.choice != a.choice {
		return false
	}
	a.answered = true
	return !adv.late
}

func (a *adviser) stop() {
	if a.cancel != nil {
		a.cancel()
	}
}
