package relay

import (
	"bytes"
	"net"
	"net/netip"
	"slices"
	"time"

	"golang.org/x/time/rate"
)

// maxPacket is the most that pion reads from an allocation.
const maxPacket = 1600

// An allocation is the [net.PacketConn] that pion takes for a relay port. Its
// socket keeps the port from other programs, and carries nothing.
type allocation struct {
	net.PacketConn
	user
	relay   *Relay
	address netip.AddrPort // as advertised
	made    time.Time
	budget  *rate.Limiter
	inbox   chan packet
	ended   chan struct{}

	// Guarded by relay.mu.
	review   *time.Timer
	used     time.Time // or made, until it sends
	channels map[uint16]bool
}

type packet struct {
	from netip.AddrPort
	data []byte
}

// open runs under the lock.
func (r *Relay) open(u user, address netip.AddrPort, socket *net.UDPConn) *allocation {
	limits, now := r.config.Limits, time.Now()
	a := &allocation{
		PacketConn: socket,
		user:       u,
		relay:      r,
		address:    address,
		budget:     rate.NewLimiter(rate.Limit(limits.BytesPerSec), limits.ByteBurst),
		inbox:      make(chan packet, maxQueued),
		ended:      make(chan struct{}),
		made:       now,
		used:       now,
		channels:   map[uint16]bool{},
	}
	a.review = time.AfterFunc(min(limits.Unused, limits.Age), a.endIfStale)
	r.own[address.Addr()], r.held[address.Port()], r.allocations[address] = true, true, a
	r.bySeat[u.seat] = append(r.bySeat[u.seat], a)
	r.byNetwork.Add(u.from.Addr(), 1)
	r.byClient[u.from]++
	r.counts.Allocated++
	if r.config.Siblings != nil {
		r.config.Siblings.Opened(u.seat.match(), address.Addr())
	}
	_ = socket.SetReadBuffer(1) // nothing reads what strangers send
	return a
}

// endIfStale finds what a client left without a word, as over UDP it can. Being
// absent is not enough, since a relayed match goes on without its socket.
func (a *allocation) endIfStale() {
	r, limits := a.relay, a.relay.config.Limits
	absent := r.config.Seated != nil && !r.config.Seated(a.seat.match(), a.seat.number())
	r.mu.Lock()
	defer r.mu.Unlock()
	silent := a.used.Equal(a.made) || time.Since(a.used) >= limits.Idle
	if left := limits.Age - time.Since(a.made); left <= 0 || absent && silent {
		a.release()
	} else if r.allocations[a.address] == a {
		a.review.Reset(min(limits.Unused, left))
	}
}

// release runs under the lock. Pion forgets the allocation when its read fails.
func (a *allocation) release() {
	r := a.relay
	if r.allocations[a.address] != a {
		return
	}
	delete(r.allocations, a.address)
	delete(r.held, a.address.Port())
	r.bySeat[a.seat] = slices.DeleteFunc(r.bySeat[a.seat], func(b *allocation) bool { return b == a })
	if len(r.bySeat[a.seat]) == 0 {
		delete(r.bySeat, a.seat)
	}
	r.byNetwork.Add(a.from.Addr(), -1)
	if r.byClient[a.from]--; r.byClient[a.from] == 0 {
		delete(r.byClient, a.from)
	}
	if r.config.Siblings != nil {
		r.config.Siblings.Closed(a.seat.match())
	}
	a.review.Stop()
	close(a.ended)
	_ = a.PacketConn.Close()
}

func (a *allocation) Close() error {
	a.relay.mu.Lock()
	defer a.relay.mu.Unlock()
	a.release()
	return nil
}

func (a *allocation) ReadFrom(buffer []byte) (int, net.Addr, error) {
	select {
	case p := <-a.inbox:
		return copy(buffer, p.data), net.UDPAddrFromAddrPort(p.from), nil
	case <-a.ended:
		return 0, nil, net.ErrClosed
	}
}

// WriteTo reaches only a live allocation of the same match, here or at a sibling.
func (a *allocation) WriteTo(data []byte, destination net.Addr) (int, error) {
	r, to := a.relay, addrPort(destination)
	sibling := r.isSibling(to.Addr()) && len(data) <= maxPacket

	r.mu.Lock()
	target, refusal := r.find(a.seat.match(), to), ""
	switch {
	case target == nil && !sibling:
		refusal = refusedDestination
	case !a.budget.AllowN(time.Now(), max(len(data), minPacketCost)):
		refusal = refusedBandwidth
	default:
		a.used = time.Now()
		r.counts.Bytes += uint64(len(data))
	}
	r.mu.Unlock()

	switch {
	case refusal != "":
		r.refuse(refusal)
		return 0, errRefused
	case target == nil:
		r.config.Siblings.Send(a.seat.match(), a.address, to, data)
	default:
		target.deliver(a.address, data)
	}
	return len(data), nil
}

// find runs under the lock. It returns nil for another match's allocation.
func (r *Relay) find(match string, address netip.AddrPort) *allocation {
	if a := r.allocations[address]; a != nil && a.seat.match() == match {
		return a
	}
	return nil
}

// deliver drops what a slow client has no room for, as a network would.
func (a *allocation) deliver(from netip.AddrPort, data []byte) {
	select {
	case a.inbox <- packet{from, bytes.Clone(data)}:
	default:
	}
}
