package link

import (
	"encoding/json"
	"time"
)

// An Effect is something that a [Machine] wants done, or known.
type Effect interface{ effect() }

// Effects on the socket.
type (
	// OpenSocket connects to the server.
	OpenSocket struct{}
	// WriteSocket sends a text message.
	WriteSocket struct{ Text []byte }
	// CloseSocket closes the socket after what was written to it.
	CloseSocket struct{}
)

// Effects on the channel.
type (
	// OpenChannel makes a peer connection with a pre-negotiated, ordered,
	// reliable data channel of id 0. It answers Offer or, given none, offers.
	OpenChannel struct {
		Offer     string
		ICE       []ICEServer
		RelayOnly bool
	}
	// AcceptAnswer sets the remote description of a channel that offered.
	AcceptAnswer struct{ SDP string }
	// AddCandidate adds a remote candidate for the first media line. One that
	// cannot be used is no error.
	AddCandidate struct{ Candidate string }
	// WriteChannel sends a message.
	WriteChannel struct {
		Data []byte
		Text bool
	}
	// CloseChannel closes the peer connection at once.
	CloseChannel struct{}
)

// Reports to the machine's owner. Only Waiting and Ended come before Matched.
type (
	// Waiting means that the player is in the queue, or alone in a room. It
	// comes again with each fresh count of the players online, and if the server goes.
	Waiting struct {
		Online     int
		Opener     string // of the room, who is not back yet
		ServerLost bool
	}
	// Matched comes once, when the opponent is settled: for a new pairing just
	// before the first pipe opens, and for a resumed one when the ticket is taken.
	Matched struct {
		Seat     int
		Opponent string
		Bot      bool
		Settings json.RawMessage
		Ticket   string
		Pairing  string    // the service's word for it
		Away     bool      // the opponent has no socket
		At       time.Time // when the server said so
	}
	// PipeOpened names the pipe for [Send] and [Break].
	PipeOpened struct {
		Pipe uint32
		Path Path
	}
	// PathChanged means that ICE has moved the open pipe, which lost nothing.
	PathChanged struct{ Path Path }
	// FrameReceived holds a frame of the open pipe.
	FrameReceived struct{ Frame []byte }
	// PipeLost means that the machine is looking for another.
	PipeLost struct{}
	// OpponentLeft follows the opponent's last frame. Ended follows it, unless the
	// server has a service.
	OpponentLeft struct{}
	// ServerLost means that the server cannot be reached, or may not reach the opponent.
	ServerLost struct{}
	// ServerFound means that it can again.
	ServerFound struct{}
	// LineOpened names a new line to the server's service, for [Tell].
	LineOpened struct{ Line uint32 }
	// ServiceSpoke holds JSON from the open line.
	ServiceSpoke struct{ Data []byte }
	// LineLost means that there is none.
	LineLost struct{}
	// Ended is the last effect. Err is nil if either player left.
	Ended struct{ Err error }
)

// A Path is the way that a pipe's frames travel.
type Path string

// The paths, best first.
const (
	Direct    Path = "direct"
	TURN      Path = "turn"
	WebSocket Path = "websocket"
)

func (OpenSocket) effect()    {}
func (WriteSocket) effect()   {}
func (CloseSocket) effect()   {}
func (OpenChannel) effect()   {}
func (AcceptAnswer) effect()  {}
func (AddCandidate) effect()  {}
func (WriteChannel) effect()  {}
func (CloseChannel) effect()  {}
func (Waiting) effect()       {}
func (Matched) effect()       {}
func (PipeOpened) effect()    {}
func (PathChanged) effect()   {}
func (FrameReceived) effect() {}
func (PipeLost) effect()      {}
func (OpponentLeft) effect()  {}
func (ServerLost) effect()    {}
func (ServerFound) effect()   {}
func (LineOpened) effect()    {}
func (ServiceSpoke) effect()  {}
func (LineLost) effect()      {}
func (Ended) effect()         {}
