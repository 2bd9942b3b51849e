package housebot

import (
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/internal/client/link/socket"
)

// socketsOnly is a platform without WebRTC. The bot is at the server, so the
// player's socket is already the shortest path; and a bot that gathers nothing
// shows no address of the server and takes no place on a relay.
type socketsOnly struct {
	socket.Opener
	driver.NoChannels
}
