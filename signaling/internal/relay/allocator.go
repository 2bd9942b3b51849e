package relay

import (
	"errors"
	"net"
	"net/netip"
	"slices"

	"github.com/pion/turn/v5"
)

var errRefused = errors.New("refused")

// An allocator makes allocations for pion, within the quotas.
type allocator struct{ *Relay }

func (allocator) Validate() error { return nil }

func (r allocator) AllocateListener(turn.AllocateListenerConfig) (net.Listener, net.Addr, error) {
	r.refuse(refusedTCPRelay)
	return nil, nil, errRefused
}

func (r allocator) AllocateConn(turn.AllocateConnConfig) (net.Conn, error) {
	r.refuse(refusedTCPRelay)
	return nil, errRefused
}

func (r allocator) AllocatePacketConn(request turn.AllocateListenerConfig) (net.PacketConn, net.Addr, error) {
	socket, err := r.bind(request.RequestedPort)
	if err != nil {
		r.refuse(refusedNoPort)
		return nil, nil, err
	}
	if request.UserID == "" { // pion is looking for an even port, and closes this at once
		return socket, socket.LocalAddr(), nil
	}
	u := parseUser(request.UserID)
	ip, ok := r.advertise(u.from, request.Network == "udp6")
	address := netip.AddrPortFrom(ip, addrPort(socket.LocalAddr()).Port())

	r.mu.Lock()
	defer r.mu.Unlock()
	if !ok || r.closed || !r.hasRoom(u) { // again, since connections race
		_ = socket.Close()
		return nil, nil, errRefused
	}
	// A seat that comes back leaves dead allocations, which must not lock it out.
	if held := r.bySeat[u.seat]; len(held) >= r.config.Limits.PerSeat {
		r.counts.Refusals[refusedSeatQuota]++
		slices.MinFunc(held, func(a, b *allocation) int { return a.used.Compare(b.used) }).release()
	}
	return r.open(u, address, socket), net.UDPAddrFromAddrPort(address), nil
}

func (r *Relay) withinQuota(name, _ string, _ net.Addr) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.hasRoom(parseUser(name))
}

// hasRoom runs under the lock.
func (r *Relay) hasRoom(u user) bool {
	switch {
	case len(r.allocations) >= r.config.Limits.Total:
		r.counts.Refusals[refusedTotalQuota]++
	case r.byNetwork.Of(u.from.Addr()) >= r.config.Limits.PerAddress:
		r.counts.Refusals[refusedAddressQuota]++
	default:
		return true
	}
	return false
}
