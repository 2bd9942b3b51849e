package signaling

import (
	"bytes"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/signaling/internal/cluster"
)

const (
	// For settling after homes have moved, a room that is not found is asked for
	// again: its opener's node may be a heartbeat behind.
	settling  = 2 * cluster.Beat
	roomRetry = cluster.Beat / 4
	// maxRoomSearch ends that before a client gives up on its socket.
	maxRoomSearch = 6 * time.Second
)

// A stay is what a gateway knows of a player, from a join or resume to the next.
type stay struct {
	player *player
	shelf  string
	hello  []byte // that would bring the player to where it is now
	since  time.Time
	offer  string
	home   cluster.Node
	number uint64
	timer  *time.Timer // for a missing room, an offer, or fresh credentials

	// As the player was told.
	waiting bool
	match   string
	seat    int
	inTouch bool
}

func (g *gateway) hear(from cluster.Node, m note) {
	if gone := g.leaving[m.Stay]; gone != nil && m.Kind == noteGone {
		delete(g.leaving, m.Stay)
		close(gone)
	}
	switch s := g.byNumber[m.Stay]; {
	case s == nil || s.home != from:
	case m.Kind == noteRefusal:
		g.hearRefusal(s, m.Code)
	case m.Kind == noteMessage:
		g.hearMessage(s, m.Text)
	}
}

func (g *gateway) hearRefusal(s *stay, code link.Code) {
	if code == link.CodeNoRoom && time.Since(g.changed) < settling && time.Since(s.since) < maxRoomSearch {
		g.later(s, roomRetry, func() {
			g.depart(s)
			g.arrive(s)
		})
		return
	}
	why := errBadMessage
	for _, known := range []*refusal{errNoRoom, errRoomFull, errReplaced, errBadTicket} {
		if known.code == code {
			why = known
		}
	}
	g.end(s)
	s.player.dismiss(why)
}

func (g *gateway) hearMessage(s *stay, text []byte) {
	// Most messages are these two, which need not be parsed.
	if bytes.HasPrefix(text, []byte(`{"type":"signal",`)) || bytes.HasPrefix(text, []byte(`{"type":"relay",`)) {
		s.player.send(text)
		return
	}
	switch m, err := link.Decode(text); {
	case err != nil:
	case m.Type == link.TypeWaiting:
		g.hearWaiting(s)
	case m.Type == link.TypePaired:
		g.hearPaired(s, m)
	case m.Type == link.TypeLeft, m.Type == link.TypeBack:
		s.touch(m.Type == link.TypeBack)
	default:
		s.player.send(text)
	}
}

func (g *gateway) hearWaiting(s *stay) {
	if s.waiting { // it has only moved
		return
	}
	s.waiting = true
	g.counts.Waiting++
	g.online++
	g.sendCount(s.player, link.TypeWaiting)
	if s.offer != "" {
		g.offers[s.offer] = true
		g.offerLater(s)
	}
}

func (g *gateway) offerLater(s *stay) {
	g.later(s, longWait, func() {
		go g.onLongWait(s.offer) // not under the lock
		g.offerLater(s)
	})
}

// hearPaired adds this node's own relay, which is the one that the player can reach.
func (g *gateway) hearPaired(s *stay, m link.Message) {
	if m.Seat == nil || *m.Seat != 0 && *m.Seat != 1 || m.Match == "" {
		return
	}
	s.hello = resumeMessage(m.Ticket)
	if s.match != "" { // it has only moved
		s.touch(!m.Away)
		return
	}
	g.vacate(s)
	s.match, s.seat, s.inTouch = m.Match, *m.Seat, !m.Away
	g.countSeat(s, 1)
	m.ICE = g.ice.servers(s.player.host, s.match, s.seat)
	s.player.send(m.Encode())
	if g.ice.expires() {
		g.renewLater(s)
	}
}

func (g *gateway) renewLater(s *stay) {
	g.later(s, iceRenewal, func() {
		s.player.send(link.Message{Type: link.TypeICE, ICE: g.ice.servers(s.player.host, s.match, s.seat)}.Encode())
		g.renewLater(s)
	})
}

// touch tells a seated player if it has come in or out of touch.
func (s *stay) touch(in bool) {
	if s.match == "" || s.inTouch == in {
		return
	}
	if s.inTouch = in; in {
		s.player.send(backMessage)
	} else {
		s.player.send(leftMessage)
	}
}

// vacate leaves s neither waiting nor seated.
func (g *gateway) vacate(s *stay) {
	s.stopTimer()
	if s.waiting {
		g.counts.Waiting--
		g.online--
		delete(g.offers, s.offer)
	}
	if s.match != "" {
		g.countSeat(s, -1)
	}
	s.waiting, s.match = false, ""
}

func (g *gateway) countSeat(s *stay, change int) {
	seats := g.seats[s.match]
	seats[s.seat] += change
	g.online += change
	if g.seats[s.match] = seats; seats == [2]int{} {
		delete(g.seats, s.match)
	}
}

// later runs a task under the lock, unless s has moved on by then.
func (g *gateway) later(s *stay, delay time.Duration, task func()) {
	s.stopTimer()
	var timer *time.Timer
	timer = time.AfterFunc(delay, func() {
		g.Lock()
		defer g.Unlock()
		if s.timer == timer {
			task()
		}
	})
	s.timer = timer
}

func (s *stay) stopTimer() {
	if s.timer != nil {
		s.timer.Stop()
		s.timer = nil
	}
}
