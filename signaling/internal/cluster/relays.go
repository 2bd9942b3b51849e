package cluster

import (
	"crypto/sha256"
	"encoding/hex"
	"net/netip"
	"slices"
	"sync"
)

const (
	maxRelayAddresses = 64  // that one node's relay advertises
	maxUnreadPackets  = 256 // for the allocations of one match
)

// Relays carries packets between the nodes' TURN relays. Each match has a
// subject, to which a node listens while it has an allocation of that match. So
// NATS finds the way, and the nodes need no ports open to each other.
type Relays struct {
	// Deliver takes a packet from another node. Set it before [Mesh.Connect].
	Deliver func(match string, from, to netip.AddrPort, data []byte)

	mesh      *Mesh
	following map[string]*following // by match; only for the bus's tasks

	mu          sync.Mutex
	own, others []netip.Addr
}

type following struct {
	allocations int
	stop        func()
}

type relayed struct {
	Match string         `msgpack:"m"`
	From  netip.AddrPort `msgpack:"f"`
	To    netip.AddrPort `msgpack:"t"`
	Data  []byte         `msgpack:"d"`
}

func matchSubject(match string) string {
	hash := sha256.Sum256([]byte(match))
	return subjects + "turn." + hex.EncodeToString(hash[:12])
}

// Opened notes an allocation of a match, at one of this node's addresses.
func (r *Relays) Opened(match string, ip netip.Addr) {
	r.mu.Lock()
	if !slices.Contains(r.own, ip) && len(r.own) < maxRelayAddresses {
		r.own = append(r.own, ip)
		r.mesh.hurry()
	}
	r.mu.Unlock()
	r.mesh.bus.do(0, func() {
		if r.following[match] == nil {
			r.following[match] = &following{stop: r.mesh.bus.subscribe(matchSubject(match), maxUnreadPackets, r.hear)}
		}
		r.following[match].allocations++
	})
}

// Closed undoes one [Relays.Opened].
func (r *Relays) Closed(match string) {
	r.mesh.bus.do(0, func() {
		f := r.following[match]
		if f.allocations--; f.allocations == 0 {
			f.stop()
			delete(r.following, match)
		}
	})
}

// Has reports whether another node's relay advertises ip.
func (r *Relays) Has(ip netip.Addr) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Contains(r.others, ip)
}

// Send offers a packet to the other nodes that have an allocation of the match.
func (r *Relays) Send(match string, from, to netip.AddrPort, data []byte) {
	r.mesh.bus.publish(matchSubject(match), Encode(relayed{match, from, to, data}))
}

func (r *Relays) hear(data []byte) {
	var p relayed
	if Decode(data, &p) == nil {
		r.Deliver(p.Match, p.From, p.To, p.Data)
	}
}

func (r *Relays) ours() []netip.Addr {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.own // only ever appended to
}

func (r *Relays) learn(streams map[Node]*stream) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.others = nil
	for _, s := range streams {
		r.others = append(r.others, s.relays...)
	}
}
