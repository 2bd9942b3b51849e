package lifecycle

import (
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/peer"
)

// A stranger has meetTime from the pairing, and at least greetTime from the pipe, to
// begin the match. It may then be away for meetTime before it has first been ready.
const (
	meetTime  = 10 * time.Second
	greetTime = 4 * time.Second
)

// A strangerWatch passes over an opponent from the queue who is gone before the match
// could have a winner. A friend is awaited, but in the queue others are waiting. In a
// tournament it only awaits the hello, or an opponent could keep the player from its
// room, and so make a no-show of it.
type strangerWatch struct {
	timer *time.Timer
	away  bool
	over  bool // the stranger has shown that it plays
}

func (c *Client) watchStranger(resume *peer.Saved, giveUp func()) *strangerWatch {
	w := &strangerWatch{timer: time.AfterFunc(max(meetTime-c.conn.ConnectTime(), greetTime), giveUp)}
	pairing, err := ruling.ReadPairing(c.conn.Pairing().Signed)
	if atTable := err == nil && pairing.Table.Tournament != ""; resume != nil || c.config.Search.Room != "" && !atTable {
		w.stop()
	}
	return w
}

func (w *strangerWatch) note(u peer.Update) {
	switch away := u.Path == "" && !u.Paused; {
	case w.over || u.Match == "":
	case u.Club.Tournament != "" || u.View.Sealed[u.View.Seat.Other()] || u.SafetyCode != "" || u.Result != nil || u.View.Phase == game.PhaseOver:
		w.stop()
	case u.OpponentLeft:
		w.timer.Reset(0)
	case away && !w.away:
		w.timer.Reset(meetTime)
		w.away = true
	case !away:
		w.timer.Stop()
		w.away = false
	}
}

func (w *strangerWatch) stop() {
	w.over = true
	w.timer.Stop()
}
