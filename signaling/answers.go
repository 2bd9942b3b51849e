package signaling

import (
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/signaling/internal/cluster"
)

const (
	// longWait is how long a player in the queue waits for somebody else before
	// being offered to the host's own bots, and again between offers.
	longWait = 5 * time.Second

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
		g.hearRefusal(p, m.Code)
	case m.message == nil:
		p.send(m.Text)
	case m.message.Type == link.TypeWaiting:
		g.hearWaiting(p)
	case m.message.Type == link.TypePaired:
		g.hearPaired(p, m.message)
	case m.message.Type == link.TypeLeft, m.message.Type == link.TypeBack:
		p.setInTouch(m.message.Type == link.TypeBack)
	default: // a newer node's
		p.send(m.Text)
	}
}

func (g *gateway) hearRefusal(p *player, code link.Code) {
	if code == link.CodeNoRoom && time.Since(g.shardsMoved) < settling && time.Since(p.request.since) < maxRoomSearch {
		g.later(p, roomRetry, func() {
			g.sayLeave(p)
			g.sayHello(p, true)
		})
		return
	}
	why := errBadMessage
	for _, known := range []*refusal{errNoRoom, errRoomFull, errReplaced, errBadTicket} {
		if known.code == code {
			why = known
		}
	}
	g.forget(p)
	p.dismiss(why)
}

func (g *gateway) hearWaiting(p *player) {
	if p.waiting { // it has only moved
		return
	}
	p.waiting = true
	g.waiting++
	g.online++
	g.sendCount(p, link.TypeWaiting)
	if p.request.offer != "" {
		g.offers[p.request.offer] = true
		g.offerLater(p)
	}
}

func (g *gateway) offerLater(p *player) {
	g.later(p, longWait, func() {
		go g.onLongWait(p.request.offer) // not under the lock
		g.offerLater(p)
	})
}

// hearPaired adds this node's own relay, which is the one that the player can reach.
func (g *gateway) hearPaired(p *player, m *link.Message) {
	if m.Seat == nil || *m.Seat != 0 && *m.Seat != 1 || m.Match == "" {
		return
	}
	if p.match != "" { // it has only moved
		p.setInTouch(!m.Away)
	} else {
		g.vacate(p)
		p.match, p.seat, p.inTouch = m.Match, *m.Seat, !m.Away
		g.countSeat(p, 1)
		m.ICE = g.node.ice.servers(p.host, p.match, p.seat)
		p.send(m.Encode())
		g.renewLater(p)
	}
	p.request = &request{resumes: true, ticket: m.Ticket, shard: p.request.shard, since: p.request.since}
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

// setInTouch tells a seated player if its opponent has come or gone.
func (p *player) setInTouch(in bool) {
	if p.match == "" || p.inTouch == in {
		return
	}
	if p.inTouch = in; in {
		p.send(backMessage.Encode())
	} else {
		p.send(leftMessage.Encode())
	}
}

// forget leaves p nowhere, once its matchmaker has been told or has said so.
func (g *gateway) forget(p *player) {
	g.vacate(p)
	delete(g.players, p.place)
	p.request = nil
}

// vacate leaves p neither waiting nor seated.
func (g *gateway) vacate(p *player) {
	p.stopTimer()
	if p.waiting {
		g.waiting--
		g.online--
		delete(g.offers, p.request.offer)
	}
	if p.match != "" {
		g.countSeat(p, -1)
	}
	p.waiting, p.match, p.inTouch = false, "", false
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
	p.stopTimer()
	var timer *time.Timer
	timer = time.AfterFunc(delay, func() {
		g.node.Lock()
		defer g.node.Unlock()
		if p.timer == timer {
			task()
		}
	})
	p.timer = timer
}

func (p *player) stopTimer() {
	if p.timer != nil {
		p.timer.Stop()
		p.timer = nil
	}
}
