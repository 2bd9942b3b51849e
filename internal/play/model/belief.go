package model

import (
	"math/bits"

	"github.com/logic-highlow/highlow/game"
)

// A belief weighs the ways in which the slots that only the opponent has seen may be
// filled. The zero belief is flat: it takes every way to be as likely as any other.
// Its worlds are never written to, so copies may share them.
type belief struct {
	slots  game.Slots
	loose  game.Slots // Void slots seen together; a world stands for their cards in any order
	worlds []world
}

type world struct {
	cards  game.Layout
	set    cards
	weight float32
}

// Chances holds the chance of each card.
type Chances [game.NumCards + 1]float64

// chances returns what may be in a slot, which is one of the unknown cards.
func (b *belief) chances(slot int, unknown cards) (c Chances) {
	from := b.slots // the cards of these slots cannot be in any other
	switch {
	case b.loose.Has(slot):
		from = b.loose
	case b.slots.Has(slot):
		from = slotAt(slot)
	}
	var total float64
	for i := range b.worlds {
		w := &b.worlds[i]
		total += float64(w.weight)
		for s := from; s != 0; s &= s - 1 {
			c[w.cards[firstOf(s)]] += float64(w.weight)
		}
	}
	if total == 0 {
		total = 1
	}
	taken := bits.OnesCount16(uint16(from))
	for rest := unknown; rest != 0; rest &= rest - 1 {
		if card := rest.lowest(); b.slots.Has(slot) {
			c[card] /= total * float64(taken)
		} else {
			c[card] = max(1-c[card]/total, 0) / float64(unknown.count()-taken)
		}
	}
	return c
}

// given returns the belief once slot is known to hold card. Its worlds are appended to store.
func (b *belief) given(slot int, card game.Card, store []world) (belief, []world) {
	rest := belief{slots: b.slots &^ slotAt(slot), loose: b.loose &^ slotAt(slot)}
	if rest.slots == 0 {
		return belief{}, store
	}
	start := len(store)
	for _, w := range b.worlds {
		if w.set.has(card) != b.slots.Has(slot) {
			continue
		}
		if b.loose.Has(slot) {
			for s := rest.loose; s != 0; s &= s - 1 {
				if other := firstOf(s); w.cards[other] == card {
					w.cards[other], w.cards[slot] = w.cards[slot], card
				}
			}
		}
		if !b.slots.Has(slot) || w.cards[slot] == card {
			w.set &^= only(card)
			store = append(store, w)
		}
	}
	rest.worlds = store[start:len(store):len(store)]
	return rest, store
}

// widened returns a belief of its own worlds, which cover all of slots.
func (b *belief) widened(slots game.Slots, unknown cards) belief {
	wider := belief{slots, b.loose, nil}
	added := slots &^ b.slots
	if void := added & voidSlots; void&(void-1) != 0 {
		wider.loose = void
	}
	if b.slots == 0 {
		wider.fill(world{weight: 1}, added, unknown, 0)
	}
	for _, w := range b.worlds {
		wider.fill(w, added, unknown, 0)
	}
	return wider
}

// fill adds every way to complete a world. The Void's cards rise, from above floor.
func (b *belief) fill(w world, slots game.Slots, unknown cards, floor game.Card) {
	if slots == 0 {
		b.worlds = append(b.worlds, w)
		return
	}
	slot := firstOf(slots)
	for rest := unknown &^ w.set &^ (only(floor) - 1); rest != 0; rest &= rest - 1 {
		next, card := w, rest.lowest()
		next.cards[slot], next.set = card, w.set|only(card)
		if slot < game.DeckSize {
			card = 0
		}
		b.fill(next, slots&(slots-1), unknown, card)
	}
}
