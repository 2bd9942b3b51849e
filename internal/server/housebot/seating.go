package housebot

import (
	"cmp"
	"context"
	"maps"
	"net/netip"
	"slices"
	"time"

	"github.com/logic-highlow/highlow/internal/server/quota"
	"github.com/logic-highlow/highlow/signaling"
)

const (
	// A bot that only waits costs nothing. So a sitting stops counting towards the
	// host's number while its player has thought for slowTime, or once it is old.
	slowTime = 20 * time.Second
	oldTime  = 10 * time.Minute
	// There are at most so many sittings for each bot, and for each bot with one address.
	sittingsPerBot, sittingsPerAddress = 4, 2
	// Beyond that, a bot leaves a player who has not moved for idleTime, for one who waits.
	idleTime = 2 * time.Minute

	// offerLife outlasts the five seconds after which a server repeats an offer.
	offerLife = 7 * time.Second
	maxOffers = 1 << 16
)

// seating decides who gets a bot next. It is not safe for concurrent use.
type seating struct {
	bots     int
	waiting  map[string]guest // by room
	sittings []*sitting
}

type guest struct {
	signaling.Offer
	offered time.Time
}

type sitting struct {
	network      netip.Prefix
	began, moved time.Time
	leave        context.CancelFunc
	rated        bool // its match is on, and has clocks; to leave it would spare a player a loss
	tired        bool // it plays no more rematches
}

// tire ends a sitting as soon as that spares nobody a loss.
func (s *sitting) tire() {
	if s.tired = true; !s.rated {
		s.leave()
	}
}

func (s *seating) offer(offer signaling.Offer) {
	if _, known := s.waiting[offer.Room]; known || len(s.waiting) < maxOffers {
		s.waiting[offer.Room] = guest{offer, time.Now()}
	}
}

// next returns the player to sit down with now, if any: in order of arrival, but
// first those whose address has the fewest bots.
func (s *seating) next() (_ guest, ok bool) {
	maps.DeleteFunc(s.waiting, func(_ string, g guest) bool { return time.Since(g.offered) > offerLife })
	busy, held := 0, map[netip.Prefix]int{}
	for _, other := range s.sittings {
		if held[other.network]++; time.Since(other.moved) < slowTime && time.Since(other.began) < oldTime {
			busy++
		}
	}
	if len(s.waiting) == 0 || busy >= s.bots {
		return guest{}, false
	}
	first := slices.MinFunc(slices.Collect(maps.Values(s.waiting)), func(a, b guest) int {
		return cmp.Or(cmp.Compare(held[quota.Network(a.Address)], held[quota.Network(b.Address)]), a.Since.Compare(b.Since))
	})
	network := quota.Network(first.Address)
	crowded := held[network] >= sittingsPerAddress*s.bots
	if crowded || len(s.sittings) >= sittingsPerBot*s.bots {
		idlest := s.idlest(func(other *sitting) bool { return !crowded || other.network == network })
		if idlest == nil {
			return guest{}, false
		}
		s.end(idlest)
	}
	delete(s.waiting, first.Room)
	return first, true
}

func (s *seating) idlest(among func(*sitting) bool) (idlest *sitting) {
	for _, other := range s.sittings {
		if among(other) && !other.rated && time.Since(other.moved) >= idleTime && (idlest == nil || other.moved.Before(idlest.moved)) {
			idlest = other
		}
	}
	return idlest
}

func (s *seating) begin(g guest, leave context.CancelFunc) *sitting {
	begun := &sitting{network: quota.Network(g.Address), began: time.Now(), moved: time.Now(), leave: leave}
	s.sittings = append(s.sittings, begun)
	return begun
}

func (s *seating) end(ended *sitting) {
	ended.leave()
	s.sittings = slices.DeleteFunc(s.sittings, func(other *sitting) bool { return other == ended })
}
