package relay

import "net"

// channelBound ends an allocation that has too many channels. Pion would keep
// 16,384 for each, with their timers, and search them all for every packet.
func (r *Relay) channelBound(_, _ net.Addr, _, _, _ string, address, _ net.Addr, number uint16) {
	r.mu.Lock()
	defer r.mu.Unlock()
	a := r.allocations[addrPort(address)]
	if a == nil {
		return
	}
	if a.channels[number] = true; len(a.channels) > r.config.Limits.Channels {
		r.counts.Refusals[refusedChannels]++
		a.release()
	}
}

func (r *Relay) channelExpired(_, _ net.Addr, _, _, _ string, address, _ net.Addr, number uint16) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if a := r.allocations[addrPort(address)]; a != nil {
		delete(a.channels, number)
	}
}
