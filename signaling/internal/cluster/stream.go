package cluster

import (
	"net/netip"
	"slices"
	"time"
)

// A stream is named by a token from each end, and numbers its packets from 1.
// An end breaks it by taking a higher token. So a packet that comes late, or
// twice, belongs to no stream or has an old number, and does nothing.
type stream struct {
	ours, theirs   uint64
	sent, received uint64
	open           bool      // they have echoed our token
	stopped        bool      // it said goodbye
	heard          time.Time // or first heard of

	online int
	relays []netip.Addr
}

// A packet with no token only says that its node exists.
type packet struct {
	From    Node         `msgpack:"f"`
	Token   uint64       `msgpack:"t,omitempty"`
	Echo    uint64       `msgpack:"e,omitempty"`
	Number  uint64       `msgpack:"n,omitempty"`
	Online  uint32       `msgpack:"o,omitempty"`
	Relays  []netip.Addr `msgpack:"r,omitempty"` // in a heartbeat
	Bye     bool         `msgpack:"b,omitempty"`
	Message []byte       `msgpack:"m,omitempty"`
}

func (m *Mesh) write(to Node, s *stream, p packet) {
	s.sent++
	p.From, p.Token, p.Echo, p.Number, p.Online = m.Self, s.ours, s.theirs, s.sent, uint32(m.handler.Online())
	m.bus.publish(subjectOf(to), Encode(p))
}

func (m *Mesh) greet(node Node, s *stream) { m.write(node, s, packet{Relays: m.Relays.ours()}) }

// begin replaces a node's stream with one that is not yet open.
func (m *Mesh) begin(node Node, ours, theirs uint64) *stream {
	s := &stream{ours: ours, theirs: theirs, heard: time.Now()}
	m.streams[node] = s
	m.greet(node, s)
	return s
}

func (m *Mesh) newToken() uint64 {
	m.tokens++
	return m.tokens
}

func (m *Mesh) hear(data []byte) {
	var p packet
	if Decode(data, &p) != nil || len(p.Relays) > maxRelayAddresses {
		m.log.Warn("ignored a malformed message from a node")
		return
	}
	m.handler.Lock()
	defer m.handler.Unlock()
	if m.closed || p.From == m.Self {
		return
	}
	before := m.streams[p.From]
	s, next := m.follow(before, p)
	opened, broke := next && !s.open, s != before && before != nil && before.open
	if next {
		s.received, s.open, s.heard, s.online = p.Number, true, time.Now(), int(p.Online)
	}
	if next && p.Relays != nil && !slices.Equal(p.Relays, s.relays) {
		s.relays = p.Relays
		m.Relays.learn(m.streams)
	}
	if next {
		delete(m.missing, p.From)
	} else if broke {
		m.missing[p.From] = time.Now()
	}
	switch {
	case broke:
		m.log.Warn("messages between two nodes were lost, so they start afresh", "node", p.From.String())
		m.changed([]Node{p.From})
	case opened:
		nodes, _ := m.Count()
		m.log.Info("found a node", "node", p.From.String(), "nodes", nodes)
		m.changed(nil)
	}
	switch {
	case next && p.Bye:
		s.stopped = true
		m.drop(func(other *stream) bool { return other == s }, "it stopped")
	case next && p.Message != nil:
		m.handler.Receive(p.From, p.Message)
	}
}

// follow returns the sender's stream, which p may have begun or broken, and
// whether p is its next packet.
func (m *Mesh) follow(s *stream, p packet) (_ *stream, next bool) {
	switch {
	case s == nil && len(m.streams)+1 >= maxNodes:
		m.log.Warn("ignored a node, since the cluster is full", "most", maxNodes)
		return nil, false
	case s == nil:
		s = m.begin(p.From, m.newToken(), p.Token)
	case p.Token > s.theirs:
		s = m.begin(p.From, s.ours, p.Token)
	}
	switch {
	case p.Token != s.theirs, p.Echo != s.ours, p.Number <= s.received:
		return s, false
	case p.Number > s.received+1:
		return m.begin(p.From, m.newToken(), s.theirs), false
	}
	return s, true
}
