package deck

import (
	"slices"

	"github.com/logic-highlow/highlow/internal/protocol/digest"
)

// Audit recomputes all that was sent by each seat whose seed is given, and
// returns the first fault. A seat is judged by its own seed and by what it had
// been sent, so nothing that its opponent does can make an honest one fail.
//
// The passes and shares of the trusted seat, a peer's own, are taken as right.
// With both seeds Audit also returns the cards as each shuffle left them.
func (d *Deck) Audit(seeds [2]*digest.Hash, trusted int) ([]Layout, *Fault) {
	var a auditor
	for seat, seed := range seeds {
		if seed != nil {
			a.keys[seat] = &keys{seed: *seed}
		}
	}
	if seeds[0] != nil && seeds[1] != nil {
		a.cards = &Layout{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}
	}
	checked := func(e *entry) bool { return a.keys[e.Seat] != nil && e.Seat != trusted }
	// One batch clears an honest deck. Only a failed one is gone through entry by entry.
	var whole batch
	for i := range d.entries {
		if e := &d.entries[i]; checked(e) {
			whole.addEntry(e, a.keys[e.Seat])
		}
	}
	suspect := !whole.holds()

	for i := range d.entries {
		e := &d.entries[i]
		if a.keys[e.Seat] == nil {
			continue
		}
		if suspect && checked(e) {
			if fault := a.recompute(e); fault != nil {
				return nil, fault
			}
		}
		if e.isPass {
			a.follow(e)
		} else if e.named != nil && !slices.Equal(e.named, a.opened(e, &d.entries[i-1])) {
			return nil, &Fault{e.Origin, FalseCard, "it names another card than the one opened"}
		}
	}
	return a.layouts, nil
}

type auditor struct {
	keys    [2]*keys
	cards   *Layout // nil unless both seeds are known
	layouts []Layout
}

func (a *auditor) recompute(e *entry) *Fault {
	k := a.keys[e.Seat]
	same := func(p, q point) bool { return p.Equal(q) == 1 }
	isShare := func(slot, share point) bool { return same(k.unmask(e.shuffle, slot), share) }
	if e.isPass {
		if !slices.EqualFunc(k.pass(e.shuffle, e.before), e.sent, same) {
			return &Fault{e.Origin, BadPass, "the pass is not the one that its seed gives"}
		}
	} else if !slices.EqualFunc(e.before, e.sent, isShare) {
		return &Fault{e.Origin, BadShare, "a share is not the one that its seed gives"}
	}
	return nil
}

// follow moves the cards as the pass moved their points.
func (a *auditor) follow(e *entry) {
	if a.cards == nil {
		return
	}
	moved := pick(*a.cards, e.slots)
	permute(a.keys[e.Seat], e.shuffle, moved)
	for i, slot := range e.slots {
		a.cards[slot] = moved[i]
	}
	a.layouts = append(a.layouts[:e.shuffle], *a.cards)
}

// opened returns the cards that answer's sender found in the shares it answered.
func (a *auditor) opened(answer, answered *entry) []byte {
	if a.cards != nil {
		// Every earlier entry has held, so this is what the multiplication would give.
		return pick(*a.cards, answer.slots)
	}
	var cards []byte
	for _, share := range answered.sent {
		cards = append(cards, cardOf(a.keys[answer.Seat].unmask(answered.shuffle, share)))
	}
	return cards
}
