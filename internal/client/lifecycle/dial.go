package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/logic-highlow/highlow/internal/base/wait"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/peer"
)

// A room stays full until the server notices that its last match has left.
const (
	roomRetries = 20
	roomPause   = 100 * time.Millisecond
)

// These match, by [errors.Is], the reasons that a match in progress is not taken up.
var (
	// ErrExpired means that the match has been given up, and its record kept.
	ErrExpired = errors.New("the server no longer knows the match in progress")
	// With these two it stays in the store, as the cause may be mended.
	ErrElsewhere    = errors.New("a match is in progress on another server")
	ErrCannotResume = errors.New("cannot resume")
)

// connect gets a conn, and returns the match to resume on it, if any.
func (c *Client) connect(ctx context.Context) (resume *peer.Saved, err error) {
	pending, err := c.store.Pending()
	switch {
	case err != nil:
	case pending == nil:
		err = c.findOpponent(ctx)
	default:
		resume, err = &pending.Saved, c.returnTo(ctx, pending)
	}
	if err != nil {
		return nil, err
	}
	// Either player may be the first to open the room again for another match.
	if search := &c.config.Search; search.Room != "" {
		search.Existing, search.Settings = false, c.conn.Pairing().Settings
	}
	c.reached, c.paired = true, true
	return resume, nil
}

func (c *Client) findOpponent(ctx context.Context) error {
	patience := c.config.Patience
	if c.reached {
		patience = link.Forever
	}
	var awaited link.Code
	for try := 0; ; try++ {
		err, pause := c.dial(ctx, c.config.Search, patience), roomPause
		switch refusal, _ := errors.AsType[link.Refusal](err); {
		case refusal.RetryIn > 0 && c.config.Player != nil: // a person would rather be told
			if refusal.Code != awaited {
				c.notify("%v; waiting", err)
			}
			awaited, pause, patience, try = refusal.Code, refusal.RetryIn, link.Forever, 0
		case !c.paired || refusal.Code != link.CodeRoomFull || try == roomRetries:
			return err
		}
		if err := wait.For(ctx, pause); err != nil {
			return err
		}
	}
}

func (c *Client) returnTo(ctx context.Context, pending *Pending) error {
	search := c.config.Search
	search.Ticket, search.RelayOnly = pending.Saved.Pairing.Ticket, search.RelayOnly || pending.RelayOnly
	here, _ := link.SocketURL(search.Server)
	there, _ := link.SocketURL(pending.Server)
	var patience time.Duration // one server can have two addresses, so another is worth a try
	if here == there {
		patience = link.ResumePatience
	}
	err := c.dial(ctx, search, patience)
	switch {
	case err == nil:
		c.notify("resuming the match against %s", c.conn.Opponent())
	case errors.Is(context.Cause(ctx), ErrLeave):
		return cmp.Or(GiveUp(c.store.Store, pending.Saved), err)
	case refused(err, link.CodeBadTicket) && here != there:
		return fmt.Errorf("%w, %s", ErrElsewhere, pending.Server)
	case refused(err, link.CodeBadTicket):
		return cmp.Or(GiveUp(c.store.Store, pending.Saved), ErrExpired)
	}
	return err
}

func (c *Client) dial(ctx context.Context, search driver.Config, patience time.Duration) error {
	search.OnWaiting, search.Client, search.Key = c.noteWait, c.clientID, c.config.Key
	conn, err := link.Redial(ctx, patience,
		func() (Conn, error) { return c.config.Dial(ctx, search) },
		func(err error) {
			if c.notify("%v; trying again", err); c.reached && search.Ticket == "" {
				c.showWait(link.Waiting{ServerLost: true})
			}
		})
	if err == nil {
		c.conn = conn
	}
	return err
}

func (c *Client) showWait(w link.Waiting) {
	if c.wait = w; c.config.Search.OnWaiting != nil {
		c.config.Search.OnWaiting(w)
	}
}

func (c *Client) noteWait(w link.Waiting) {
	before, room := c.wait, c.config.Search.Room
	c.showWait(w)
	switch {
	case c.reached && w.Opener == before.Opener && w.ServerLost == before.ServerLost:
	case w.ServerLost:
		c.notify("the server is out of reach; trying again")
	case w.Opener != "":
		c.notify("%s is not back yet; waiting in room %s", w.Opener, room)
	case room != "":
		c.notify("waiting for an opponent in room %s", room)
	default:
		c.notify("waiting for an opponent")
	}
	c.reached = true
}

func refused(err error, code link.Code) bool {
	refusal, ok := errors.AsType[link.Refusal](err)
	return ok && refusal.Code == code
}
