package signaling

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"log/slog"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/server/quota"
	"github.com/logic-highlow/highlow/signaling/internal/cluster"
)

// A matchmaker decides who plays whom. It hears notes and sends notes, and has no
// socket. It takes whoever comes: if the nodes disagree on a shard's
// owner, it is only until their next heartbeat.
//
// Its rooms are in rooms.go, its queues in queue.go, and what those do about spoilers
// in setback.go.
type matchmaker struct {
	tickets ticketSigner
	send    func(to cluster.Node, m note)
	after   func(time.Duration, func()) (stop func())
	service *serviceDesk
	onPair  func(Pair) string
	log     *slog.Logger

	reluctance func(a, b Player, playing int) time.Duration // or nil
	playing    map[string]int                               // the places that each queue has paired

	places   map[placeID]*place
	queues   map[string][]*place // by settings, oldest first
	rooms    map[string]*place   // the opener, waiting or playing
	offers   map[string]*place   // in a queue, by code
	matches  map[string]*match
	kept     keptRooms
	setbacks quota.Recent[string, setback] // by client id

	pairings, failedPairings, signals, relayedFrames uint64
}

// A place is held by one player of some gateway, in a queue, a room or a match.
type place struct {
	placeID
	*request
	match  *match // nil while it waits
	seat   int
	served *Seat // as the service knows it

	// In a queue, or paired from one.
	setback
	attempt   *attempt
	stopTimer func()
}

type placeID struct {
	gateway cluster.Node
	number  uint64
}

// A match holds the seats whose players are connected.
type match struct {
	id    string
	seats [2]*place
}

var (
	waitingMessage = &link.Message{Type: link.TypeWaiting}
	leftMessage    = &link.Message{Type: link.TypeLeft}
	backMessage    = &link.Message{Type: link.TypeBack}
)

func newMatchmaker(n *node, tickets ticketSigner, config Config) *matchmaker {
	return &matchmaker{
		tickets: tickets,
		send:    n.send,
		after:   n.after,
		service: n.service,
		onPair:  config.OnPair,
		log:     n.log,

		reluctance: config.Reluctance,
		playing:    map[string]int{},

		places:  map[placeID]*place{},
		queues:  map[string][]*place{},
		rooms:   map[string]*place{},
		offers:  map[string]*place{},
		matches: map[string]*match{},
		kept:    keptRooms{map[string]*keptRoom{}, quota.Tally{}, config.maxClients(), config.maxPerAddress()},
	}
}

func (mm *matchmaker) hear(from cluster.Node, m note) {
	id := placeID{from, m.Place}
	switch p := mm.places[id]; {
	case m.Kind == noteLeave:
		if p != nil {
			mm.remove(p)
		}
		mm.send(from, note{Kind: noteGone, Place: m.Place})
	case m.Kind == noteHello && p == nil:
		p = &place{placeID: id, request: m.request}
		if why := mm.admit(p, m.Again); why != nil {
			mm.refuse(p, why)
		} else {
			mm.places[id] = p
		}
	case m.Kind == noteService && p != nil:
		mm.service.hear(p, m.Text)
	case m.Kind == noteRelease && p != nil:
		mm.release(p)
	case m.Kind != noteHello && p != nil:
		mm.pass(p, m)
	}
}

func (mm *matchmaker) tell(p *place, message *link.Message) {
	mm.send(p.gateway, note{Kind: noteMessage, Place: p.number, message: message})
}

func (mm *matchmaker) refuse(p *place, why *refusal) {
	mm.send(p.gateway, note{Kind: noteRefusal, Place: p.number, Code: why.code, Text: []byte(why.match)})
}

func (mm *matchmaker) admit(p *place, again bool) *refusal {
	switch {
	case p.request == nil:
		return errBadMessage
	case p.resumes:
		return mm.resume(p, again)
	case !mm.replace(mm.sameClient(p), p, again):
		return errReplaced
	case p.room == "":
		mm.joinQueue(p)
		return nil
	}
	return mm.joinRoom(p)
}

// sameClient returns the place that p's client already has in its queue or room.
func (mm *matchmaker) sameClient(p *place) *place {
	others := mm.queues[p.settings]
	if p.room != "" {
		in := mm.occupants(p.room)
		others = in[:]
	}
	for _, q := range others {
		if q != nil && (p.clientID != "" && p.clientID == q.clientID || p.room != "" && q.match == nil && p.ratedAsWell(q.request)) {
			return q
		}
	}
	return nil
}

// replace removes a rival for p's place, if there is one, unless p is the older.
// That happens when shards move: gateways follow in any order, so a socket that
// its client has given up can arrive after the one that replaced it.
func (mm *matchmaker) replace(rival, p *place, again bool) (ok bool) {
	if rival == nil {
		return true
	}
	if again && rival.since.After(p.since) {
		return false
	}
	mm.remove(rival)
	mm.refuse(rival, errReplaced)
	return true
}

// pair gives seat 0, and the choice of settings, to the player who waited.
func (mm *matchmaker) pair(first, second *place) {
	mm.leaveQueue(first)
	mm.pairings++
	id, settings := first.shard.name(rand.Text()), json.RawMessage(first.settings)
	told := link.Message{Service: mm.service.serves(first) && mm.service.serves(second)}
	var word string
	if mm.onPair != nil {
		word = mm.onPair(Pair{id, [2]Player{first.player(), second.player()}, bytes.Clone(settings), told.Service})
	}
	places := [2]*place{first, second}
	for seat, p := range places {
		if told.Pairing = ""; p.service && len(word) <= link.MaxPairing {
			told.Pairing = word
		}
		opponent := places[1-seat]
		mm.seat(p, ticket{Match: id, Seat: seat, Opponent: opponent.name, Bot: opponent.bot, Settings: settings, Key: p.provedKey()}, told)
	}
}

func (mm *matchmaker) resume(p *place, again bool) *refusal {
	t, ok := mm.tickets.check(p.ticket)
	if !ok {
		return errBadTicket
	}
	var seats [2]*place
	if m := mm.matches[t.Match]; m != nil {
		seats = m.seats
	}
	if !mm.replace(seats[t.Seat], p, again) {
		return errReplaced
	}
	opponent := seats[1-t.Seat]
	mm.seat(p, t, link.Message{Away: opponent == nil, Service: mm.service.serves(p)})
	if opponent != nil {
		mm.tell(opponent, backMessage)
	}
	return nil
}

// seat tells p what is on its ticket, and what told adds.
func (mm *matchmaker) seat(p *place, t ticket, told link.Message) {
	m := mm.matches[t.Match]
	if m == nil {
		m = &match{id: t.Match}
		mm.matches[m.id] = m
	}
	m.seats[t.Seat], p.match, p.seat = p, m, t.Seat
	told.Type, told.Match, told.Seat, told.Ticket = link.TypePaired, t.Match, &t.Seat, mm.tickets.issue(t)
	told.Opponent, told.Bot, told.Settings = t.Opponent, t.Bot, t.Settings
	if told.Service {
		mm.service.arrive(p)
	}
	mm.tell(p, &told)
}

// pass gives p's opponent a signal or a frame. With no opponent there it is
// dropped: p is about to hear why.
func (mm *matchmaker) pass(p *place, m note) {
	if p.match == nil || p.match.seats[1-p.seat] == nil {
		return
	}
	opponent := p.match.seats[1-p.seat]
	if m.Kind == noteRelay {
		mm.relayedFrames++
	} else {
		mm.signals++
		mm.noteSignal(p, opponent)
	}
	mm.send(opponent.gateway, note{Kind: noteMessage, Place: opponent.number, Text: m.Text})
}

func (mm *matchmaker) remove(p *place) {
	delete(mm.places, p.placeID)
	mm.leaveRoom(p)
	m := p.match
	if m == nil {
		mm.leaveQueue(p)
		return
	}
	cancel(&p.stopTimer)
	mm.countPlaying(p, -1)
	mm.service.leave(p)
	m.seats[p.seat] = nil
	if opponent := m.seats[1-p.seat]; opponent != nil {
		cancel(&opponent.stopTimer)
		mm.tell(opponent, leftMessage)
	} else {
		delete(mm.matches, m.id)
	}
}

// evict removes the players of lost gateways, which bring them again if they live.
func (mm *matchmaker) evict(lost func(cluster.Node) bool) {
	for _, p := range mm.places {
		if lost(p.gateway) {
			mm.remove(p)
		}
	}
}
