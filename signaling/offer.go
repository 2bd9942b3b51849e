package signaling

import (
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
)

// longWait is how long the queue looks for somebody else before it offers a
// player to the host's own bots, and how often it offers them again.
const longWait = 5 * time.Second

// An offer is a room code that leads to one player in the queue.
type offer struct {
	code  string
	timer *time.Timer // nil if a gateway keeps the time
}

func newOfferCode() string { return link.NewRoomCode() + link.NewRoomCode() }

// offerLater runs under the lobby's lock, as p starts to wait.
func (l *lobby) offerLater(p *player) {
	if l.onLongWait == nil || p.humansOnly {
		return
	}
	o := &offer{code: newOfferCode()}
	o.timer = time.AfterFunc(longWait, func() {
		l.mu.Lock()
		standing := p.offer == o
		if standing {
			o.timer.Reset(longWait)
		}
		l.mu.Unlock()
		if standing {
			l.onLongWait(o.code)
		}
	})
	p.offer, l.offers[o.code] = o, p
}

// offerAs makes a code lead to p, if p is in the queue.
func (l *lobby) offerAs(p *player, code string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if p.waiting && p.room == "" {
		p.offer, l.offers[code] = &offer{code: code}, p
	}
}

func (l *lobby) withdrawOffer(p *player) {
	if p.offer == nil {
		return
	}
	if p.offer.timer != nil {
		p.offer.timer.Stop()
	}
	delete(l.offers, p.offer.code)
	p.offer = nil
}

func (l *lobby) offered(code string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.offers[code] != nil
}

// takeOffer pairs p with the player to whom its room code leads, if there is one.
func (l *lobby) takeOffer(p *player) bool {
	waiter := l.offers[p.room]
	if waiter != nil {
		p.room, p.bot = "", true
		l.pair(waiter, p)
	}
	return waiter != nil
}
