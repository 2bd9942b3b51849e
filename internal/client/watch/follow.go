package watch

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/peer"
)

const (
	// gatherTime lets the many messages of a match that is under way come as few updates.
	gatherTime = 40 * time.Millisecond
	// settleTime is how long the last frames of a match that has ended are awaited.
	settleTime = 3 * time.Second
	// lingerTime is how long a rematch is.
	lingerTime = 5 * time.Minute
	// maxRedirects allows for a rematch that begins while a spectator is being led to a match.
	maxRedirects = 4
)

var (
	errMissedEnd = hint.With(errors.New("the match ended while the server was out of reach"), "run the same command again to watch the rematch")
	errCircle    = hint.With(errors.New("the server leads from one match to another without end"), "tell the server's host")
)

// Config says what to watch.
type Config struct {
	Server string // the address of its page
	Match  string // its id, or its pairing's
	// Patience is for a server that has yet to answer.
	Patience time.Duration
	// Linger stays after the result, until there is a rematch or it is too late for one.
	Linger bool
	// OnUpdate may keep no step, unless it copies it. Its error ends the watching.
	OnUpdate func(Update) error
}

// An Update is a match as it stands.
type Update struct {
	Match    string
	Players  [2]peer.Identity
	Settings peer.Settings
	Terms    ruling.Terms

	Steps   []Step // all so far
	From    int    // the first that is new, in place of any that stood there
	Revised int    // the first that is new, or that an audit has added to

	Sealed [2]bool // who is ready, or has ranked
	Away   [2]bool
	Lost   bool // the server is out of reach, or has lost the match, and is being tried again

	Result *peer.Result // either Proven or Refereed
	Next   string       // the rematch
}

// Follow watches a match to its end.
func Follow(ctx context.Context, sockets driver.Sockets, config Config) error {
	for range maxRedirects {
		feed, err := driver.OpenFeed(sockets, config.Server, config.Match, config.Patience)
		if err != nil {
			return err
		}
		f := follower{Config: config, match: match{id: config.Match}}
		err = f.run(ctx, feed)
		if feed.Close(); err != nil || f.match.ledger != nil {
			return err
		}
		config.Match = f.match.next
	}
	return errCircle
}

type follower struct {
	Config
	match match
	lost  bool
	ended bool // a result has been shown

	// Each is zero while it is not awaited.
	showAt, settleAt, leaveAt time.Time
}

// run returns nil without a ledger if it is led to another match.
func (f *follower) run(ctx context.Context, feed *driver.Feed) error {
	for {
		for _, report := range feed.Next(ctx, f.alarm()) {
			if err := f.hear(report); err != nil {
				return f.breakOff(err)
			}
		}
		m, now := &f.match, time.Now()
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case m.ledger == nil && m.next != "", reached(f.leaveAt, now):
			return nil
		case reached(f.settleAt, now), m.next != "" && m.settling():
			m.settle()
			f.settleAt = time.Time{}
		case !reached(f.showAt, now):
			continue
		}
		if done, err := f.show(now); done || err != nil {
			return err
		}
	}
}

func reached(at, now time.Time) bool { return !at.IsZero() && !now.Before(at) }

func (f *follower) alarm() <-chan time.Time {
	for _, at := range []time.Time{f.showAt, f.settleAt, f.leaveAt} { // the soonest first
		if !at.IsZero() {
			return time.After(time.Until(at))
		}
	}
	return nil
}

func (f *follower) hear(report link.Effect) error {
	switch r := report.(type) {
	case link.Ended:
		return r.Err
	case link.ServerLost:
		f.lost = true
	case link.ServerFound:
		f.lost = false
	case link.ServiceSpoke:
		var said ruling.ToSpectator
		if json.Unmarshal(r.Data, &said) != nil {
			return hint.With(ErrFalse, "check that this program and the server are up to date")
		}
		if err := f.match.hear(said); err != nil {
			return err
		}
	}
	if f.match.ledger != nil && (f.lost || !f.match.partial) && f.showAt.IsZero() {
		f.showAt = time.Now().Add(gatherTime)
	}
	return nil
}

// breakOff is for an error, which matters no more once there is a result.
func (f *follower) breakOff(err error) error {
	if f.ended {
		return nil
	}
	return err
}

func (f *follower) show(now time.Time) (done bool, _ error) {
	u := f.match.update()
	f.showAt, f.ended, u.Lost = time.Time{}, u.Result != nil, f.lost && u.Result == nil
	if f.match.settling() && f.settleAt.IsZero() {
		f.settleAt = now.Add(settleTime)
	}
	if f.ended && f.leaveAt.IsZero() {
		f.leaveAt = now.Add(lingerTime)
	}
	switch err := f.OnUpdate(u); {
	case err != nil:
		return true, err
	case u.Next != "" && !f.ended && !f.Linger:
		return true, errMissedEnd
	}
	return u.Next != "" || f.ended && (!f.Linger || u.Terms.Table.Tournament != "" || f.lost), nil
}
