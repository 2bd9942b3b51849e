package client

import (
	"time"

	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/peer"
)

// A keeper is a [peer.Store] that files a match's record before it lets the
// match go, so that no crash between the two can lose both.
type keeper struct {
	store   peer.Store // nil without a profile
	records datadir.Records
	began   time.Time
	screen  *Screen // or nil

	begun, ended bool
	file         string
}

func (c *Client) newKeeper(origin datadir.Origin) *keeper {
	k := &keeper{records: c.config.Records, began: origin.Began, screen: c.config.Screen}
	if c.config.Profile != nil {
		k.store = c.config.Profile.Store(origin)
	}
	return k
}

func (k *keeper) Begin(m peer.Saved) (err error) {
	if k.ended { // a rematch
		k.began, k.file = time.Now(), ""
	}
	if k.store != nil {
		err = k.store.Begin(m)
	}
	k.begun, k.ended = err == nil, false
	return err
}

func (k *keeper) Append(data []byte) error {
	if k.store == nil {
		return nil
	}
	return k.store.Append(data)
}

func (k *keeper) End(r peer.Result) error {
	err := k.keepRecord(r)
	if err == nil && k.store != nil {
		err = k.store.End(r)
	}
	k.ended = err == nil
	if k.ended && k.screen != nil && k.file != "" {
		k.screen.OnRecord(k.file)
	}
	return err
}

func (k *keeper) keepRecord(r peer.Result) (err error) {
	if len(r.Record) > 0 {
		k.file, err = k.records.Keep(r, k.began)
	}
	return err
}
