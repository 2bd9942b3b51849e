package deck

import (
	"slices"

	"github.com/logic-highlow/highlow/internal/protocol/digest"
)

// A Hand is one seat's secret side of a deck: its keys, and the cards that it
// has opened.
type Hand struct {
	deck  *Deck
	seat  int
	keys  keys
	read  int // entries
	known Layout

	// bare and masked are the points of the seat's pass in the deal, before and
	// after its key, unpermuted. Until a reshuffle they save half of a call's
	// multiplications. A restored hand has none, and multiplies.
	bare, masked []point
}

// Hand returns the side of the seat that has seed.
func (d *Deck) Hand(seat int, seed digest.Hash) *Hand {
	return &Hand{deck: d, seat: seat, keys: keys{seed: seed}}
}

// Pass returns the seat's next pass over slots.
func (h *Hand) Pass(slots []int) []byte {
	shuffle, bare := h.deck.Shuffles(), h.deck.at(slots)
	masked := multiply(h.keys.key(shuffle), bare)
	if shuffle == 0 && len(slots) == Size {
		h.bare, h.masked = bare, slices.Clone(masked)
	}
	permute(&h.keys, shuffle, masked)
	return encodePoints(masked)
}

// Shares returns the seat's shares of slots. They are made from the deck's own
// points: unmasking a point that the opponent chose would open any card to it.
func (h *Hand) Shares(slots []int) []byte {
	shares := h.deck.at(slots)
	for i, p := range shares {
		shares[i] = h.share(h.deck.Shuffles()-1, p)
	}
	return encodePoints(shares)
}

// share removes the seat's keys from a slot. Seat 1 made the dealt slots itself,
// so it looks up what each was. The place is no secret, as the share shows it.
func (h *Hand) share(shuffle int, slot point) point {
	if h.seat == 1 && shuffle == 0 {
		if place := placeOf(slot, h.masked); place != 0 {
			return h.bare[place-1]
		}
	}
	return h.keys.unmask(shuffle, slot)
}

// card returns what the opponent's share opens to, or 0. Seat 0 masked the faces
// themselves in the deal, so it need only find the share among those.
func (h *Hand) card(shuffle int, share point) byte {
	if h.seat == 0 && shuffle == 0 && h.masked != nil {
		return placeOf(share, h.masked)
	}
	return cardOf(h.keys.unmask(shuffle, share))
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
	for i, share := range e.sent {
		slot, card := e.slots[i], h.card(e.shuffle, share)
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
