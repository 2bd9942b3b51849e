package peer

import (
	"context"
	"slices"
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
	missed   time.Time          // the deadline that the bot last let pass
	events   []game.Event       // that the bot has not been shown
	cancel   context.CancelFunc // set while the bot thinks
}

type advice struct {
	choice int
	action game.Action
	err    error
	missed time.Time // the deadline, if it passed without a legal action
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
		a.answered, a.missed = false, time.Time{}
		a.stop()
	}
	a.open, a.view, a.deadline = open, u.View, u.Deadline
	a.events = append(a.events, u.View.Events...)
	if u.Result != nil {
		a.events = nil // they are no part of a rematch
	}
}

// ask puts the open choice to the bot, unless it is busy or has answered. One that
// ran out of time is asked again if it is given more.
func (a *adviser) ask(ctx context.Context) {
	if !a.open || a.answered || a.cancel != nil || !a.missed.IsZero() && a.missed.Equal(a.deadline) {
		return
	}
	if a.deadline.IsZero() {
		ctx, a.cancel = context.WithCancel(ctx)
	} else {
		ctx, a.cancel = context.WithDeadline(ctx, a.deadline)
	}
	view, adv, deadline := a.view, advice{choice: a.choice}, a.deadline
	view.Events, a.events = append([]game.Event{}, a.events...), a.events[:0]
	go func() {
		legal := slices.Clone(view.Legal)
		adv.action, adv.err = a.player.Choose(ctx, view)
		if late := !deadline.IsZero() && !time.Now().Before(deadline); late && (adv.err != nil || !slices.Contains(legal, adv.action)) {
			adv.missed = deadline
		}
		a.advice <- adv
	}()
}

// take reports whether there is advice to follow. A late action is, if the session's
// clock has not yet played instead.
func (a *adviser) take(adv advice) bool {
	a.stop()
	a.cancel = nil
	if adv.choice != a.choice {
		return false
	}
	a.answered, a.missed = adv.missed.IsZero(), adv.missed
	return a.answered
}

func (a *adviser) stop() {
	if a.cancel != nil {
		a.cancel()
	}
}

// dismiss lets the bot finish, as its owner may use it again.
func (a *adviser) dismiss() {
	if a.stop(); a.cancel != nil {
		select {
		case <-a.advice:
		case <-time.After(time.Second):
		}
	}
}
