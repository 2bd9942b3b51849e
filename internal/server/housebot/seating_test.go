package housebot

import (
	"fmt"
	"net/netip"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/logic-highlow/highlow/signaling"
)

// A house is a seating whose players are offered every five seconds, as by a server.
type house struct {
	seating
	queue  []signaling.Offer
	seated map[string]*sitting
	order  []string
	left   []string // by their bots
}

func newHouse(bots int) *house {
	return &house{seating: seating{bots: bots, waiting: map[string]guest{}}, seated: map[string]*sitting{}}
}

func (h *house) arrive(name string, address byte) {
	h.queue = append(h.queue, signaling.Offer{Room: name, Address: netip.AddrFrom4([4]byte{198, 51, 100, address}), Since: time.Now()})
	time.Sleep(time.Millisecond)
}

func (h *house) pass(span time.Duration, moving ...string) {
	for range span / (5 * time.Second) {
		time.Sleep(5 * time.Second)
		for _, name := range moving {
			h.seated[name].moved = time.Now()
		}
		for _, offer := range h.queue {
			if h.seated[offer.Room] == nil {
				h.offer(offer)
			}
		}
		for g, ok := h.next(); ok; g, ok = h.next() {
			h.seated[g.Room], h.order = h.begin(g, func() { h.left = append(h.left, g.Room) }), append(h.order, g.Room)
		}
	}
}

func TestBotsServeInOrderOfArrival(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHouse(1)
		for n := range 5 {
			h.arrive(fmt.Sprint(n), byte(9-n))
		}
		for range 5 {
			h.pass(5 * time.Second)
			playing := h.order[len(h.order)-1]
			h.pass(time.Minute, playing)
			h.end(h.seated[playing])
		}
		if fmt.Sprint(h.order) != "[0 1 2 3 4]" {
			t.Errorf("served %v", h.order)
		}
	})
}

func TestPlayersWhoNeverMoveHoldNoBot(t *testing.T) {
	for name, c := range map[string]struct {
		idlers  int
		address byte
		within  time.Duration
	}{
		"two": {2, 2, slowTime}, "two at its own address": {2, 1, slowTime},
		"all that one address can have": {20, 2, slowTime}, "as many at its own address": {4, 1, idleTime},
	} {
		synctest.Test(t, func(t *testing.T) {
			h := newHouse(2)
			for n := range c.idlers {
				h.arrive(fmt.Sprint("idler ", n), c.address)
			}
			h.pass(5 * time.Second)
			h.arrive("honest", 1)
			if h.pass(c.within); h.seated["honest"] == nil {
				t.Errorf("behind %s, a player still waits; served %v", name, h.order)
			}
			if h.pass(time.Hour); len(h.sittings) > sittingsPerBot*2 {
				t.Errorf("behind %s: %d sittings", name, len(h.sittings))
			}
		})
	}
}

func TestABotStaysWithAPlayerWhoMoves(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHouse(1)
		h.arrive("honest", 1)
		h.pass(5 * time.Second)
		for n := range 20 {
			h.arrive(fmt.Sprint("idler ", n), byte(n))
		}
		if h.pass(time.Hour, "honest"); slices.Contains(h.left, "honest") || len(h.left) == 0 {
			t.Errorf("the bots left %v", h.left)
		}
	})
}

func TestABotStaysInARatedMatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHouse(1)
		h.arrive("losing", 1)
		h.pass(5 * time.Second)
		h.seated["losing"].rated = true
		h.arrive("second tab", 1)
		h.arrive("third tab", 1)
		if h.pass(2 * idleTime); fmt.Sprint(h.left) != "[second tab]" {
			t.Errorf("the bots left %v", h.left)
		}
	})
}

func TestALoserCannotOutwaitABotInARatedMatch(t *testing.T) {
	for _, rated := range []bool{false, true} {
		left := false
		place := sitting{rated: rated, leave: func() { left = true }}
		if place.tire(); left == rated || !place.tired {
			t.Errorf("rated: %t; it left: %t; it is tired: %t", rated, left, place.tired)
		}
	}
}
