package quota

import (
	"net/netip"
	"sync"
	"time"
)

// A Rate is that of a token bucket.
type Rate struct {
	PerSecond float64
	Burst     int
}

// Times returns r, n times as generous.
func (r Rate) Times(n int) Rate { return Rate{r.PerSecond * float64(n), r.Burst * n} }

func (r Rate) earn(tokens int) time.Duration {
	return time.Duration(float64(tokens) * float64(time.Second) / r.PerSecond)
}

var epoch = time.Now()

// A Bucket is only the time at which it will be full again. The zero value is full.
type Bucket struct{ full time.Duration }

// Spend takes tokens even if that leaves a debt, and returns the time until the
// debt is paid. A negative number gives tokens back.
func (b *Bucket) Spend(r Rate, tokens int) time.Duration {
	now := time.Since(epoch)
	if b.full == 0 || b.full < now { // now is negative on a test's clock
		b.full = now
	}
	b.full += r.earn(tokens)
	return max(b.full-now-r.earn(r.Burst), 0)
}

// Allow takes tokens if there are that many.
func (b *Bucket) Allow(r Rate, tokens int) bool {
	after := *b
	if after.Spend(r, tokens) > 0 {
		return false
	}
	*b = after
	return true
}

// maxAddresses bounds each of a limiter's two tables.
const maxAddresses = 1 << 15

// A Limiter has a bucket for each address. A nil one allows everything.
//
// It forgets those that have kept quiet until their bucket is full and, when too
// many come, the least recent: a flood of addresses then locks nobody out.
type Limiter struct {
	rate Rate

	mu      sync.Mutex
	buckets Recent[netip.Prefix, Bucket]
}

// NewLimiter returns a limiter that gives each address that rate.
func NewLimiter(rate Rate) *Limiter { return &Limiter{rate: rate} }

// Allow takes one token from ip, if it has one.
func (l *Limiter) Allow(ip netip.Addr) bool { return l.take(ip, 1, false) == 0 }

// Charge takes tokens even into debt, and returns the time until the debt is paid.
func (l *Limiter) Charge(ip netip.Addr, tokens int) time.Duration { return l.take(ip, tokens, true) }

func (l *Limiter) take(ip netip.Addr, tokens int, owed bool) time.Duration {
	if l == nil {
		return 0
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.buckets.Age(maxAddresses, l.rate.earn(l.rate.Burst))
	network := Network(ip)
	bucket, _ := l.buckets.Get(network)
	spent := bucket
	debt := spent.Spend(l.rate, tokens)
	if debt == 0 || owed {
		bucket = spent
	}
	l.buckets.Set(network, bucket)
	return debt
}
