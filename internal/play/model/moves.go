package model

import (
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/racegraph"
	"github.com/logic-highlow/highlow/internal/rules"
)

// The items' numbers in rules 1.
const (
	traceNeeds  = 4 // cards left
	tarpitNeeds = 2
	trapDepth   = 3
	spoofHalves = 5
	stakeRaised = 1
)

// Turn is the dealer's move: it turns a deck's first card, or a through.
var Turn = game.Action{}

// Chooses reports whether a seat is to move, and not the dealer.
func (p *Position) Chooses() bool { return p.Phase == Playing && p.Turn != game.Nobody }

// AppendMoves appends the legal actions of the seat that [Position.Chooses].
func (p *Position) AppendMoves(moves []game.Action) []game.Action {
	moves = append(moves, game.Action{Kind: game.High}, game.Action{Kind: game.Low})
	if p.mayPush() {
		moves = append(moves, game.Action{Kind: game.Push})
	} else if p.mayBank() {
		moves = append(moves, game.Action{Kind: game.Fold})
	}
	for hand := p.Hands[p.Turn]; hand != 0 && !p.ItemUsed; hand &= hand - 1 {
		moves = p.appendUses(moves, hand.lowest())
	}
	return moves
}

func (p *Position) appendUses(moves []game.Action, item game.Item) []game.Action {
	at := func(target game.Target) game.Action { return game.Action{Kind: game.Use, Item: item, Target: target} }
	allowed := true
	switch item {
	case game.Swap:
		return append(moves, at(game.Void1), at(game.Void2), at(game.Void3))
	case game.Spoof:
		return append(moves, at(game.Up), at(game.Down))
	case game.Backdoor:
		for theirs := p.Hands[p.Turn.Other()]; theirs != 0; theirs &= theirs - 1 {
			moves = append(moves, at(theirs.lowest().Target()))
		}
		return moves
	case game.VoidScan, game.Leak, game.Scramble:
		allowed = p.Open != voidSlots
	case game.Trace:
		allowed = p.Left >= traceNeeds
	case game.Tarpit:
		allowed = p.Left >= tarpitNeeds
	case game.LockIn:
		allowed = p.mayBank()
	default:
	}
	if allowed {
		moves = append(moves, at(0))
	}
	return moves
}

func (p *Position) mayBank() bool { return p.Pot > 0 && !p.Trapped[p.Turn] }
func (p *Position) mayPush() bool {
	return p.Z && p.Turn == p.refusal() && p.node().Plays[p.Turn.Other()]
}

// refusal returns who has first refusal on the next card.
func (p *Position) refusal() game.Seat { return p.Opener ^ game.Seat((callsPerDeck-p.Left)&1) }

// begin does a move up to where it shows cards, and returns their slots and who sees
// them: both, if Nobody. Once those are in p.Cards, finish does the rest.
func (p *Position) begin(a game.Action) (shown game.Slots, to game.Seat) {
	if p.Phase == Dealing {
		p.Phase, p.InDeck = Playing, InDeck{Opener: p.Turn, Left: game.DeckSize, Down: allCards}
	}
	hiddenVoid := voidSlots &^ p.Open
	switch {
	case a.Kind == game.Fold, a.Kind == game.Push:
		return 0, game.Nobody
	case a.Kind != game.Use:
		return slotAt(p.next()), game.Nobody
	}
	switch a.Item {
	case game.XRay:
		return slotAt(p.next()), p.Turn
	case game.VoidScan:
		return hiddenVoid, p.Turn
	case game.Trace:
		return lastTwo, p.Turn
	case game.Leak:
		return hiddenVoid, game.Nobody
	case game.Swap:
		slot, _ := a.Target.Slot()
		return slotAt(slot) & hiddenVoid, game.Nobody
	case game.Scramble:
		p.Cards, p.Seen = p.Cards.Only(p.Open), [2]game.Slots{}
		return hiddenVoid & -hiddenVoid, p.Turn
	case game.Backdoor:
		return hiddenVoid, p.Turn.Other()
	default:
		return 0, game.Nobody
	}
}

func (p *Position) finish(a game.Action, shown game.Slots, to game.Seat) {
	if to != game.Nobody {
		p.Seen[to] |= shown
	} else {
		p.Down, p.Open = p.Down&^p.in(shown), p.Open|shown&voidSlots
		p.Seen = [2]game.Slots{p.Seen[0] &^ shown, p.Seen[1] &^ shown}
	}
	switch a.Kind {
	case game.Use:
		p.use(a)
	case game.Fold:
		p.bank()
		p.passTurn()
	case game.Push:
		p.passTurn()
		p.Pushed = true
	default:
		p.turnCard(a)
	}
}

func (p *Position) use(a game.Action) {
	p.Hands[p.Turn] &^= HandOf(a.Item)
	p.ItemUsed = true
	switch a.Item {
	case game.Swap:
		slot, _ := a.Target.Slot()
		p.Base, p.Cards[slot], p.Shift = p.Cards[slot], p.Base, 0
	case game.Spoof:
		if p.Shift = spoofHalves; a.Target == game.Down {
			p.Shift = -spoofHalves
		}
	case game.Firewall:
		p.Shield = true
	case game.LockIn:
		p.bank()
	case game.Overclock:
		p.Stake = stakeRaised
	case game.Tarpit:
		p.Trapped[p.Turn.Other()] = true
	case game.Backdoor:
		p.Hands[p.Turn.Other()] &^= HandOf(a.Target.Item())
		p.Hands[p.Turn] |= HandOf(a.Target.Item())
	default:
	}
}

func (p *Position) bank() { p.Score[p.Turn], p.Pot = p.Score[p.Turn]+p.Pot, 0 }

func (p *Position) passTurn() {
	p.Shield, p.Stake, p.Trapped[p.Turn], p.ItemUsed = false, 0, false, false
	p.Turn = p.Turn.Other()
}

func (p *Position) turnCard(a game.Action) {
	card, first := p.Cards[p.next()], p.Left == game.DeckSize
	right := (2*int8(card) > p.pivot()) == (a.Kind == game.High)
	p.Cards[p.next()], p.Base, p.Shift = 0, card, 0
	p.Left--
	switch {
	case p.Z:
		if !first {
			p.answer(right)
		}
		p.ask()
	case first:
	case right:
		p.hit()
	default:
		p.bust()
	}
	if p.Left == 0 || p.won() {
		p.endDeck()
	}
}

func (p *Position) hit() {
	if p.Pot, p.Stake = p.Pot+1+p.Stake, 0; p.Pot >= trapDepth {
		p.Trapped[p.Turn] = false
	}
	if p.Left == 0 || p.Score[p.Turn]+p.Pot >= rules.PointsPerSet {
		p.bank()
	}
}

func (p *Position) bust() {
	if p.Shield {
		p.Pot = 0
	}
	p.Score[p.Turn.Other()] += p.Pot + p.Stake
	p.Pot = 0
	p.passTurn()
}

// answer also serves a through, whose node leads to one node whoever calls.
func (p *Position) answer(right bool) {
	result := racegraph.Wrong
	if right {
		result = racegraph.Right
	}
	p.Node = p.node().Next[p.Turn&1][result]
}

func (p *Position) ask() {
	plays := p.node().Plays
	if p.ItemUsed, p.Pushed, p.Turn = false, false, p.refusal(); !plays[p.Turn] {
		if p.Turn = p.Turn.Other(); !plays[p.Turn] {
			p.Turn = game.Nobody
		}
	}
}

func (p *Position) won() bool {
	if p.Z {
		return p.node().Decided
	}
	return max(p.Score[0], p.Score[1]) >= rules.PointsPerSet
}

func (p *Position) endDeck() {
	leader, decks := p.setLeader(), int8(rules.DecksPerSet)
	if p.Z {
		if leader, decks = 1, rules.DecksPerZ; p.node().Ahead {
			leader = 0
		}
	}
	switch {
	case p.won() || p.Deck == decks:
		p.Phase, p.Turn = Over, leader
	case !p.Z && p.Score[0] == p.Score[1]:
		p.Phase, p.Turn = Dealing, p.Opener.Other()
	case p.Z && p.Deck%rules.DecksPerDraft == 0:
		p.Phase, p.Turn, p.Hands = Drafting, leader.Other(), [2]Hand{}
	default:
		p.Phase, p.Turn = Dealing, leader.Other()
	}
	p.Deck, p.InDeck = p.Deck+1, InDeck{}
}
