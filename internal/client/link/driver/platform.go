package driver

import "github.com/logic-highlow/highlow/internal/client/link"

// A Platform makes sockets and peer connections: pion and gorilla, or a
// browser's own.
//
// No method of a Platform, Socket or Channel may wait for the network, and none
// returns an error: what happens is passed to report, in order. Report never
// blocks, may be called from any goroutine or from within the method itself,
// and ignores whatever it is told after Close.
type Platform interface {
	// OpenSocket reports [link.SocketOpened], [link.SocketMessage] and
	// [link.SocketClosed].
	OpenSocket(url string, report func(link.Event)) Socket
	// OpenChannel reports [link.Described], [link.CandidateFound],
	// [link.ChannelOpened], [link.ChannelMessage] and [link.ChannelClosed].
	OpenChannel(options link.OpenChannel, report func(link.Event)) Channel
}

// A Socket is a WebSocket. Each method carries out the like-named link effect.
type Socket interface {
	Write(text []byte)
	Close()
}

// A Channel is a peer connection with one data channel. Each method carries out
// the like-named link effect.
type Channel interface {
	AcceptAnswer(sdp string)
	AddCandidate(candidate string)
	Write(data []byte, text bool)
	Close()
}

// MaxUnsent is the most bytes that a Socket or Channel should hold for a reader
// that does not keep up, before it reports itself closed.
const MaxUnsent = 2 << 20

// NoChannels is the half of a [Platform] that has no WebRTC.
type NoChannels struct{}

// OpenChannel fails at once, so that both sides fall back without waiting.
func (NoChannels) OpenChannel(_ link.OpenChannel, report func(link.Event)) Channel {
	report(link.ChannelClosed{})
	return noChannel{}
}

type noChannel struct{}

func (noChannel) AcceptAnswer(string) {}
func (noChannel) AddCandidate(string) {}
func (noChannel) Write([]byte, bool)  {}
func (noChannel) Close()              {}
