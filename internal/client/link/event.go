package link

// An Event is something that a [Machine] is told. A machine has at most one
// socket and one channel at a time, and must hear no more from either once it
// has asked for it to be closed.
type Event interface{ event() }

// Events from the machine's owner.
type (
	// Start comes first.
	Start struct{}
	// Tick comes at or after [Machine.Deadline].
	Tick struct{}
	// Send puts a frame on a pipe, if that pipe is still open.
	Send struct {
		Pipe  uint32
		Frame []byte
	}
	// Break gives up a pipe, if it is still open, so that both sides find another.
	Break struct{ Pipe uint32 }
	// Tell sends the server's service some JSON, if that line is still open.
	Tell struct {
		Line uint32
		Data []byte
	}
	// Leave delivers the frames already sent and then ends the link.
	Leave struct{ ForGood bool }
)

// Events from the socket.
type (
	// SocketOpened comes before the first message. Host is where it has led, if
	// the platform follows redirects.
	SocketOpened struct{ Host string }
	// SocketMessage holds one text message.
	SocketMessage struct{ Text []byte }
	// SocketClosed also reports a socket that never opened. Err may be nil.
	SocketClosed struct{ Err error }
)

// Events from the channel: a peer connection with its one data channel.
type (
	// Described holds the local offer or answer.
	Described struct{ SDP string }
	// CandidateFound holds a local candidate.
	CandidateFound struct{ Candidate string }
	// ChannelOpened comes before the first message, and again if the path changes.
	ChannelOpened struct{ Path Path }
	// ChannelMessage holds one message, which the machine may keep.
	ChannelMessage struct {
		Data []byte
		Text bool
	}
	// ChannelClosed also reports a channel that never opened.
	ChannelClosed struct{}
)

func (Start) event()          {}
func (Tick) event()           {}
func (Send) event()           {}
func (Break) event()          {}
func (Tell) event()           {}
func (Leave) event()          {}
func (SocketOpened) event()   {}
func (SocketMessage) event()  {}
func (SocketClosed) event()   {}
func (Described) event()      {}
func (CandidateFound) event() {}
func (ChannelOpened) event()  {}
func (ChannelMessage) event() {}
func (ChannelClosed) event()  {}
