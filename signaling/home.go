package signaling

import (
	"slices"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/signaling/internal/cluster"
)

// A home puts the players that gateways bring it into a lobby. It takes whoever
// comes: if the nodes disagree on homes, it is only until their next heartbeat.
type home struct {
	node   *node
	lobby  *lobby
	guests map[guestID]*guest
}

type guestID struct {
	gateway cluster.Node
	stay    uint64
}

// A guest is a player whose mailbox leads to a gateway.
type guest struct {
	guestID
	home   *home
	player player
	since  int64
}

func newHome(n *node, tickets ticketOffice) *home {
	h := &home{node: n, lobby: newLobby(tickets, nil), guests: map[guestID]*guest{}}
	h.lobby.shelved = true
	return h
}

func (g *guest) send(message []byte) {
	g.home.node.post(g.gateway, note{Kind: noteMessage, Stay: g.stay, Text: message})
}

func (g *guest) dismiss(why *refusal) {
	delete(g.home.guests, g.guestID)
	g.home.node.post(g.gateway, note{Kind: noteRefusal, Stay: g.stay, Code: why.code})
}

func (h *home) hear(from cluster.Node, m note) {
	id := guestID{from, m.Stay}
	switch g := h.guests[id]; {
	case m.Kind == noteLeave:
		if g != nil {
			h.remove(g)
		}
		h.node.post(from, note{Kind: noteGone, Stay: m.Stay})
	case g == nil && m.Kind == noteHello:
		g = &guest{guestID: id, home: h, since: m.Since}
		g.player.mailbox, h.guests[id] = g, g
		if why := h.admit(g, m); why != nil {
			g.dismiss(why)
		}
	case g != nil && m.Kind == noteSignal:
		h.lobby.pass(&g.player, link.TypeSignal, m.Text)
	case g != nil && m.Kind == noteRelay:
		h.lobby.pass(&g.player, link.TypeRelay, m.Text)
	}
}

func (h *home) admit(g *guest, m note) *refusal {
	hello, err := link.Decode(m.Text)
	if err != nil {
		return errBadMessage
	}
	// Gateways move in any order, so a socket that its client has given up can
	// arrive after the one that replaced it.
	outdated := func(rival *player) bool { return m.Again && rival != nil && rival.mailbox.(*guest).since > g.since }
	if hello.Type == link.TypeResume {
		if outdated(h.lobby.holder(hello.Ticket)) {
			return errReplaced
		}
		return h.lobby.resume(&g.player, hello.Ticket)
	}
	r, why := parseRequest(hello)
	if why != nil {
		return why
	}
	if m.Again && outdated(h.lobby.twin(r)) {
		return errReplaced
	}
	if why := h.lobby.join(&g.player, r); why != nil {
		return why
	}
	if code, err := link.RoomCode(m.Offer); err == nil {
		h.lobby.offerAs(&g.player, code)
	}
	return nil
}

func (h *home) remove(g *guest) {
	delete(h.guests, g.guestID)
	h.lobby.leave(&g.player)
}

func (h *home) evict(lost func(cluster.Node) bool) {
	for _, g := range h.guests {
		if lost(g.gateway) {
			h.remove(g)
		}
	}
}

// holder returns the player in a ticket's seat, or nil.
func (l *lobby) holder(signed string) *player {
	t, ok := l.tickets.check(signed)
	l.mu.Lock()
	defer l.mu.Unlock()
	if m := l.matches[t.Match]; ok && m != nil {
		return m.seats[t.Seat]
	}
	return nil
}

// twin returns the player whom r would replace, or nil.
func (l *lobby) twin(r request) *player {
	l.mu.Lock()
	defer l.mu.Unlock()
	others := l.queues[r.settings]
	if r.room != "" {
		in := l.occupants(r.room)
		others = in[:]
	}
	if i := slices.IndexFunc(others, func(q *player) bool { return q != nil && r.sameClient(&q.request) }); i >= 0 {
		return others[i]
	}
	return nil
}
