package signaling

import (
	"time"

	"github.com/logic-highlow/highlow/internal/server/quota"
	"github.com/logic-highlow/highlow/signaling/internal/relay"
)

// The sizes of messages, and their costs in tokens, are in package link, which clients share.
const (
	maxTurnedAway           = 256 // sockets beyond the most, being told so
	maxTurnedAwayPerAddress = 8

	maxQueuedBytes = 1 << 20 // for one slow reader; above a burst of messages and of frames
	// While all readers together have maxBacklog unread, each may have only
	// spareQueuedBytes, which is more than a whole match needs at once.
	maxBacklog       = 256 << 20
	spareQueuedBytes = 32 << 10
	// maxForwardedBytes is how far behind a reader may be, and still get its opponent's messages.
	maxForwardedBytes = 384 << 10
	// socketBufferBytes is asked of the kernel for each direction. Left to itself, it
	// holds megabytes for a socket that is not read, until it has none for the others.
	socketBufferBytes = 32 << 10

	// At each node, where spectators may also take only half of all sockets.
	maxSpectators = 4096 // of one match
	maxFeeds      = 1024 // matches that are watched
	maxFeedBytes  = 1 << 20
	feedTimeout   = 4 * time.Second // for some node to know the match
	// So many spectators are woken between two pauses.
	spreadBatch = 16
	spreadPause = time.Millisecond

	maxRefusalText = 200 // characters

	// A pairing from the queue has failed if its client joins again within setbackTime.
	setbackTime = 30 * time.Second
	maxSetbacks = 1 << 16 // in each generation
	// The opponent's address is then shunned, for twice as long each time.
	shunTime     = 12 * time.Second
	maxShunTime  = 8 * shunTime
	briefSetback = 3 * time.Second // one of these, within an address, is overlooked
	maxShunned   = 8

	// maxRelayMessage fits the largest frame in base64.
	maxRelayMessage = 2048

	answerTimeout  = 5 * time.Second // for a seat's first signal
	helloTimeout   = 10 * time.Second
	pingInterval   = 15 * time.Second // well inside a proxy's usual idle minute
	silenceTimeout = 40 * time.Second // two pings missed
	writeTimeout   = 10 * time.Second
	closeTimeout   = time.Second // for a dismissed client to read why

	iceRenewal     = relay.CredentialLifetime / 3
	minSecretBytes = 32
)

// For each socket. Frames and joins beyond theirs are delayed, not refused: bots
// play as fast as they can, and it takes only an opponent to make a player rejoin.
var (
	messageRate = quota.Rate{PerSecond: 20, Burst: 200}
	relayRate   = quota.Rate{PerSecond: 200, Burst: 256}
	serviceRate = quota.Rate{PerSecond: 64, Burst: 768} // in tokens; the longest record twice over
	helloRate   = quota.Rate{PerSecond: 10, Burst: 20}
)

// For each address. A burst is several times a full classroom, all at once, and a
// rate is that of 1,200 matches a minute or more.
var (
	addressSocketRate = quota.Rate{PerSecond: 50, Burst: 1024}
	addressHelloRate  = quota.Rate{PerSecond: 100, Burst: 2048}
	addressGuessRate  = quota.Rate{PerSecond: 20, Burst: 512}
	addressRelayRate  = quota.Rate{PerSecond: 2000, Burst: 8192} // frames, which are delayed
)
