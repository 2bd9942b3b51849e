package club

import (
	"context"
	"net/netip"
	"runtime"
	"slices"
	"time"

	"github.com/logic-highlow/highlow/internal/server/quota"
	"github.com/logic-highlow/highlow/signaling"
)

// For each address. The bursts are for a class that does all at once.
var (
	readRate   = quota.Rate{PerSecond: 100, Burst: 2048}
	writeRate  = quota.Rate{PerSecond: 10, Burst: 512}
	resultRate = quota.Rate{PerSecond: 1, Burst: 128} // each is verified; also for exports, which are as costly
	// storeRate is in KiB: some 2,500 matches a day.
	storeRate = quota.Rate{PerSecond: storedKiBADay / (24 * 3600.0), Burst: storedKiBADay}
)

const (
	storedKiBADay = 128 << 10
	// keyKiB is what a new key is charged, so that an address has 512 a day.
	keyKiB = 256
	// overdraft is one more day's share, for matches that have been announced as rated.
	overdraft = 24 * time.Hour
	// downloadsPerAddress are of a tournament's records, at once.
	downloadsPerAddress = 2
)

type limits struct {
	reads, writes, results, stored *quota.Limiter // nil if lifted

	cores  chan struct{} // for verifying and judging records
	sent   chan struct{} // one result from outside at a time, so that the referee's never wait for more
	copies chan struct{} // one backup, restore or export at a time

	downloads *quota.Slots
}

func newLimits(config *signaling.Config) limits {
	l := limits{cores: make(chan struct{}, max(runtime.GOMAXPROCS(0)/2, 1)), sent: make(chan struct{}, 1), copies: make(chan struct{}, 1)}
	l.downloads = new(quota.Slots)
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

// hasRoom is false only if all who ask for something to be stored are further over their
// share than is allowed, so that nobody loses a result by an opponent's excess.
func (l *limits) hasRoom(over time.Duration, callers [2]netip.Addr) bool {
	paying := payers(callers)
	return paying == nil || slices.ContainsFunc(paying, func(from netip.Addr) bool { return l.stored.Charge(from, 0) <= over })
}

func (l *limits) charge(kib int, callers [2]netip.Addr) {
	for _, from := range payers(callers) {
		l.stored.Charge(from, kib)
	}
}

func payers(callers [2]netip.Addr) (paying []netip.Addr) {
	for _, from := range callers {
		if !quota.Local(from) && (paying == nil || quota.Network(from) != quota.Network(paying[0])) {
			paying = append(paying, from)
		}
	}
	return paying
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
