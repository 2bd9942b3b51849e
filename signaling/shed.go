package signaling

import (
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
)

// drainCheck is how often a player who has fallen behind is looked at again.
const drainCheck = time.Second

// forward gives p what its opponent sent. A player who cannot read that fast is told
// that the opponent has left, and later that it is back, which both must be ready for.
// To dismiss it would let any opponent push it off the server.
func (g *gateway) forward(p *player, text []byte) {
	if p.behind || p.offer(text) {
		return
	}
	p.behind = true
	g.fellBehind++
	p.tellOfOpponent()
	g.awaitDrain(p)
}

func (g *gateway) awaitDrain(p *player) {
	p.stopDrainCheck = g.node.after(drainCheck, func() {
		if !p.drained() {
			g.awaitDrain(p)
			return
		}
		p.behind = false
		p.tellOfOpponent()
	})
}

func (p *player) setOpponentHere(here bool) {
	p.opponentHere = here
	p.tellOfOpponent()
}

// tellOfOpponent tells a seated player if its opponent has come or gone.
func (p *player) tellOfOpponent() {
	in := p.opponentHere && !p.behind
	if p.match == "" || p.inTouch == in {
		return
	}
	kind := link.TypeLeft
	if p.inTouch = in; in {
		kind = link.TypeBack
	}
	p.send(link.Message{Type: kind}.Encode())
}
