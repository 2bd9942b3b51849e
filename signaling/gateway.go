package signaling

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/signaling/internal/cluster"
)

// A gateway speaks for a node's own players at the matchmakers of their shards.
// It alone decides what they hear, so no join is answered by two pairings. It also
// holds all that cannot be lost: when a shard moves, it says hello for them again.
//
// This file has what clients ask of it, and answers.go what it hears back.
type gateway struct {
	node     *node
	tickets  ticketSigner
	mayEnter func(Player) error
	onOffer  func(Offer)

	players     map[uint64]*player       // by place
	leaving     map[uint64]chan struct{} // closed once that place is free
	offers      map[string]bool
	seats       map[string][2]int // sockets, by match
	lastPlace   uint64
	shardsMoved time.Time
	split       bool

	waiting, online     int
	resumes, fellBehind uint64
}

// A mailbox leads to one client. No method blocks or calls the gateway.
type mailbox interface {
	send(message []byte)
	offer(message []byte) bool // sends it only if the client keeps up
	drained() bool
	dismiss(why *refusal)
}

// A player is a client as its gateway sees it: nowhere, waiting or seated.
type player struct {
	mailbox
	host   string      // by which it reached us
	header http.Header // kept only for [Config.Admit]

	// The rest is guarded by the node's lock.
	request   *request     // that would bring it to where it is now; nil for nowhere
	owner     cluster.Node // of its shard, at its last hello
	place     uint64
	stopTimer func() // for a missing room, an offer, or fresh credentials

	opponentHere   bool
	behind         bool // too far to be sent the opponent's messages
	stopDrainCheck func()

	// As it was told.
	match            string
	seat             int
	waiting, inTouch bool
}

func newGateway(n *node, tickets ticketSigner, config Config) *gateway {
	return &gateway{
		node:     n,
		tickets:  tickets,
		mayEnter: config.Admit,
		onOffer:  config.offerHook(),
		players:  map[uint64]*player{},
		leaving:  map[uint64]chan struct{}{},
		offers:   map[string]bool{},
		seats:    map[string][2]int{},
	}
}

// admit takes p from wherever it is to a queue, a room or the seat on a ticket.
// Any refusal but of a bad ticket, or by the host's hook, comes later, to p's mailbox.
func (g *gateway) admit(p *player, r *request) *refusal {
	switch {
	case r.resumes:
		t, ok := g.tickets.check(r.ticket)
		if !ok {
			return errBadTicket
		}
		r.shard, r.key = shardOfName(t.Match), string(t.Key)
	case g.onOffer != nil && r.room == "" && !r.humansOnly:
		r.offer = r.shard.name(link.NewRoomCode() + link.NewRoomCode())
	case r.house:
		return errNoHouse
	}
	if g.mayEnter != nil {
		who := r.player()
		who.Header, who.Invitation = p.header, r.invitation
		if err := g.mayEnter(who); err != nil {
			return notAdmitted(err)
		}
	}
	g.node.Lock()
	defer g.node.Unlock()
	if p.request != nil {
		g.sayLeave(p)
		g.forget(p)
	}
	if r.resumes {
		g.resumes++
	}
	r.since, p.request = time.Now(), r
	g.sayHello(p, false)
	return nil
}

// sayHello asks for a place. Whatever still comes about an earlier one has the old
// number, and is dropped.
func (g *gateway) sayHello(p *player, again bool) {
	g.lastPlace++
	p.place, p.owner = g.lastPlace, g.owner(p)
	g.players[p.place] = p
	g.node.send(p.owner, note{Kind: noteHello, Place: p.place, Again: again, request: p.request})
}

func (g *gateway) sayLeave(p *player) {
	delete(g.players, p.place)
	g.node.send(p.owner, note{Kind: noteLeave, Place: p.place})
}

func (g *gateway) owner(p *player) cluster.Node { return g.node.mesh.Owner(p.request.shard[:]) }

// followShards moves the players whose matchmaker has changed or forgotten them,
// oldest first.
func (g *gateway) followShards(lost func(cluster.Node) bool) {
	g.shardsMoved = time.Now()
	var moving []*player
	for _, p := range g.players {
		if lost(p.owner) || p.owner != g.owner(p) {
			moving = append(moving, p)
		}
	}
	slices.SortFunc(moving, func(a, b *player) int {
		return cmp.Or(a.request.since.Compare(b.request.since), cmp.Compare(a.place, b.place))
	})
	for _, p := range moving {
		g.sayLeave(p)
	}
	for _, p := range moving {
		p.setOpponentHere(false) // something on its way may be lost
		g.sayHello(p, true)
	}
}

// pass sends p's opponent a signal or a frame, the service a message, or the
// matchmaker the release of a room.
func (g *gateway) pass(p *player, kind noteKind, text []byte) {
	g.node.Lock()
	defer g.node.Unlock()
	if p.inTouch || kind == noteService && p.match != "" || kind == noteRelease && p.request != nil {
		g.node.send(p.owner, note{Kind: kind, Place: p.place, Text: text})
	}
}

// pong also keeps a waiting player's count fresh.
func (g *gateway) pong(p *player) {
	g.node.Lock()
	defer g.node.Unlock()
	g.sendCount(p, link.Message{Type: link.TypePong})
}

func (g *gateway) sendCount(p *player, m link.Message) {
	_, m.Online = g.node.mesh.Count()
	p.send(m.Encode())
}

// leave waits for the matchmaker to free p's place, or p's next join could come by
// another node and find its room still full.
func (g *gateway) leave(p *player) {
	g.node.Lock()
	if p.request == nil {
		g.node.Unlock()
		return
	}
	place, gone := p.place, make(chan struct{})
	g.leaving[place] = gone
	g.sayLeave(p)
	g.forget(p)
	g.node.Unlock()
	select {
	case <-gone:
	case <-time.After(closeTimeout):
		g.node.Lock()
		delete(g.leaving, place)
		g.node.Unlock()
	}
}

func (g *gateway) offered(code string) bool {
	g.node.Lock()
	defer g.node.Unlock()
	return g.offers[code]
}

func (g *gateway) seated(match string, seat int) bool {
	g.node.Lock()
	defer g.node.Unlock()
	return g.seats[match][seat] > 0
}

func (s *Server) dismissWhere(refuse func(*player) error) {
	g := s.node.gateway
	s.node.Lock()
	defer s.node.Unlock()
	for _, p := range g.players {
		if err := refuse(p); err != nil {
			g.sayLeave(p)
			g.forget(p)
			p.dismiss(notAdmitted(err))
		}
	}
}
