package client

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/peer/rtc"
)

const (
	// acceptTime is how long a challenger who has gone can keep a slot.
	acceptTime = 20 * time.Second
	// maxChallenges is more than a club shows at once.
	maxChallenges = 32
)

type challenge struct {
	clubapi.Challenge
	gone <-chan struct{} // from the inbox
}

// A desk keeps a bot online in its club, and hands each challenge to a slot that is free.
type desk struct {
	config Config
	key    ed25519.PrivateKey
	open   chan challenge
}

func (d *desk) session() (*clubapi.Session, error) {
	return clubapi.New(d.config.Dial.Server, d.key, d.config.Dial.Invitation)
}

// attend returns when ctx ends or, unless the bot stays, when the club refuses it or has never answered.
func (d *desk) attend(ctx context.Context, stays bool) error {
	club, err := d.session()
	if err != nil {
		return err
	}
	known := map[clubapi.Challenge]context.CancelFunc{}
	for r := (retrier{notify: d.config.Notify}); ; {
		if err = club.Introduce(ctx, clubapi.Entry{Name: d.config.Dial.Name, Bot: true}); err == nil {
			d.config.Notify("online, and waiting for challenges")
			err = d.follow(ctx, club, known)
		}
		if refusal, _ := errors.AsType[link.Refusal](err); ctx.Err() != nil || refusal.RetryIn == 0 && (!stays || needsOwner(err)) {
			return err
		}
		if err := r.wait(ctx, err); err != nil {
			return err
		}
	}
}

func (d *desk) follow(ctx context.Context, club *clubapi.Session, known map[clubapi.Challenge]context.CancelFunc) error {
	for seen := ""; ; {
		inbox, err := persist(ctx, d.config.Notify, func(ctx context.Context) (clubapi.Inbox, error) { return club.Inbox(ctx, seen) })
		if err != nil {
			return err
		}
		seen = inbox.Stamp
		d.sort(ctx, known, inbox.Challenges[:min(len(inbox.Challenges), maxChallenges)])
	}
}

// sort takes up each challenge once, for as long as it is listed.
func (d *desk) sort(ctx context.Context, known map[clubapi.Challenge]context.CancelFunc, listed []clubapi.Challenge) {
	for c, forget := range known {
		if !slices.Contains(listed, c) {
			forget()
			delete(known, c)
		}
	}
	for _, news := range listed {
		if known[news] != nil {
			continue
		}
		stands, forget := context.WithCancel(ctx)
		known[news] = forget
		if c := (challenge{news, stands.Done()}); c.Format == d.config.Dial.Settings.Format {
			go d.holdOut(c)
		} else {
			d.decline(ctx, c, fmt.Errorf("it is for the format %v", c.Format))
		}
	}
}

func (d *desk) holdOut(c challenge) {
	select {
	case d.open <- c:
	case <-c.gone:
	}
}

func (d *desk) decline(ctx context.Context, c challenge, why error) {
	d.config.Notify(fmt.Sprintf("declined a challenge from %s: %v", names.Clean(c.From.Name, link.Anonymous), why))
	ctx, cancel := context.WithTimeout(ctx, farewellTime)
	defer cancel()
	if club, err := d.session(); err == nil {
		_ = club.Decline(ctx, c.Challenge) // or it lapses
	}
}

// dial meets a challenger or, if it also queues, whoever comes first.
func (d *desk) dial(ctx context.Context, config rtc.Config, queues bool) (*rtc.Conn, error) {
	for {
		waiting, stop := context.WithCancel(ctx)
		taken := make(chan challenge, 1)
		go func() {
			defer close(taken)
			defer stop()
			select {
			case c := <-d.open:
				taken <- c
			case <-waiting.Done():
			}
		}()
		var conn *rtc.Conn
		var err error
		if queues {
			conn, err = rtc.Dial(waiting, config)
			stop()
		}
		switch c, challenged := <-taken; {
		case ctx.Err() != nil && conn == nil:
			return nil, context.Cause(ctx)
		case !challenged:
			return conn, err
		case conn != nil:
			go d.holdOut(c) // the queue was quicker
			return conn, nil
		default:
			if conn, err = d.accept(ctx, config, c); err == nil {
				return conn, nil
			}
			d.decline(ctx, c, err)
		}
	}
}

func (d *desk) accept(ctx context.Context, config rtc.Config, c challenge) (*rtc.Conn, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, acceptTime, errors.New("the challenger is not there"))
	defer cancel()
	room, err := link.RoomCode(c.Room)
	if err != nil {
		return nil, err
	}
	config.Room, config.Existing, config.OnWait = room, true, nil
	conn, err := rtc.Dial(ctx, config)
	if err != nil {
		return nil, err
	}
	// The room's settings are the challenger's, who without clocks could keep the slot for ever.
	settings := conn.Pairing().Settings
	if err = driver.CheckRatedClocks(settings); settings.Format != c.Format {
		err = fmt.Errorf("its room is for the format %v", settings.Format)
	}
	if err != nil {
		_ = conn.Close() // it never fails
		return nil, err
	}
	return conn, nil
}
