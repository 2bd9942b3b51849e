package deck

import (
	"slices"

	"github.com/logic-highlow/highlow/peer/internal/digest"
)

// A Hand is one seat's secret side of a deck: its keys, and the cards that it
// has opened.
type Hand struct {
	deck  *Deck
	seat  int
	keys  keys
	read  int // entries
	known Layout
}

// Hand returns the side of the seat that has seed.
func (d *Deck) Hand(seat int, seed digest.Hash) *Hand {
	return &Hand{deck: d, seat: seat, keys: keys{seed: seed}}
}

// Pass returns the seat's next pass over slots.
func (h *Hand) Pass(slots []int) []byte {
	return encodePoints(h.keys.pass(h.deck.Shuffles(), h.deck.at(slots)))
}

// Shares returns the seat's shares of slots. They are made from the deck's own
// points: unmasking a point that the opponent chose would open any card to it.
func (h *Hand) Shares(slots []int) []byte {
	return encodePoints(h.keys.unmask(h.deck.Shuffles()-1, h.deck.at(slots)))
}

// Known returns the cards that Read has opened and no shuffle has moved since.
func (h *Hand) Known() Layout { return h.known }

// Read opens the opponent's shares that are new to it, and returns the first
// that no honest opponent could have sent.
func (h *Hand) Read() *Fault {
	for ; h.read < len(h.deck.entries); h.read++ {
		e := &h.deck.entries[h.read]
		if e.isPass {
			for _, slot := range e.slots {
				h.known[slot] = 0
			}
		} else if e.Seat != h.seat {
			if fault := h.open(e); fault != nil {
				return fault
			}
		}
	}
	return nil
}

func (h *Hand) open(e *entry) *Fault {
	for i, face := range h.keys.unmask(e.shuffle, e.sent) {
		slot, card := e.slots[i], cardOf(face)
		switch {
		case card == 0:
			return &Fault{e.Origin, BadShare, "a share opens to no card"}
		case h.known[slot] != 0 && h.known[slot] != card:
			return &Fault{e.Origin, BadShare, "a share opens to another card than the one seen there"}
		case h.known[slot] == 0 && slices.Contains(h.known[:], card):
			return &Fault{e.Origin, BadShare, "a share opens to a card that lies elsewhere"}
		case e.named != nil && e.named[i] != card:
			return &Fault{e.Origin, FalseCard, "a share opens to another card than the one named"}
		}
		h.known[slot] = card
	}
	return nil
}
