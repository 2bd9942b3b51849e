package client

import (
	"cmp"
	"context"
	"time"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
)

// resignTime is how long an interrupted player stays for its resignation to be
// answered, which makes the record valid.
const resignTime = time.Second

// play plays one match over conn, and leaves it.
func (c *Client) play(ctx context.Context, conn *rtc.Conn, origin datadir.Origin, resume *peer.Saved) (Match, error) {
	keeper := c.newKeeper(origin)
	watcher := &watcher{notify: c.notify, met: make(chan struct{})}
	config := peer.Config{
		Name: c.config.Dial.Name, Key: c.key, Player: c.config.Player,
		OnUpdate: watcher.observe, Store: keeper, Resume: resume,
	}
	if screen := c.config.Screen; screen != nil {
		config.OnUpdate, config.Commands, config.Rematches = screen.OnUpdate, screen.Commands, true
	} else if c.config.Profile == nil {
		var stop func()
		ctx, config.Commands, stop = resignWhenDone(ctx, watcher.met)
		defer stop()
	}
	result, err := peer.Play(ctx, conn, config)
	if !keeper.ended {
		err = cmp.Or(keeper.keepRecord(result), err)
	}
	match := Match{Result: result, ConnectTime: conn.ConnectTime(), File: keeper.file}
	switch {
	case resume != nil && !keeper.begun:
		conn.Suspend()
		if hint.Of(err) == "" { // a full disk has better advice
			err = hint.With(err, "delete %s to give the match up", c.config.Profile.MatchFile())
		}
	case keeper.store != nil && keeper.begun && !keeper.ended:
		conn.Suspend()
		match.suspended = true
		c.notify("the match is suspended; run the same command again to go on with it")
	default:
		_ = conn.Close()
	}
	return match, err
}

// resignWhenDone returns a context that outlasts ctx by resignTime, and commands
// that resign in the meantime. Only a match that has begun can be resigned.
func resignWhenDone(ctx context.Context, met <-chan struct{}) (_ context.Context, _ <-chan peer.Command, stop func()) {
	longer, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	commands := make(chan peer.Command, 1)
	release := context.AfterFunc(ctx, func() {
		timer := time.AfterFunc(resignTime, func() { cancel(context.Cause(ctx)) })
		defer timer.Stop()
		select {
		case <-met:
			commands <- peer.Command{Kind: peer.CommandResign}
		case <-longer.Done():
		}
		<-longer.Done()
	})
	return longer, commands, func() { release(); cancel(nil) }
}

// A watcher follows a match's updates.
type watcher struct {
	notify func(format string, args ...any)
	met    chan struct{} // closed once the match has begun
	latest peer.Update
}

func (w *watcher) observe(u peer.Update) {
	if u.Match != "" && w.latest.Match == "" {
		close(w.met)
	}
	if !u.Countdown.IsZero() && w.latest.Countdown.IsZero() {
		opponent := u.Players[u.View.Seat.Other()].Name
		w.notify("waiting up to %v for %s", time.Until(u.Countdown).Round(time.Second), opponent)
	}
	w.latest = u
}
