package signaling

import "maps"

// Stats are a server's counts.
type Stats struct {
	// Now.
	Clients         int // open sockets
	Waiting         int // players in the queue or alone in a room
	Matches         int // matches with a player connected
	Spectators      int
	Allocations     int // on the TURN relay
	TURNConnections int // its TCP connections

	// Only with [Config.NATS].
	Nodes         int // that are in touch, this one included
	NATSConnected bool

	// Since the start.
	Pairings         uint64
	FailedPairings   uint64 // players who queued again, as their pairing came to nothing
	FellBehind       uint64 // times that a player could not read as fast as its opponent sent
	Resumes          uint64 // tickets accepted
	Signals          uint64 // signals passed on
	RelayedFrames    uint64 // game frames passed on, for peers with no data channel
	AllocationsTotal uint64
	RelayedBytes     uint64 // passed on by the TURN relay

	// By reason; docs/server-reference.md lists them. A reason is absent until it occurs.
	Refusals      map[string]uint64 // of sockets
	RelayRefusals map[string]uint64 // of TURN requests and packets
}

// Stats returns the server's counts.
func (s *Server) Stats() Stats {
	stats := s.node.stats()
	if own := s.node.ice.relay; own != nil {
		turn := own.Stats()
		stats.Allocations, stats.TURNConnections = turn.Allocations, turn.Connections
		stats.AllocationsTotal, stats.RelayedBytes, stats.RelayRefusals = turn.Allocated, turn.Bytes, turn.Refusals
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	stats.Clients = len(s.clients)
	if len(s.refusals) > 0 {
		stats.Refusals = maps.Clone(s.refusals)
	}
	return stats
}

// stats count players where their sockets are, and pairings and what is passed on
// at the matchmaker, so that each adds up over the nodes.
func (n *node) stats() Stats {
	n.Lock()
	defer n.Unlock()
	g, mm := n.gateway, n.matchmaker
	stats := Stats{
		Waiting: g.waiting, Matches: len(g.seats), Spectators: n.gallery.spectators, Resumes: g.resumes, FellBehind: g.fellBehind,
		Pairings: mm.pairings, FailedPairings: mm.failedPairings, Signals: mm.signals, RelayedFrames: mm.relayedFrames,
	}
	if n.usesNATS {
		stats.Nodes, _ = n.mesh.Count()
		stats.NATSConnected = n.mesh.Connected()
	}
	return stats
}

func (s *Server) countRefusal(reason string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refusals[reason]++
}
