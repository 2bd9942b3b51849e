package game

import (
	"encoding/json"
	"fmt"
	"iter"
	"math/bits"
	"slices"
)

// A Card is 1 to 10. Zero stands for a card that is not known.
type Card int8

// The ten cards lie in ten slots: first the deck's, in the order they are
// turned, then the Void's.
const (
	NumCards = 10
	DeckSize = 7
	VoidSize = NumCards - DeckSize
)

func (c Card) valid() bool { return c >= 1 && c <= NumCards }

// A Layout gives the card in each slot, as far as it is known.
type Layout [NumCards]Card

// Only returns the layout with every card outside slots left out.
func (l Layout) Only(slots Slots) Layout {
	var kept Layout
	for slot := range slots.All() {
		kept[slot] = l[slot]
	}
	return kept
}

// known returns the slots that hold a known card.
func (l *Layout) known() Slots {
	var slots Slots
	for slot, card := range l {
		if card != 0 {
			slots |= slotAt(slot)
		}
	}
	return slots
}

// overlay copies in the known cards of other.
func (l *Layout) overlay(other Layout) {
	for slot, card := range other {
		if card != 0 {
			l[slot] = card
		}
	}
}

// Slots is a set of slots; slot n is bit n. In JSON it is a list.
type Slots uint16

const (
	allSlots  Slots = 1<<NumCards - 1
	deckSlots Slots = 1<<DeckSize - 1
	voidSlots       = allSlots &^ deckSlots
)

func slotAt(slot int) Slots { return 1 << slot }

// Has reports whether slot is in the set.
func (s Slots) Has(slot int) bool { return s&slotAt(slot) != 0 }

// All yields the slots in rising order.
func (s Slots) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s & allSlots; rest != 0; rest &= rest - 1 {
			if !yield(bits.TrailingZeros16(uint16(rest))) {
				return
			}
		}
	}
}

// lowest returns the set of the first slot alone.
func (s Slots) lowest() Slots { return s & -s }

// MarshalJSON implements [json.Marshaler].
func (s Slots) MarshalJSON() ([]byte, error) {
	return json.Marshal(slices.AppendSeq([]int{}, s.All()))
}

// UnmarshalJSON implements [json.Unmarshaler].
func (s *Slots) UnmarshalJSON(data []byte) error {
	var list []int
	err := json.Unmarshal(data, &list)
	*s = 0
	for _, slot := range list {
		if slot < 0 || slot >= NumCards {
			return fmt.Errorf("there is no slot %d", slot)
		}
		*s |= slotAt(slot)
	}
	return err
}
