package relay

import (
	"time"

	"github.com/logic-highlow/highlow/internal/server/quota"
)

// CredentialLifetime is how long credentials can make a new allocation.
const CredentialLifetime = 30 * time.Minute

// MaxAge ends an allocation however often it is refreshed.
const MaxAge = 12 * time.Hour

// Limits bound what clients can take.
type Limits struct {
	PerSeat     int // allocations; one more ends the seat's least used
	PerAddress  int // allocations, and also TCP connections
	Total       int // allocations, and also TCP connections
	Channels    int // bound on one allocation; one more ends it
	BytesPerSec int // that one allocation sends; the rest is dropped
	ByteBurst   int
	// Requests are STUN and TURN requests over UDP from one address, if set.
	Requests quota.Rate

	Age      time.Duration // of an allocation
	Unused   time.Duration // for an absent seat's allocation to send its first packet
	Idle     time.Duration // of silence after that
	TCPSetup time.Duration // for a connection to get an allocation
	TCPIdle  time.Duration // of silence after that
}

// DefaultLimits suit a match, in which a browser allocates twice for each of
// its networks and sends a few kilobytes a minute.
var DefaultLimits = Limits{
	PerSeat:     12,
	PerAddress:  4 * quota.DefaultPerAddress,
	Total:       10_000,
	Channels:    64, // more than an opponent may send candidates
	BytesPerSec: 64 << 10,
	ByteBurst:   256 << 10,
	Requests:    quota.Rate{PerSecond: 200, Burst: 4096},
	Age:         MaxAge,
	Unused:      5 * time.Second,
	Idle:        30 * time.Second, // after which ICE has given up too
	TCPSetup:    10 * time.Second,
	TCPIdle:     11 * time.Minute, // clients refresh within ten
}

const (
	minPacketCost   = 100 // bytes, so that empty packets are not free
	holderFactor    = 5   // times as many requests for ports that have an allocation
	maxQueued       = 128 // packets for one allocation's client
	tcpWriteTimeout = 10 * time.Second
)

// The reasons for a refusal, as counted in [Stats].
const (
	refusedCredentials  = "credentials"
	refusedExpired      = "expired"
	refusedSeatQuota    = "seat_quota"
	refusedAddressQuota = "address_quota"
	refusedTotalQuota   = "total_quota"
	refusedChannels     = "channels"
	refusedNoPort       = "no_port"
	refusedDestination  = "destination"
	refusedBandwidth    = "bandwidth"
	refusedRequests     = "requests"
	refusedTCPRelay     = "tcp_relay"
	refusedConnections  = "connections"
)
