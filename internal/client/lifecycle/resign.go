package lifecycle

import (
	"context"
	"time"

	"github.com/logic-highlow/highlow/peer"
)

// resignTime is how long a resignation tries to reach the opponent or the referee.
const resignTime = 15 * time.Second

// Resign returns to a saved match only to resign it, so that its opponent need not
// wait, and has a valid record. The result has no match if it could not be taken up.
//
// Nothing is stored, so [GiveUp] the match first: one that went on later would sign
// other messages in place of these.
func Resign(ctx context.Context, config Config, pending Pending) peer.Result {
	ctx, stop := context.WithTimeout(ctx, resignTime)
	defer stop()
	var c *Client
	c = New(Config{
		Dial: config.Dial, Search: config.Search, Key: config.Key, Store: &onceStore{pending: &pending}, Resumable: true,
		OnUpdate: func(u Update) {
			switch {
			case u.Match == "": // the peers never met
				stop()
			case u.Resumed:
				c.Do(peer.Command{Kind: peer.CommandResign})
			}
		},
	})
	resume, err := c.connect(ctx)
	if err != nil {
		return peer.Result{}
	}
	ending, _ := c.play(ctx, resume) // it has the record so far even with an error
	_ = c.conn.Close()               // it never fails
	return ending.Result
}

// A onceStore has a match in progress, and keeps nothing.
type onceStore struct {
	noStore
	pending *Pending
}

func (s *onceStore) Pending() (*Pending, error) { return s.pending, nil }
