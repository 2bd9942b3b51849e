// Package model is rules 1 as the master thinks of them: small values that a search
// can copy a million times a second. Its tests hold it to package game.
//
// A [Position] is the table. An [Outlook] is one seat's idea of it, with a belief
// about what the opponent has seen.
package model

import (
	"math/bits"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/racegraph"
	"github.com/logic-highlow/highlow/internal/rules"
)

// Rules is the version that the model knows.
const Rules = 1

// Knows reports whether a view is of those rules.
func Knows(v *game.View) bool { return v.Settings.Rules.Version() == Rules }

const (
	callsPerDeck = game.DeckSize - 1
	lastSlot     = game.DeckSize - 1

	voidSlots game.Slots = (1<<game.VoidSize - 1) << game.DeckSize
	lastTwo   game.Slots = 3 << (lastSlot - 1)
	allCards  cards      = (1<<game.NumCards - 1) << 1
)

// A Phase is what a position waits for.
type Phase uint8

// The phases.
const (
	Drafting Phase = iota // hands
	Dealing               // a deck's first card
	Playing               // an action or, if the turn is nobody's, a through
	Over                  // nothing: the set, or the Z match, is won
)

// A Position is one moment of a set or of a Z match. Pairs are by seat.
type Position struct {
	Z     bool
	Draft draft.Style
	Phase Phase
	Turn  game.Seat // before a deck, who is to open it; when over, who won
	Deck  int8      // from 1: the one in play, or else the next
	Hands [2]Hand

	TieWinner game.Seat // of a set
	Score     [2]int8
	Node      int16 // of a Z match, from seat 0

	InDeck
}

// InDeck is all that ends with a deck.
type InDeck struct {
	Opener game.Seat
	Left   int8 // cards in the deck
	Base   game.Card
	Down   cards         // that are face down
	Cards  game.Layout   // the Void's and those still to come, as far as they are known
	Open   game.Slots    // of the Void, face up
	Seen   [2]game.Slots // face down, and looked at

	ItemUsed, Pushed bool
	Pot              int8
	Shift, Stake     int8
	Shield           bool
	Trapped          [2]bool
}

// A Hand is a set of items; item n is bit n.
type Hand uint16

// HandOf returns the set of the items.
func HandOf(items ...game.Item) (h Hand) {
	for _, item := range items {
		h |= 1 << item
	}
	return h
}

// Has reports whether the item is in the hand.
func (h Hand) Has(item game.Item) bool { return h>>item&1 != 0 }

func (h Hand) lowest() game.Item { return game.Item(bits.TrailingZeros16(uint16(h))) }

// cards is a set; card n is bit n.
type cards uint16

func only(card game.Card) cards         { return 1 << uint8(card) }
func (c cards) has(card game.Card) bool { return c&only(card) != 0 }
func (c cards) count() int              { return bits.OnesCount16(uint16(c)) }
func (c cards) lowest() game.Card       { return game.Card(bits.TrailingZeros16(uint16(c))) }

// below returns those under a pivot, which is counted in halves.
func (c cards) below(pivot int8) cards { return c & (1<<uint8(max(pivot+1, 0)/2) - 1) }

func slotAt(slot int) game.Slots { return 1 << uint(slot) }
func firstOf(s game.Slots) int   { return bits.TrailingZeros16(uint16(s)) }

// next is the slot of the next card.
func (p *Position) next() int { return game.DeckSize - int(p.Left) }

// pivot is twice what the base counts as.
func (p *Position) pivot() int8 { return 2*int8(p.Base) + p.Shift }

func (p *Position) in(slots game.Slots) (set cards) {
	for ; slots != 0; slots &= slots - 1 {
		set |= only(p.Cards[firstOf(slots)])
	}
	return set & allCards
}

// Shared reports whether both seats know the same cards.
func (p *Position) Shared() bool { return p.Seen[0] == p.Seen[1] }

// As returns the position without the cards that seat has not seen.
func (p Position) As(seat game.Seat) Position {
	for secret := p.Seen[seat.Other()] &^ p.Seen[seat]; secret != 0; secret &= secret - 1 {
		p.Cards[firstOf(secret)] = 0
	}
	return p
}

func (p *Position) node() *racegraph.Node { return &racegraph.Nodes()[p.Node] }

// PositionOf returns what a view shows. It is meant for the phases in which a seat
// chooses, and those between decks.
func PositionOf(v *game.View) Position {
	p := Position{
		Z: v.Race != nil, Draft: v.Settings.Draft, Turn: v.SetOpener, Deck: int8(v.DeckNumber),
		Hands: [2]Hand{HandOf(v.Items[0]...), HandOf(v.Items[1]...)},
	}
	if p.Z {
		p.Node = racegraph.Of(v.Race, 0)
	} else {
		p.TieWinner, p.Score = v.TieWinner, [2]int8{int8(v.Score[0]), int8(v.Score[1])}
	}
	switch {
	case v.Phase == game.PhaseBase:
		p.Phase, p.Turn = Dealing, v.DeckOpener
	case v.DeckOpener == game.Nobody:
		if p.Deck++; v.Phase == game.PhaseDeal {
			p.Phase = Dealing
		}
	case v.Phase == game.PhaseAudit, v.Phase == game.PhaseDeal:
		p.Opener = v.DeckOpener
		p.endDeck()
	default:
		p.Phase, p.Turn, p.InDeck = Playing, v.Turn, inDeckOf(v)
	}
	return p
}

func inDeckOf(v *game.View) InDeck {
	d := InDeck{
		Opener: v.DeckOpener, Left: int8(len(v.Deck)), Base: v.Base,
		ItemUsed: v.ItemUsed, Pushed: v.Race != nil && v.Race.Pushed, Pot: int8(v.Pot),
	}
	for _, card := range v.Unknown {
		d.Down |= only(card)
	}
	for i, place := range v.Deck {
		d.lay(game.DeckSize-len(v.Deck)+i, place, v.Seat)
	}
	for i, place := range v.Void {
		d.lay(game.DeckSize+i, place, v.Seat)
	}
	for _, e := range v.Effects {
		switch e.Kind {
		case game.EffectShift:
			d.Shift = e.Amount
		case game.EffectShield:
			d.Shield = true
		case game.EffectStake:
			d.Stake = e.Amount
		case game.EffectTrap:
			d.Trapped[e.Seat] = true
		}
	}
	return d
}

func (d *InDeck) lay(slot int, place game.Slot, seat game.Seat) {
	d.Cards[slot] = place.Card
	switch {
	case place.FaceUp:
		d.Open |= slotAt(slot)
	case place.Card != 0:
		d.Down, d.Seen[seat] = d.Down|only(place.Card), d.Seen[seat]|slotAt(slot)
	}
	if place.Spied {
		d.Seen[seat.Other()] |= slotAt(slot)
	}
}

// Decided returns who wins however the rest is played, or Nobody. In a set that
// is once the other could not catch up with every point that is left.
func (p *Position) Decided() game.Seat {
	if p.Phase == Over {
		return p.Turn
	}
	if p.Z || p.Phase == Drafting {
		return game.Nobody
	}
	toCome := p.Pot + p.Stake + p.Left + callsPerDeck*(rules.DecksPerSet-p.Deck)
	if p.Phase == Dealing {
		toCome += callsPerDeck
	}
	if (p.Hands[0] | p.Hands[1]).Has(game.Overclock) {
		toCome += stakeRaised
	}
	leader := p.setLeader()
	behind := p.Score[leader.Other()] + toCome
	if p.Score[leader] > behind || p.Score[leader] == behind && leader == p.TieWinner {
		return leader
	}
	return game.Nobody
}

// setLeader returns who would win if the set ended now.
func (p *Position) setLeader() game.Seat {
	switch {
	case p.Score[0] > p.Score[1]:
		return 0
	case p.Score[1] > p.Score[0]:
		return 1
	}
	return p.TieWinner
}

// TieWinner returns who takes a level set.
func TieWinner(style draft.Style, opener game.Seat) game.Seat {
	if style == draft.Alternating {
		return opener
	}
	return opener.Other()
}
