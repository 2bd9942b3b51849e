package relay

import "net/netip"

// Siblings carry packets between relays that share a secret. No method blocks or
// calls the relay.
type Siblings interface {
	// Opened and Closed tell of each allocation here.
	Opened(match string, ip netip.Addr)
	Closed(match string)
	// Has reports whether another relay has opened an allocation at ip.
	Has(ip netip.Addr) bool
	// Send leads to [Relay.Deliver] at the others that have the match, or nowhere.
	// It does not keep data.
	Send(match string, from, to netip.AddrPort, data []byte)
}

// Deliver takes a sibling's packet to an allocation, if that is of the same match.
func (r *Relay) Deliver(match string, from, to netip.AddrPort, data []byte) {
	r.mu.Lock()
	target := r.find(match, to)
	r.mu.Unlock()
	if target == nil || len(data) > maxPacket {
		r.refuse(refusedDestination)
		return
	}
	target.deliver(from, data)
}

func (r *Relay) isSibling(ip netip.Addr) bool {
	return r.config.Siblings != nil && r.config.Siblings.Has(ip)
}
