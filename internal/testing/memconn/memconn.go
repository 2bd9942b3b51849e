// Package memconn joins two peers in one process without a network, for tests.
package memconn

import (
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
)

// backlog is more than all the frames of the longest match, so Send never blocks.
const backlog = 4096

type end struct {
	pairing peer.Pairing
	in, out chan peer.ConnEvent
}

// Pair returns seat 0's and seat 1's ends of one open pipe that is never replaced.
func Pair(settings peer.Settings) (seat0, seat1 peer.Conn) {
	inboxes := [2]chan peer.ConnEvent{make(chan peer.ConnEvent, backlog), make(chan peer.ConnEvent, backlog)}
	var ends [2]*end
	for seat := range ends {
		ends[seat] = &end{peer.Pairing{Seat: game.Seat(seat), Settings: settings}, inboxes[seat], inboxes[1-seat]}
		inboxes[seat] <- peer.ConnEvent{Kind: peer.PipeOpened, Pipe: ends[seat]}
	}
	return ends[0], ends[1]
}

func (e *end) Pairing() peer.Pairing         { return e.pairing }
func (e *end) Events() <-chan peer.ConnEvent { return e.in }
func (e *end) Path() peer.Path               { return peer.Direct }
func (e *end) Send(frame []byte)             { e.out <- peer.ConnEvent{Kind: peer.FrameReceived, Frame: frame} }
func (e *end) Close()                        { e.out <- peer.ConnEvent{Kind: peer.PipeLost} }
