package model

import "github.com/logic-highlow/highlow/game"

// An Outlook is a position as one seat knows it, with what that seat has read into
// the opponent's choices. A copy is independent of its original.
type Outlook struct {
	Position
	Seat   game.Seat // or Nobody, for one who is shown every look
	belief belief
}

// Flat returns the outlook without what was read into the opponent's choices.
func (o Outlook) Flat() Outlook {
	o.belief = belief{}
	return o
}

// HasRead reports whether the opponent's choices count in the chances.
func (o *Outlook) HasRead() bool { return o.belief.slots != 0 }

func (o *Outlook) unknown() cards { return o.Down &^ o.in(o.Seen[0]|o.Seen[1]) }

// Next returns the chances of the next card.
func (o *Outlook) Next() (c Chances) {
	if card := o.Cards[o.next()]; card != 0 {
		c[card] = 1
		return c
	}
	return o.belief.chances(o.next(), o.unknown())
}

// High returns the chance that HIGH is right.
func (o *Outlook) High() float64 {
	next := o.Next()
	return next.above(o.pivot())
}

func (c *Chances) above(pivot int8) (chance float64) {
	for card := max(pivot, 0)/2 + 1; card <= game.NumCards; card++ {
		chance += c[card]
	}
	return chance
}

// Read weighs the choice that the opponent is about to make: likelihood says how
// likely it is from an outlook that they may have, and must be above zero.
func (o *Outlook) Read(likelihood func(theirs *Outlook) float64) {
	them := o.Seat.Other()
	secret := o.Seen[them] &^ o.Seen[o.Seat]
	if secret == 0 {
		return
	}
	o.belief = o.belief.widened(secret, o.unknown())
	theirs := Outlook{Position: o.As(them), Seat: them}
	for i := range o.belief.worlds {
		w := &o.belief.worlds[i]
		for s := secret; s != 0; s &= s - 1 {
			theirs.Cards[firstOf(s)] = w.cards[firstOf(s)]
		}
		w.weight *= float32(likelihood(&theirs))
	}
}

// start begins a move, and returns with the slots that it shows those of them that
// are news to the seat.
func (o *Outlook) start(a game.Action) (shown game.Slots, to game.Seat, news game.Slots) {
	if shown, to = o.begin(a); a.Item == game.Scramble {
		o.belief = belief{}
	}
	if to == game.Nobody || to == o.Seat || o.Seat == game.Nobody {
		for s := shown; s != 0; s &= s - 1 {
			if slot := firstOf(s); o.Cards[slot] == 0 {
				news |= slotAt(slot)
			}
		}
	}
	return shown, to, news
}

func (o *Outlook) end(a game.Action, shown game.Slots, to game.Seat) {
	if o.finish(a, shown, to); o.Phase != Playing {
		o.belief = belief{}
	}
}

// Play makes a legal move. Of the cards, by slot, it takes those that the move shows
// the seat. It fails, and spoils the outlook, if one of those cannot be there.
func (o *Outlook) Play(a game.Action, cards game.Layout) bool {
	shown, to, news := o.start(a)
	for unknown := o.unknown(); news != 0; news &= news - 1 {
		slot := firstOf(news)
		card := cards[slot]
		if !unknown.has(card) {
			return false
		}
		o.Cards[slot], unknown = card, unknown&^only(card)
		o.belief, _ = o.belief.given(slot, card, nil)
	}
	o.end(a, shown, to)
	return true
}

// An Outcome is where a move may lead.
type Outcome struct {
	Outlook
	Chance float64
	Shown  game.Layout // what [Outlook.Play] needs to get there
}

// A Dealer lists outcomes in memory that it uses again. The zero value is ready.
type Dealer struct {
	outcomes []Outcome
	worlds   []world

	// The move being dealt:
	action game.Action
	shown  game.Slots
	to     game.Seat
}

// A Mark is how much of a dealer's memory was in use.
type Mark struct{ outcomes, worlds int }

// Release ends the life of the outcomes that came with m, and of all later ones.
func (d *Dealer) Release(m Mark) {
	d.outcomes, d.worlds = d.outcomes[:m.outcomes], d.worlds[:m.worlds]
}

// Outcomes lists where a move may lead, by all that the seat knows and believes.
// Those that differ only in the order of the Void's new cards come as one.
func (d *Dealer) Outcomes(from *Outlook, a game.Action) ([]Outcome, Mark) {
	mark, o := Mark{len(d.outcomes), len(d.worlds)}, *from
	var news game.Slots
	d.action = a
	d.shown, d.to, news = o.start(a)
	d.deal(&o, news, o.unknown(), 1, 0, 1)
	return d.outcomes[mark.outcomes:], mark
}

// deal fills the slots. The first is the nth of a run of alike ones, whose cards rise.
func (d *Dealer) deal(o *Outlook, slots game.Slots, unknown cards, chance float64, floor game.Card, nth int) {
	if slots == 0 {
		d.outcomes = append(d.outcomes, Outcome{*o, chance, o.Cards})
		d.outcomes[len(d.outcomes)-1].end(d.action, d.shown, d.to)
		return
	}
	slot, later := firstOf(slots), slots&(slots-1)
	chances, alike := o.belief.chances(slot, unknown), later != 0 && o.alike(slot, firstOf(later))
	next := *o
	for rest := unknown &^ (only(floor) - 1); rest != 0; rest &= rest - 1 {
		card := rest.lowest()
		next.Cards[slot] = card
		next.belief, d.worlds = o.belief.given(slot, card, d.worlds)
		if share := chance * chances[card] * float64(nth); alike {
			d.deal(&next, later, unknown&^only(card), share, card, nth+1)
		} else {
			d.deal(&next, later, unknown&^only(card), share, 0, 1)
		}
	}
}

// alike reports whether nothing tells two unknown slots apart but their places in the Void.
func (o *Outlook) alike(a, b int) bool {
	both, seen, read := slotAt(a)|slotAt(b), o.Seen[0]|o.Seen[1], &o.belief
	return both&^voidSlots == 0 && seen.Has(a) == seen.Has(b) && (read.slots&both == 0 || read.loose&both == both)
}

// Plainest returns the first of the moves that are alike in all that the seat knows.
func (o *Outlook) Plainest(a game.Action) game.Action {
	slot, ofVoid := a.Target.Slot()
	for first := game.DeckSize; ofVoid && first < slot; first++ {
		if o.Cards[first]|o.Cards[slot] == 0 && o.alike(first, slot) {
			a.Target -= game.Target(slot - first)
			break
		}
	}
	return a
}
