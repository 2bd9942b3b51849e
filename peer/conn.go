package peer

import (
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// ProtocolVersion is the version of what peers send each other. Two peers play
// only if it and the [game.Rules] of their settings are the same for both.
const ProtocolVersion = wire.Version

// MaxFrame is the most bytes that a peer sends, or accepts, in one frame: 1,024.
const MaxFrame = wire.MaxFrame

// A Conn leads to one opponent for as long as a match lasts. It offers one
// [Pipe] at a time, and replaces a pipe that breaks. Package rtc makes one.
type Conn interface {
	// Pairing tells how the two players were matched.
	Pairing() Pairing
	// Events delivers what happens to the connection, in order. It returns the
	// same channel every time.
	Events() <-chan ConnEvent
}

// A Pairing is what a server said when it matched two players. The peers check
// the seat and the settings with each other before they deal.
type Pairing struct {
	Seat     game.Seat `json:"seat"`
	Settings Settings  `json:"settings"`
	Ticket   string    `json:"ticket"` // leads back to the opponent after a restart
	// Signed is the referee's word for this pairing. Without it, each peer judges alone.
	Signed string `json:"signed,omitzero"`
	// Away says that the opponent was not at the server when a ticket was shown.
	Away bool `json:"-"`
	// Name is the one that this player gave the server, if any.
	Name string `json:"-"`
}

// A Pipe carries frames whole and in order until it breaks. Both of its ends
// report [PipeOpened] before its first frame.
type Pipe interface {
	// Send queues a frame without blocking. A broken pipe discards it.
	Send(frame []byte)
	// Close breaks the pipe, so that the Conn looks for another.
	Close()
	// Path tells how the frames travel now. It is asked after each frame.
	Path() Path
}

// A Path is the way that frames take between two peers.
type Path string

// The paths, best first.
const (
	Direct    Path = "direct"
	TURN      Path = "turn"
	WebSocket Path = "websocket"
)

// A ConnEvent is one thing that happened to a [Conn].
type ConnEvent struct {
	Kind  ConnEventKind
	Pipe  Pipe   // with PipeOpened and RefereeFound
	Frame []byte // with FrameReceived and RefereeSpoke; the receiver may keep it
	Err   error  // with ConnFailed
}

// ConnEventKind tells the [ConnEvent]s apart.
type ConnEventKind uint8

// The kinds of [ConnEvent]. A new Conn has no pipe, and can reach its server.
const (
	PipeOpened    ConnEventKind = iota + 1 // a pipe replaces the one before, if any
	FrameReceived                          // on the latest pipe
	PipeLost                               // the Conn is looking for another
	OpponentLeft                           // for good, and after its last frame
	ServerLost                             // the server cannot be reached
	ServerFound                            // it can again
	ConnFailed                             // for good; no event follows

	// A Conn whose server has a referee also offers a line to it. The line is a [Pipe]
	// for the messages of docs/referee.md, and goes on after OpponentLeft.
	RefereeFound // a line replaces the one before, if any
	RefereeSpoke // on the latest line
	RefereeLost  // there is none
)
