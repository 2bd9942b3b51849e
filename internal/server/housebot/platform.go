package housebot

import (
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/internal/client/link/socket"
)

// socketsOnly is a platform without WebRTC. The bot is at the server, so the
// player's socket is already the shortest path; and a bot that gathers nothing
// shows no address of the server and takes no place on a relay.
type socketsOnly struct{ socket.Opener }

// OpenChannel fails at once, so that both sides fall back without waiting.
func (*socketsOnly) OpenChannel(_ link.OpenChannel, report func(link.Event)) driver.Channel {
	report(link.ChannelClosed{})
	return noChannel{}
}

type noChannel struct{}

func (noChannel) AcceptAnswer(string) {}
func (noChannel) AddCandidate(string) {}
func (noChannel) Write([]byte, bool)  {}
func (noChannel) Close()              {}
