package relay

import (
	"net"

	"github.com/logic-highlow/highlow/internal/server/quota"
)

// A requestGate drops requests that come too fast, before pion works on them. An
// answer would go to whomever the sender claimed to be.
type requestGate struct {
	net.PacketConn
	relay *Relay
	// Ports that hold an allocation are counted apart, so that requests forged in
	// their address's name cannot stop them from refreshing it.
	strangers, holders *quota.Limiter
}

func (r *Relay) limitRequests(conn net.PacketConn) net.PacketConn {
	rate := r.config.Limits.Requests
	if rate.PerSecond == 0 {
		return conn
	}
	return requestGate{conn, r, quota.NewLimiter(rate), quota.NewLimiter(rate.Times(holderFactor))}
}

func (g requestGate) ReadFrom(buffer []byte) (int, net.Addr, error) {
	for {
		n, from, err := g.PacketConn.ReadFrom(buffer)
		if err != nil || !isRequest(buffer[:n]) || g.allow(from) {
			return n, from, err
		}
		g.relay.refuse(refusedRequests)
	}
}

// isRequest tells a request from channel data and from the other classes of STUN
// message, by the bits of RFC 8489, section 5.
func isRequest(packet []byte) bool {
	return len(packet) >= 2 && packet[0]&0xc0 != 0x40 && packet[0]&0x01 == 0 && packet[1]&0x10 == 0
}

func (g requestGate) allow(sender net.Addr) bool {
	from, limiter := addrPort(sender), g.strangers
	g.relay.mu.Lock()
	if g.relay.byClient[from] > 0 {
		limiter = g.holders
	}
	g.relay.mu.Unlock()
	return limiter.Allow(from.Addr())
}
