package club

import (
	"context"
	"net/netip"
	"runtime"

	"github.com/logic-highlow/highlow/internal/server/quota"
	"github.com/logic-highlow/highlow/signaling"
)

// For each address. The bursts are for a class that does all at once.
var (
	readRate   = quota.Rate{PerSecond: 100, Burst: 2048}
	writeRate  = quota.Rate{PerSecond: 10, Burst: 512}
	resultRate = quota.Rate{PerSecond: 1, Burst: 128} // each is verified
	// storeRate is in KiB: some 2,500 matches a day.
	storeRate = quota.Rate{PerSecond: storedKiBADay / (24 * 3600.0), Burst: storedKiBADay}
)

const (
	storedKiBADay = 128 << 10
	// keyKiB is what a new key is charged, so that an address has 512 a day.
	keyKiB = 256
)

type limits struct {
	reads, writes, results, stored *quota.Limiter // nil if lifted

	cores  chan struct{} // for verifying and judging records
	sent   chan struct{} // one result from outside at a time, so that the referee's never wait for more
	copies chan struct{} // one backup, restore or export at a time
}

func newLimits(config *signaling.Config) limits {
	l := limits{cores: make(chan struct{}, max(runtime.GOMAXPROCS(0)/2, 1)), sent: make(chan struct{}, 1), copies: make(chan struct{}, 1)}
	if !config.NoRateLimit {
		limiter := func(r quota.Rate) *quota.Limiter {
			return quota.NewLimiter(r.Times(quota.Scale(config.MaxClientsPerAddress)))
		}
		l.reads, l.writes, l.results, l.stored = limiter(readRate), limiter(writeRate), limiter(resultRate), limiter(storeRate)
	}
	return l
}

// isFull reports whether an address has stored its share. This machine has none.
func (l *limits) isFull(from netip.Addr) bool {
	return !quota.Local(from) && l.stored.Charge(from, 0) > 0
}

// mayStore charges those who ask for something to be stored. It is refused only if all
// are over their share, so that nobody loses a result by an opponent's excess.
func (l *limits) mayStore(kib int, callers ...netip.Addr) bool {
	var charged []netip.Addr
	allFull := true
	for _, from := range callers {
		if !quota.Local(from) && (charged == nil || quota.Network(from) != quota.Network(charged[0])) {
			charged, allFull = append(charged, from), allFull && l.isFull(from)
		}
	}
	if charged != nil && allFull {
		return false
	}
	for _, from := range charged {
		l.stored.Charge(from, kib)
	}
	return true
}

// take waits for a turn at one of the channels.
func take(ctx context.Context, turns chan struct{}) (release func(), err error) {
	select {
	case turns <- struct{}{}:
		return func() { <-turns }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
