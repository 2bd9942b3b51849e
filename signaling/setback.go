package signaling

import (
	"net/netip"
	"slices"
	"time"

	"github.com/logic-highlow/highlow/internal/server/quota"
)

// An attempt is one player's side of a pairing from the queue.
type attempt struct {
	began    time.Time
	network  netip.Prefix // the opponent's
	clientID string       // likewise
	spoke    bool
	seat     int

	shunnedUntil time.Time // the opponent's network, once the attempt has failed
}

// A setback is what the queue knows of a client that has just been paired. A client
// has one id for one search, so if that id joins again, the pairing came to nothing.
// The server cannot tell whose fault that was. Each keeps its place, and for a while
// meets nobody else from the other's address, which so can spoil one pairing for each player.
type setback struct {
	waitsSince time.Time
	failed     []*attempt // the latest last
}

// noteAttempt does not wait for p to leave, as its next join may overtake that.
func (mm *matchmaker) noteAttempt(p, opponent *place) {
	p.attempt = &attempt{began: time.Now(), network: quota.Network(opponent.address), clientID: opponent.clientID, seat: p.seat}
	if p.clientID != "" {
		failed := p.failed[max(len(p.failed)-maxShunned+1, 0):]
		mm.setbacks.Age(maxSetbacks, setbackTime)
		mm.setbacks.Set(p.clientID, setback{p.waitsSince, append(slices.Clip(failed), p.attempt)})
	}
}

func (mm *matchmaker) recallSetback(p *place) {
	b, ok := mm.setbacks.Get(p.clientID)
	mm.setbacks.Delete(p.clientID)
	if !ok || time.Since(b.failed[len(b.failed)-1].began) >= setbackTime {
		return
	}
	p.setback = b
	last, span := b.failed[len(b.failed)-1], shunTime
	for _, before := range b.failed[:len(b.failed)-1] {
		if before.network == last.network {
			span = min(2*span, maxShunTime)
		}
	}
	// A neighbour that cancels at the moment of pairing is no reason to shun them all.
	if len(b.failed) > 1 || last.network != quota.Network(p.address) || time.Since(last.began) >= briefSetback {
		last.shunnedUntil = time.Now().Add(span)
	}
	mm.failedPairings++
	mm.log.Info("a player queues again, as its pairing came to nothing", "address", p.address.String(), "opponent", last.network.Addr().String())
}

// shuns reports whether p had better not meet q yet. Behind one address, a whole class
// may have been let down by one of them. Those still meet each other, and are told from
// the spoiler, which keeps its sockets waiting, by having had seat 1.
func (p *place) shuns(q *place) bool {
	if len(p.failed) == 0 {
		return false
	}
	network := quota.Network(q.address)
	fellow := network == quota.Network(p.address) && len(q.failed) > 0 && q.failed[len(q.failed)-1].seat == 1
	return slices.ContainsFunc(p.failed, func(a *attempt) bool {
		return a.network == network && time.Now().Before(a.shunnedUntil) && (!fellow || a.clientID == q.clientID)
	})
}

// untilForgiving returns how long it is until p next stops shunning somebody.
func (p *place) untilForgiving() (wait time.Duration, ok bool) {
	for _, a := range p.failed {
		if left := time.Until(a.shunnedUntil); left > 0 && (!ok || left < wait) {
			wait, ok = left, true
		}
	}
	return wait, ok
}
