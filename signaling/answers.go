package signaling

import (
	"encoding/json"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/signaling/internal/cluster"
)

const (
	// longWait is how long a player in the queue waits for somebody else before
	// being offered to the host's own bots, and again between offers.
	longWait = 5 * time.Second
	// shortWait is the least for one who is back from a failed pairing, as others may be too.
	shortWait = time.Second

	// For settling after shards have moved, a room that is not found is asked for
	// again: its opener's node may be a heartbeat behind.
	settling  = 2 * cluster.Beat
	roomRetry = cluster.Beat / 4
	// maxRoomSearch ends that before a client gives up on its socket.
	maxRoomSearch = 6 * time.Second
)

// hear takes a matchmaker's note. It must send none, since this node's own
// matchmaker may be in the middle of a change.
func (g *gateway) hear(from cluster.Node, m note) {
	if gone := g.leaving[m.Place]; gone != nil && m.Kind == noteGone {
		delete(g.leaving, m.Place)
		close(gone)
	}
	switch p := g.players[m.Place]; {
	case p == nil || p.owner != from || m.Kind == noteGone:
	case m.Kind == noteRefusal:
		g.hearRefusal(p, m.Code, string(m.Text))
	case m.message == nil && m.fromOpponent():
		g.forward(p, m.Text)
	case m.message == nil:
		p.send(m.Text)
	case m.message.Type == link.TypeWaiting:
		g.hearWaiting(p, m.message, m.Since)
	case m.message.Type == link.TypePaired:
		g.hearPaired(p, m.message)
	case m.message.Type == link.TypeLeft, m.message.Type == link.TypeBack:
		p.setOpponentHere(m.message.Type == link.TypeBack)
	case m.Text == nil:
		p.send(m.message.Encode())
	default: // a newer node's
		p.send(m.Text)
	}
}

func (g *gateway) hearRefusal(p *player, code link.Code, match string) {
	if code == link.CodeNoRoom && time.Since(g.shardsMoved) < settling && time.Since(p.request.since) < maxRoomSearch {
		g.later(p, roomRetry, func() {
			g.sayLeave(p)
			g.sayHello(p, true)
		})
		return
	}
	why := errBadMessage
	for _, known := range []*refusal{errNoRoom, errRoomFull, errReplaced, errBadTicket, errNoAnswer} {
		if known.code == code {
			why = known
		}
	}
	g.forget(p)
	p.dismiss(why.watchable(match))
}

// hearWaiting is told since when, in Unix nanoseconds, but not by the first release.
func (g *gateway) hearWaiting(p *player, m *link.Message, since int64) {
	if p.waiting { // it has only moved
		return
	}
	p.waiting = true
	g.waiting++
	g.online++
	g.sendCount(p, *m)
	r := p.request
	if r.offer == "" {
		return
	}
	offer := Offer{Room: r.offer, Settings: json.RawMessage(r.settings), Address: r.address, Since: r.since}
	if since != 0 {
		offer.Since = time.Unix(0, since)
	}
	g.offers[r.offer] = true
	delay := max(longWait-time.Since(offer.Since), shortWait)
	if r.house {
		delay = 0
	}
	g.offerLater(p, offer, delay)
}

func (g *gateway) offerLater(p *player, offer Offer, delay time.Duration) {
	g.later(p, delay, func() {
		go g.onOffer(offer) // not under the lock
		g.offerLater(p, offer, longWait)
	})
}

// hearPaired adds this node's own relay, which is the one that the player can reach.
func (g *gateway) hearPaired(p *player, m *link.Message) {
	if m.Seat == nil || *m.Seat != 0 && *m.Seat != 1 || m.Match == "" {
		return
	}
	if p.match != "" { // it has only moved
		if p.request.service {
			p.send(link.Message{Type: link.TypeMoved, Service: m.Service}.Encode())
		}
		p.setOpponentHere(!m.Away)
	} else {
		g.vacate(p)
		p.match, p.seat, p.opponentHere, p.inTouch = m.Match, *m.Seat, !m.Away, !m.Away
		g.countSeat(p, 1)
		m.ICE = g.node.ice.servers(p.host, p.match, p.seat)
		p.send(m.Encode())
		if g.renewLater(p); g.split {
			g.tellOfSplit(p)
		}
	}
	r := p.request
	p.request = &request{resumes: true, ticket: m.Ticket, shard: r.shard, since: r.since, service: r.service, address: r.address, key: r.key}
}

func (g *gateway) setSplit(split bool) {
	if g.split == split {
		return
	}
	g.split = split
	for _, p := range g.players {
		g.tellOfSplit(p)
	}
}

func (g *gateway) tellOfSplit(p *player) {
	if p.match != "" && p.request.service {
		p.send(link.Message{Type: link.TypeSplit, Split: g.split}.Encode())
	}
}

// renewLater keeps p's TURN credentials fresh. A pipe can break at any time in a
// long match, and the next one needs credentials that still work.
func (g *gateway) renewLater(p *player) {
	if !g.node.ice.expires() {
		return
	}
	g.later(p, iceRenewal, func() {
		p.send(link.Message{Type: link.TypeICE, ICE: g.node.ice.servers(p.host, p.match, p.seat)}.Encode())
		g.renewLater(p)
	})
}

// forget leaves p nowhere, once its matchmaker has been told or has said so.
func (g *gateway) forget(p *player) {
	g.vacate(p)
	delete(g.players, p.place)
	p.request = nil
}

// vacate leaves p neither waiting nor seated.
func (g *gateway) vacate(p *player) {
	cancel(&p.stopTimer)
	cancel(&p.stopDrainCheck)
	if p.waiting {
		g.waiting--
		g.online--
		delete(g.offers, p.request.offer)
	}
	if p.match != "" {
		g.countSeat(p, -1)
	}
	p.waiting, p.match, p.opponentHere, p.behind, p.inTouch = false, "", false, false, false
}

func (g *gateway) countSeat(p *player, change int) {
	seats := g.seats[p.match]
	seats[p.seat] += change
	g.online += change
	if g.seats[p.match] = seats; seats == [2]int{} {
		delete(g.seats, p.match)
	}
}

// later runs a task under the lock, unless p has moved on by then.
func (g *gateway) later(p *player, delay time.Duration, task func()) {
	cancel(&p.stopTimer)
	p.stopTimer = g.node.after(delay, task)
}
