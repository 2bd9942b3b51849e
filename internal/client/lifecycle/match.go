package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/peer"
)

// Linger is how long a player who leaves stays for its resignation to be
// answered, which makes the record valid.
const Linger = time.Second

// play plays a match, and its rematches, over the client's conn.
func (c *Client) play(ctx context.Context, resume *peer.Saved) (Ending, error) {
	for len(c.commands) > 0 {
		<-c.commands // meant for an earlier opponent
	}
	resigns := func() bool {
		return !c.config.Resumable || errors.Is(context.Cause(ctx), ErrLeave)
	}
	playing, stop := context.WithCancelCause(context.WithoutCancel(ctx))
	defer stop(nil)
	progress := make(progress, 1)
	var leaving sync.WaitGroup
	leaving.Go(func() {
		select {
		case <-playing.Done():
		case <-ctx.Done():
			if resigns() {
				c.resign(playing, progress)
			}
			stop(context.Cause(ctx))
		}
	})

	stranger := c.watchStranger(resume, func() { stop(peer.ErrNoOpponent) })
	defer stranger.stop()

	c.store.begun, c.store.open = false, false
	var last *peer.Update
	result, err := peer.Play(playing, c.conn, peer.Config{
		Name: c.config.Search.Name, Key: c.config.Key, Player: c.config.Player, Rematches: c.config.Rematches,
		Paced: c.config.Paced, Commands: c.commands, Store: &c.store, Resume: resume,
		OnUpdate: func(u peer.Update) {
			stranger.note(u)
			progress.note(u)
			c.show(Update{u, last == nil && resume != nil}, last)
			last = &u
		},
	})
	stop(nil)
	leaving.Wait()

	unresumed := resume != nil && !c.store.begun
	switch {
	case unresumed:
		err = fmt.Errorf("%w: %w", ErrCannotResume, err)
	case c.store.open && errors.Is(err, peer.ErrNoOpponent):
		err = cmp.Or(c.store.End(peer.Result{}), err) // nothing is worth keeping
	case c.store.open && resigns():
		err = cmp.Or(c.store.End(result), err)
	}
	suspended := c.store.open && c.config.Resumable
	c.away = suspended || unresumed
	return Ending{result, c.conn.ConnectTime(), suspended}, err
}

// resign returns once the match has a result, or has had its time. If it has not
// begun, a person who chose to leave loses nothing. A process that is being stopped
// waits for it, since its opponent may think it begun, and would wait for minutes.
func (c *Client) resign(playing context.Context, progress progress) {
	limit := time.After(Linger)
	for resigned := false; ; {
		select {
		case u := <-progress:
			if u.Result != nil || u.Match == "" && c.config.Resumable {
				return
			}
			if u.Match != "" && !resigned {
				resigned = true
				c.Do(peer.Command{Kind: peer.CommandResign})
			}
		case <-limit:
			return
		case <-playing.Done():
			return
		}
	}
}

// progress holds a match's latest update, until somebody takes it.
type progress chan peer.Update

func (p progress) note(u peer.Update) {
	select {
	case <-p:
	default:
	}
	p <- u
}

func (c *Client) show(u Update, last *peer.Update) {
	opponent := &u.Players[u.View.Seat.Other()]
	if u.Match == "" {
		*opponent = peer.Identity{Name: c.conn.Opponent(), Bot: c.conn.OpponentIsBot()}
	}
	c.introduce(&u.Update)
	if u.Watchable && u.Match != "" && !u.Club.Rated && (last == nil || last.Match != u.Match) {
		c.notify("anybody can watch this match with: highlow watch %s", u.Match)
	}
	if awaited := opponent.Name; !u.Countdown.IsZero() && (last == nil || last.Countdown.IsZero() || last.Paused != u.Paused) {
		if u.Paused {
			awaited = "the server"
		}
		c.notify("waiting up to %v for %s", time.Until(u.Countdown).Round(time.Second), awaited)
	}
	if move, ok := c.pilot.Follow(&u.View); ok {
		c.Do(move)
	}
	if c.config.OnUpdate != nil {
		c.config.OnUpdate(u)
	}
}

// introduce gives each player the club's name for them. A server has judged only the
// name that it was told, so an opponent who gives its peer another is a guest.
func (c *Client) introduce(u *peer.Update) {
	for seat, card := range u.Club.Cards {
		u.Players[seat].Name = cmp.Or(card.Name, u.Players[seat].Name)
	}
	if other := u.View.Seat.Other(); u.Club.Present && !u.Club.Rated && u.Players[other].Name != c.conn.Opponent() {
		u.Club.Guests[other] = true
	}
}
