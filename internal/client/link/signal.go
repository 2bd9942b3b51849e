package link

// A signal is the data of a [TypeSignal] message: one peer's word to the other.
type signal struct {
	Type      signalType `json:"type"`
	Pipe      uint32     `json:"pipe,omitzero"`
	SDP       string     `json:"sdp,omitzero"`
	Candidate string     `json:"candidate,omitzero"`
}

type signalType string

const (
	signalOffer     signalType = "offer"
	signalAnswer    signalType = "answer"
	signalCandidate signalType = "candidate"
	signalFallback  signalType = "fallback" // seat 0 proposes the relay; seat 1 repeats it to agree
	signalClosed    signalType = "closed"   // the sender has no pipe; this was its last
	signalBye       signalType = "bye"      // the sender has left for good
)

// A peer's last word on a data channel is text, where frames are binary. It
// travels behind the frames, which a signal could overtake.
const (
	wordBye   = "bye"
	wordPause = "pause"
)

// These test a silent channel.
const (
	wordPing = "ping"
	wordPong = "pong"
)
