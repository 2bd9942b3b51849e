package peer

import (
	"crypto/ed25519"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/server/referee"
)

// A cluster is the world's server: two nodes, each with one seat's socket. They
// share one referee, but for the time of a split.
type cluster struct {
	key     ed25519.PrivateKey
	pairing *ruling.Pairing // nil for a released server, which has no referee

	desks   [2]*desk // where each seat's messages go; nil while that is nowhere
	sockets [2]socket

	upAt    time.Time // while it is down
	splitAt time.Time // when the nodes will find that they are apart
	healAt  time.Time
	outages int

	rulings []*ruling.Ruling // in the order signed
}

// A desk is one node's memory of the pair.
type desk struct {
	*referee.Pair
	wake time.Time
}

type socket struct {
	open     bool      // at both ends
	redialAt time.Time // while it is not
	timeout  time.Time // when the server will find that it is dead
	up       []arrival // for the referee
	down     []arrival // for the session
}

const (
	pairingID   = "m1"
	silenceTime = 35 * time.Second // after which a server drops a socket
	redialTime  = 8 * time.Second
)

// sign gives both seats of a duel that has not begun a signed pairing.
func (c *cluster) sign(d *duel, terms ruling.Terms) {
	c.key = ruling.KeyOf(d.random(32))
	settings, err := json.Marshal(d.sides[0].saved.Pairing.Settings)
	if err != nil {
		d.t.Fatal(err)
	}
	c.pairing = ruling.NewPairing(pairingID, settings, terms, d.now, c.key)
	for seat, s := range d.sides {
		s.saved.Version, s.saved.Pairing.Signed = savedVersionSigned, c.pairing.Line
		d.restart(game.Seat(seat))
	}
}

func (c *cluster) newDesk(now time.Time, split bool) *desk {
	return &desk{Pair: referee.NewPair(pairingID, c.key, referee.Custody{Since: now, Split: split}, now)}
}

// joins reports whether signals pass between the seats.
func (c *cluster) joins() bool { return c.sockets[0].open && c.sockets[1].open && c.healAt.IsZero() }

func (w *world) nextAtServer(consider func(time.Time, func())) {
	c := &w.cluster
	consider(c.upAt, w.startServer)
	consider(c.splitAt, w.noticeSplit)
	consider(c.healAt, w.heal)
	for seat := range game.Seat(2) {
		s, h := &c.sockets[seat], &w.hosts[seat]
		if !s.open && c.upAt.IsZero() && h.trouble == "" && !h.gone {
			consider(latest(s.redialAt, w.now), func() { w.dial(seat) })
		}
		if len(s.up) > 0 {
			consider(s.up[0].at, func() { w.reachReferee(seat) })
		} else {
			consider(s.timeout, func() { w.dropSocket(seat) })
		}
		if d := c.desks[seat]; d != nil {
			consider(d.wake, func() { d.Tick(w.now); w.carryOutDesk(d) })
		}
	}
}

func (w *world) startServer() {
	c := &w.cluster
	c.upAt = time.Time{}
	if w.note(game.Nobody, "server is up"); c.pairing != nil {
		d := c.newDesk(w.now, false)
		c.desks = [2]*desk{d, d}
	}
}

func (w *world) stopServer() {
	c := &w.cluster
	c.upAt, c.splitAt, c.healAt, c.desks = w.within(w.longest), time.Time{}, time.Time{}, [2]*desk{}
	c.outages++
	w.note(game.Nobody, "server restarts", c.upAt.Sub(w.now))
	for seat := range game.Seat(2) {
		s := &c.sockets[seat]
		s.up, s.timeout = nil, time.Time{}
		w.breakSocket(seat, oneOf(w, w.latency, w.latency, pingTime))
		s.redialAt = c.upAt.Add(w.within(redialTime).Sub(w.now))
	}
}

// split cuts one seat's node off from the referee.
func (w *world) split(seat game.Seat) {
	c := &w.cluster
	c.splitAt = w.within(6 * time.Second)
	c.healAt, c.desks[seat], c.sockets[seat].up = c.splitAt.Add(w.within(w.longest).Sub(w.now)), nil, nil
	c.outages++
	w.note(seat, "cluster splits", c.healAt.Sub(w.now))
	if w.relayed {
		w.unlink(6 * time.Second)
	}
}

func (w *world) noticeSplit() {
	c := &w.cluster
	c.splitAt = time.Time{}
	apart := game.Seat(slices.Index(c.desks[:], nil))
	kept := c.desks[apart.Other()]
	kept.SetCustody(referee.Custody{Since: w.now, Split: true}, w.now)
	kept.Leave(apart, w.now)
	w.carryOutDesk(kept)
	w.move(apart, c.newDesk(w.now, true))
}

func (w *world) heal() {
	c := &w.cluster
	c.healAt = time.Time{}
	stays := game.Seat(w.rng.IntN(2))
	w.note(stays, "cluster heals")
	c.desks[stays].SetCustody(referee.Custody{Since: w.now}, w.now)
	w.move(stays.Other(), c.desks[stays])
}

// move hands a seat to another referee.
func (w *world) move(seat game.Seat, to *desk) {
	c := &w.cluster
	if c.desks[seat] = to; c.sockets[seat].open {
		w.tellBySocket(seat, ConnEvent{Kind: RefereeFound})
		to.Arrive(seat, w.now)
	}
	w.carryOutDesk(to)
}

func (w *world) tellBySocket(seat game.Seat, e ConnEvent) {
	s := &w.cluster.sockets[seat]
	s.down = append(s.down, arrival{w.within(w.latency), e})
}

func (w *world) dial(seat game.Seat) {
	c := &w.cluster
	c.sockets[seat] = socket{open: true, down: slices.DeleteFunc(c.sockets[seat].down, func(a arrival) bool { return a.at.After(w.now) })}
	if c.pairing != nil {
		w.tellBySocket(seat, ConnEvent{Kind: RefereeFound})
	}
	w.tellBySocket(seat, ConnEvent{Kind: ServerFound})
	if d := c.desks[seat]; d != nil {
		d.Arrive(seat, w.now)
		w.carryOutDesk(d)
	}
}

// breakSocket loses what is in flight to the seat, which finds out within the given time.
func (w *world) breakSocket(seat game.Seat, notice time.Duration) {
	s := &w.cluster.sockets[seat]
	if !s.open {
		return
	}
	at := w.within(notice)
	s.open, s.redialAt = false, time.Time{}
	s.down = slices.DeleteFunc(s.down, func(a arrival) bool { return a.at.After(w.now) })
	s.down = append(s.down, arrival{at, ConnEvent{Kind: ServerLost}}, arrival{at, ConnEvent{Kind: RefereeLost}})
	if w.relayed {
		w.unlink(notice)
	}
}

func (w *world) dropSocket(seat game.Seat) {
	c := &w.cluster
	c.sockets[seat].timeout = time.Time{}
	w.breakSocket(seat, w.latency)
	if d := c.desks[seat]; d != nil {
		d.Leave(seat, w.now)
		w.carryOutDesk(d)
	}
}

func (w *world) tellReferee(seat game.Seat, message []byte) {
	if s := &w.cluster.sockets[seat]; s.open {
		s.up = append(s.up, arrival{w.within(w.latency), ConnEvent{Frame: message}})
	}
}

func (w *world) reachReferee(seat game.Seat) {
	s, d := &w.cluster.sockets[seat], w.cluster.desks[seat]
	message := s.up[0].Frame
	if s.up = s.up[1:]; d == nil {
		return
	}
	w.happened["messages to a referee"]++
	d.Hear(seat, message, w.now)
	w.carryOutDesk(d)
}

func (w *world) carryOutDesk(d *desk) {
	c, out := &w.cluster, d.Flush()
	d.wake = out.Wake
	for seat := range game.Seat(2) {
		if fault := out.Faults[seat]; fault != nil && seat != w.liar.seat {
			w.t.Fatalf("the referee refused honest seat %d: %v", seat, fault)
		}
		for _, message := range out.Messages[seat] {
			if c.desks[seat] == d && c.sockets[seat].open {
				w.tellBySocket(seat, ConnEvent{Kind: RefereeSpoke, Frame: message})
			}
		}
	}
	for _, r := range out.Rulings {
		if !w.isOurs(r) {
			w.checkForeign(r)
			continue
		}
		w.note(r.Winner, "is ruled the winner: "+string(r.Reason))
		c.rulings = append(c.rulings, r)
		if err := w.checkForfeit(r); err != nil {
			w.t.Fatal(err)
		}
	}
}

func (w *world) isOurs(r *ruling.Ruling) bool {
	return slices.ContainsFunc(w.sides[:], func(s *side) bool { return s.Result().Match == r.Match }) || w.liar.seat == game.Nobody
}

// checkForeign is for a match that a liar made up around its victim's hello.
func (w *world) checkForeign(r *ruling.Ruling) {
	if w.happened["a made-up match is ruled on"]++; r.Winner == w.liar.seat {
		w.t.Fatalf("the liar won a match that it made up: %s", r.Line)
	}
}

// checkForfeit holds a ruling against what the loser's own machine did. Outages of the
// server, lost pipes and an opponent's lies are no part of that.
func (w *world) checkForfeit(r *ruling.Ruling) error {
	if r.Reason != ruling.Forfeit || r.Winner.Other() == w.liar.seat {
		return nil
	}
	loser := r.Winner.Other()
	h := &w.hosts[loser]
	const returning = redialTime + 10*time.Second
	absent := h.gone || h.trouble != "" || w.now.Sub(h.backAt) < returning
	switch warned := !w.sides[loser].latest().OwnCountdown.IsZero(); {
	case !absent && !warned:
		return fmt.Errorf("seat %d forfeits, though it was reachable and had no warning", loser)
	case !h.gone && h.lost < 2*time.Minute-returning:
		return fmt.Errorf("seat %d forfeits after losing only %v", loser, h.lost)
	}
	return nil
}
