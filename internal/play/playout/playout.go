// Package playout plays the rest of a set for a player, once no move can change who wins it.
package playout

import (
	"sync"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/model"
	"github.com/logic-highlow/highlow/peer"
)

// Command takes up the offer.
const Command peer.CommandKind = "play_out"

// Winner returns who wins the set however it goes on, if the view's seat is to choose
// in it. That is when to make the offer. Otherwise it returns Nobody.
func Winner(v *game.View) game.Seat {
	if v.Phase != game.PhasePlay || len(v.Legal) == 0 || !model.Knows(v) {
		return game.Nobody
	}
	p := model.PositionOf(v)
	return p.Decided()
}

// A Pilot chooses for a player who has taken up the offer, until the set ends. The
// zero value is ready, and safe for concurrent use.
type Pilot struct {
	mu       sync.Mutex
	engaged  bool
	view     game.View
	answered game.State
}

// Engage returns the first move, if the offer stands in the view followed last.
func (p *Pilot) Engage() (peer.Command, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.engaged = p.engaged || Winner(&p.view) != game.Nobody
	return p.move()
}

// Follow takes each of the seat's views, and returns the move to make in it, if any.
// It then takes the view's choices away, so that no screen offers them.
func (p *Pilot) Follow(v *game.View) (peer.Command, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.view = *v
	if v.Phase == game.PhaseOver || len(v.Legal) > 0 && Winner(v) == game.Nobody {
		p.engaged = false
	}
	if p.engaged {
		v.Legal = []game.Action{}
	}
	return p.move()
}

func (p *Pilot) move() (peer.Command, bool) {
	if !p.engaged || len(p.view.Legal) == 0 || p.answered == p.view.State() {
		return peer.Command{}, false
	}
	p.answered = p.view.State()
	return peer.Command{Kind: peer.CommandAct, Action: p.view.Default()}, true
}
