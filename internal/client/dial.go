package client

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
)

// A room stays full until the server notices that its last match has left.
const (
	roomRetries = 20
	roomPause   = 100 * time.Millisecond
)

var errExpired = errors.New("the server no longer knows the match in progress")

func (c *Client) findOpponent(ctx context.Context) (*rtc.Conn, error) {
	var patience time.Duration // a first try may have the wrong address
	if c.waited || c.paired {
		patience = link.Forever
	}
	conn, err := c.dial(ctx, c.config.Dial, patience)
	for try := 0; c.paired && refused(err, link.CodeRoomFull) && try < roomRetries; try++ {
		select {
		case <-time.After(roomPause):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
		conn, err = c.dial(ctx, c.config.Dial, patience)
	}
	if err == nil {
		c.stayWith(conn)
	}
	return conn, err
}

func (c *Client) dial(ctx context.Context, config rtc.Config, patience time.Duration) (*rtc.Conn, error) {
	return link.Redial(ctx, patience,
		func() (*rtc.Conn, error) { return rtc.Dial(ctx, config) },
		func(err error) { c.notify("%v; trying again", err) })
}

// stayWith prepares for the next match in the same room, which either player
// may be the first to open again.
func (c *Client) stayWith(conn *rtc.Conn) {
	c.paired = true
	if dial := &c.config.Dial; dial.Room != "" {
		dial.Existing, dial.Settings = false, conn.Pairing().Settings
	}
}

func (c *Client) resume(ctx context.Context, pending *datadir.Pending) (Match, error) {
	dial := c.config.Dial
	dial.Ticket = pending.Saved.Pairing.Ticket
	pending.RelayOnly = pending.RelayOnly || dial.RelayOnly
	dial.RelayOnly = pending.RelayOnly
	var patience time.Duration
	if c.beganHere(pending) {
		patience = link.ResumePatience
	}
	conn, err := c.dial(ctx, dial, patience)
	if refused(err, link.CodeBadTicket) {
		return Match{}, c.forget(pending)
	}
	if err != nil {
		return Match{}, err
	}
	c.stayWith(conn)
	c.notify("resuming the match against %s", conn.Opponent())
	return c.play(ctx, conn, pending.Origin, &pending.Saved)
}

func (c *Client) beganHere(pending *datadir.Pending) bool {
	here, _ := link.SocketURL(c.config.Dial.Server)
	there, _ := link.SocketURL(pending.Server)
	return here == there
}

// forget gives up a match whose ticket was refused, unless a mistaken address
// could be the reason.
func (c *Client) forget(pending *datadir.Pending) error {
	if !c.beganHere(pending) {
		return hint.With(fmt.Errorf("a match is in progress on another server, %s", pending.Server),
			"finish it there with --server, or delete %s to give it up", c.config.Profile.MatchFile())
	}
	result := peer.Result{Seat: pending.Saved.Pairing.Seat}
	if report, _ := peer.Verify(bytes.NewReader(pending.Saved.Record)); report.Match != "" {
		result.Outcome, result.Record = report.Outcome, pending.Saved.Record
	}
	if err := c.newKeeper(pending.Origin).End(result); err != nil {
		return err
	}
	return errExpired
}

func (c *Client) announceWait(online int) {
	if screen := c.config.Screen; screen != nil {
		screen.OnWaiting(online)
	}
	switch room := c.config.Dial.Room; {
	case c.waited || c.paired:
	case room != "":
		c.notify("waiting for an opponent in room %s", room)
	default:
		c.notify("waiting for an opponent")
	}
	c.waited = true
}

func refused(err error, code link.Code) bool {
	refusal, ok := errors.AsType[link.Refusal](err)
	return ok && refusal.Code == code
}
