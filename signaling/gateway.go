package signaling

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/signaling/internal/cluster"
)

// A gateway is the desk of a node. It speaks for the node's own clients at their
// homes, and alone decides what they hear, so no join is answered by two pairings.
type gateway struct {
	*node
	tickets    ticketOffice
	ice        iceOffice
	onLongWait func(room string)

	byPlayer map[*player]*stay
	byNumber map[uint64]*stay
	offers   map[string]bool
	seats    map[string][2]int // sockets, by match
	leaving  map[uint64]chan struct{}
	numbered uint64
	changed  time.Time // when homes last moved
	online   int
	counts   Stats
}

func newGateway(n *node, tickets ticketOffice, onLongWait func(room string)) *gateway {
	return &gateway{
		node:       n,
		tickets:    tickets,
		onLongWait: onLongWait,
		byPlayer:   map[*player]*stay{},
		byNumber:   map[uint64]*stay{},
		offers:     map[string]bool{},
		seats:      map[string][2]int{},
		leaving:    map[uint64]chan struct{}{},
		changed:    time.Now(),
	}
}

func (g *gateway) join(p *player, r request) *refusal {
	s := &stay{player: p, shelf: r.shelf(), hello: link.Message{
		Type: link.TypeJoin, Name: r.name, Room: r.room, Existing: r.existing,
		HumansOnly: r.humansOnly, Client: r.clientID, Settings: json.RawMessage(r.settings), Bot: r.bot,
	}.Encode()}
	if g.onLongWait != nil && r.room == "" && !r.humansOnly {
		s.offer = s.shelf + newOfferCode()[shelfChars:]
	}
	g.Lock()
	defer g.Unlock()
	g.begin(s)
	return nil
}

func (g *gateway) resume(p *player, signed string) *refusal {
	t, ok := g.tickets.check(signed)
	if !ok {
		return errBadTicket
	}
	s := &stay{player: p, shelf: t.Match[:shelfChars], hello: resumeMessage(signed)}
	g.Lock()
	defer g.Unlock()
	g.counts.Resumes++
	g.begin(s)
	return nil
}

func resumeMessage(ticket string) []byte {
	return link.Message{Type: link.TypeResume, Ticket: ticket}.Encode()
}

func (g *gateway) begin(s *stay) {
	if older := g.byPlayer[s.player]; older != nil {
		g.end(older)
	}
	s.since, g.byPlayer[s.player] = time.Now(), s
	g.arrive(s)
}

// arrive says hello at the present home. Whatever an earlier one still sends has
// the old number, and is dropped.
func (g *gateway) arrive(s *stay) {
	again := s.number != 0
	g.numbered++
	s.number, s.home = g.numbered, g.mesh.Home(s.shelf)
	g.byNumber[s.number] = s
	g.post(s.home, note{Kind: noteHello, Stay: s.number, Text: s.hello, Since: s.since.UnixNano(), Again: again, Offer: s.offer})
}

func (g *gateway) depart(s *stay) {
	delete(g.byNumber, s.number)
	g.post(s.home, note{Kind: noteLeave, Stay: s.number})
}

func (g *gateway) end(s *stay) {
	g.depart(s)
	delete(g.byPlayer, s.player)
	g.vacate(s)
}

// rehome moves the players whose home has changed or forgotten them, oldest first.
func (g *gateway) rehome(lost func(cluster.Node) bool) {
	g.changed = time.Now()
	var moving []*stay
	for _, s := range g.byNumber {
		if lost(s.home) || s.home != g.mesh.Home(s.shelf) {
			moving = append(moving, s)
		}
	}
	slices.SortFunc(moving, func(a, b *stay) int { return cmp.Or(a.since.Compare(b.since), cmp.Compare(a.number, b.number)) })
	for _, s := range moving {
		g.depart(s)
	}
	for _, s := range moving {
		s.touch(false) // something on its way may be lost
		g.arrive(s)
	}
}

func (g *gateway) pass(p *player, kind link.Type, message []byte) {
	m := note{Kind: noteSignal, Text: message}
	if kind == link.TypeRelay {
		m.Kind = noteRelay
	}
	g.Lock()
	defer g.Unlock()
	if s := g.byPlayer[p]; s != nil && s.inTouch {
		m.Stay = s.number
		g.post(s.home, m)
	}
}

func (g *gateway) pong(p *player) {
	g.Lock()
	defer g.Unlock()
	g.sendCount(p, link.TypePong)
}

func (g *gateway) sendCount(p *player, kind link.Type) {
	_, online := g.mesh.Count()
	p.send(link.Message{Type: kind, Online: online}.Encode())
}

// leave waits for the home to free p's place, or p's next join could come by
// another node and find its room still full.
func (g *gateway) leave(p *player) {
	g.Lock()
	s := g.byPlayer[p]
	if s == nil {
		g.Unlock()
		return
	}
	gone := make(chan struct{})
	g.leaving[s.number] = gone
	g.end(s)
	g.Unlock()
	select {
	case <-gone:
	case <-time.After(closeTimeout):
		g.Lock()
		delete(g.leaving, s.number)
		g.Unlock()
	}
}

func (g *gateway) offered(code string) bool {
	g.Lock()
	defer g.Unlock()
	return g.offers[code]
}

func (g *gateway) seated(match string, seat int) bool {
	g.Lock()
	defer g.Unlock()
	return g.seats[match][seat] > 0
}

// stats count players where their sockets are, and pairings and what is passed on
// at the home, so that each adds up over the nodes.
func (g *gateway) stats() Stats {
	g.Lock()
	defer g.Unlock()
	stats := g.home.lobby.stats()
	stats.Waiting, stats.Resumes, stats.Matches = g.counts.Waiting, g.counts.Resumes, len(g.seats)
	stats.Nodes, _ = g.mesh.Count()
	stats.NATSConnected = g.mesh.Connected()
	return stats
}
