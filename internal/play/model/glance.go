package model

import (
	"math"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/racegraph"
	"github.com/logic-highlow/highlow/internal/play/solver"
)

// A glance values the next move by the solver, as if no item were to follow it. That
// tells a net the sharp edges of the score, which it would be slow to learn.
type glance struct {
	next  [game.NumCards]float64 // the next card's chances, by its place in the pool
	pool  cards
	calls solver.Calls

	// The mover's chances:
	plain         float64 // if nobody had used an item
	call, decline float64
	item          float64 // with the best of those that act on this move
}

const glanceWidth = 5

func (t *Teller) glance() (g glance) {
	next := t.Next()
	g.pool = t.Down &^ t.in(t.common)
	for place, rest := 0, g.pool; rest != 0; place, rest = place+1, rest&(rest-1) {
		g.next[place] = next[rest.lowest()]
	}
	return g
}

// both returns the chances after HIGH and after LOW.
func (g *glance) both(pivot int8) (high, low float64) {
	below := g.pool.below(pivot).count()
	for place, chance := range &g.next {
		right, wrong := float64(chance*g.calls.Right[place]), float64(chance*g.calls.Wrong[place])
		if place < below {
			right, wrong = wrong, right
		}
		high, low = high+right, low+wrong
	}
	return high, low
}

func (g *glance) better(pivot int8) float64 {
	high, low := g.both(pivot)
	return max(high, low)
}

// evenly returns the glance of one who knows no secret.
func (g glance) evenly() glance {
	for place := range g.pool.count() {
		g.next[place] = 1 / float64(g.pool.count())
	}
	return g
}

func (t *Teller) mayUse(item game.Item) bool { return !t.ItemUsed && t.Hands[t.mover].Has(item) }

// tell needs the calls to be the mover's own.
func (t *Teller) tell(g *glance) {
	var seen float64 // for one who knows the next card
	for place, chance := range &g.next {
		seen += float64(chance * max(g.calls.Right[place], g.decline))
	}
	g.call = g.better(t.pivot())
	if t.mayUse(game.XRay) || t.Seen[t.mover].Has(t.next()) {
		g.item = max(g.item, seen)
	}
	if base := 2 * int8(t.Base); t.mayUse(game.Spoof) {
		g.item = max(g.item, g.better(base-spoofHalves), g.better(base+spoofHalves))
	}
	plain, now := logOdds(g.plain), logOdds(max(g.call, g.decline))
	t.amounts(plain, now-plain, logOdds(g.call)-now, max(logOdds(g.item)-now, 0), logOdds(seen)-now)
	t.guessFrom(now)
}

// guessFrom trusts the solver less in a set, where one item can outweigh what it takes for certain.
func (t *Teller) guessFrom(halved float64) {
	const trustInSets = 0.7
	if t.told.Guess = float32(2 * halved); !t.Z {
		t.told.Guess *= trustInSets
	}
}

func (t *Teller) tellBeforeDeck(chance float64) {
	t.amounts(logOdds(chance))
	t.guessFrom(logOdds(chance))
}

// logOdds is halved, and stops short of certainty, which items can undo.
func logOdds(chance float64) float64 {
	const sure = 0.002
	return math.Log((chance+sure)/(1-chance+sure)) / 2
}

func (t *Teller) setsGlance() {
	p := t.plain(t.common)
	if t.Phase != Playing {
		t.tellBeforeDeck(p.BeforeDeck())
		return
	}
	g := t.glance()
	g.plain = p.Win()
	if t.mayUse(game.Overclock) {
		p.Calls(1+stakeRaised, p.Pot+stakeRaised, &g.calls)
		g.item = g.better(t.pivot())
	}
	if t.mayUse(game.Firewall) {
		p.Calls(1, 0, &g.calls)
		g.item = max(g.item, g.better(t.pivot()))
	}
	if t.mayBank() {
		banked := p
		if banked.Score, banked.Pot = p.Score+p.Pot, 0; t.mayUse(game.LockIn) {
			g.item = max(g.item, banked.Win())
		}
		banked.Standing = banked.Flipped()
		g.decline = 1 - banked.Win()
	}
	loss := t.Stake
	if !t.Shield {
		loss += p.Pot
	}
	p.Calls(1+t.Stake, loss, &g.calls)
	t.tell(&g)
}

func (t *Teller) zGlance() {
	q := solver.Question{Node: t.Node}
	if t.mover == 1 {
		q.Node = t.node().Flipped
	}
	if t.Phase != Playing {
		t.tellBeforeDeck(q.BeforeDeck())
		return
	}
	g := t.glance()
	q.Refusal, q.Left, q.FaceDown = t.refusal() == t.mover, t.Left, int8(g.pool.count())
	if t.mayPush() {
		q.Calls(racegraph.Them, &g.calls)
		public := g.evenly()
		high, low := public.both(t.pivot())
		g.plain = min(high, low)
		const alike = 1e-6
		switch trulyHigh, trulyLow := g.both(t.pivot()); { // they call by what both know
		case high < low-alike:
			g.decline = trulyHigh
		case low < high-alike:
			g.decline = trulyLow
		default:
			g.decline = (trulyHigh + trulyLow) / 2
		}
	}
	q.Calls(racegraph.Us, &g.calls)
	public := g.evenly()
	g.plain = max(g.plain, public.better(t.pivot()))
	t.tell(&g)
}

// plain returns a set's position as the solver has it: without items, and with the known slots face up.
func (p *Position) plain(known game.Slots) solver.Position {
	pool := p.Down &^ p.in(known)
	return solver.Position{
		Standing: solver.Standing{
			Deck: p.Deck, Score: p.Score[p.Turn], OpponentScore: p.Score[p.Turn.Other()],
			OpenedSet: p.TieWinner != p.Turn, OpenedDeck: p.Phase == Dealing || p.Opener == p.Turn,
		},
		Pot: p.Pot, Left: p.Left, FaceDown: int8(pool.count()), Below: int8(pool.below(p.pivot()).count()),
	}
}

// Solved returns the mover's exact chance to win a set in which no item is left or
// at work, and both seats know the same cards, none of them in the deck.
func (p *Position) Solved() (chance float64, ok bool) {
	if p.Z || p.Phase == Drafting || p.Phase == Over || p.Hands != [2]Hand{} || p.Shield || p.Stake > 0 || p.Trapped != [2]bool{} ||
		!p.Shared() || p.Seen[0]&^voidSlots != 0 {
		return 0, false
	}
	if p.Phase == Dealing {
		return p.plain(0).BeforeDeck(), true
	}
	return p.plain(p.Seen[0]).Win(), true
}
