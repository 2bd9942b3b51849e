package signaling

import (
	"time"

	"github.com/logic-highlow/highlow/signaling/internal/relay"
)

// The sizes of messages are limited in package link, which clients share.
const (
	defaultMaxClients = 20_000
	maxTurnedAway     = 256     // sockets beyond the most, being told so
	maxQueuedBytes    = 1 << 20 // for one slow reader; above both bursts below

	maxPerAddress           = 256 // sockets; a school may have one address
	maxTurnedAwayPerAddress = 8

	// Every message but a relayed frame costs a token, and one more for each
	// whole tokenBytes. Setting up a channel takes about ten.
	tokenBytes   = 1024
	messageRate  = 20 // tokens a second
	messageBurst = 200

	// Frames beyond this are delayed, not refused: bots play as fast as they can.
	relayRate  = 200 // frames a second
	relayBurst = 256
	// maxRelayMessage fits the largest frame in base64.
	maxRelayMessage = 2048

	helloTimeout   = 10 * time.Second
	pingInterval   = 15 * time.Second // well inside a proxy's usual idle minute
	silenceTimeout = 40 * time.Second // two pings missed
	writeTimeout   = 10 * time.Second
	closeTimeout   = time.Second // for a dismissed client to read why

	ticketLifetime = 7 * 24 * time.Hour
	iceRenewal     = relay.CredentialLifetime / 3
	minSecretBytes = 32
)
