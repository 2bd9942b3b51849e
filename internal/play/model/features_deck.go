package model

import (
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/rules"
)

// deckBlocks tell the cards, which is alike in both formats.
var deckBlocks = []block{
	{rules.DecksPerDraft * game.DeckSize, (*Teller).progress},
	{oddsWidth, (*Teller).odds},
	{2 * looksWidth, (*Teller).looks},
	{2 * secretsWidth, (*Teller).secrets},
	{2*game.NumCards + 3, (*Teller).gaps},
	{2 * 3, (*Teller).swaps},
}

func (t *Teller) progress() {
	t.one(t.deckOfRound()*game.DeckSize+int(t.Left), rules.DecksPerDraft*game.DeckSize)
}

// toldPivot is the pivot, mirrored if the cards are.
func (t *Teller) toldPivot() int8 {
	if t.mirrored {
		return 2*(game.NumCards+1) - t.pivot()
	}
	return t.pivot()
}

const (
	fewer     = game.NumCards / 2 // counts of the cards on the less likely side
	oddsWidth = callsPerDeck*fewer + 6 + game.VoidSize + 1
)

// odds tells the next call as both seats see it.
func (t *Teller) odds() {
	if t.Phase != Playing {
		return
	}
	lower, all := t.pool.below(t.toldPivot()).count(), t.pool.count()
	t.one(int(t.Left-1)*fewer+lower, callsPerDeck*fewer)
	t.scale(2*float64(lower)/float64(all), 6)
	known := int(t.Left) + game.VoidSize - all
	t.oneIf(known > 0, known-1, game.VoidSize)
	t.flag(t.ItemUsed)
}

const looksWidth = 2*callsPerDeck + 2

// looks tells which slots each seat has seen.
func (t *Teller) looks() {
	for _, seat := range [...]game.Seat{t.mover, t.waiter} {
		seen := t.Seen[seat] &^ t.common
		void := seen & voidSlots
		several := void&(void-1) != 0
		t.oneIf(several, int(t.Left)-1, callsPerDeck)
		t.oneIf(seen.Has(lastSlot), int(t.Left)-1, callsPerDeck)
		t.flag(void != 0 && !several)
		t.flag(seen.Has(t.next()))
	}
}

const (
	places       = 5 // knots for where a card lies in the pool
	secretsWidth = 9 + 4*places + 4 + 3
)

// secrets tells what the outlook's own seat knows or believes beyond the other.
func (t *Teller) secrets() {
	if t.Phase != Playing || t.Seen[t.Seat]&^t.common == 0 && !t.HasRead() {
		return
	}
	if t.Seat == t.waiter {
		t.at += secretsWidth
	}
	next := t.toldNext()
	t.scale(next.above(t.toldPivot()), 9)
	var coming, void [places]float64
	for rest := t.pool; rest != 0; rest &= rest - 1 {
		graded(coming[:], t.place(rest.lowest()), next[rest.lowest()])
	}
	for rest := t.set(t.in(voidSlots &^ t.common)); rest != 0; rest &= rest - 1 {
		graded(void[:], t.place(rest.lowest()), 1)
	}
	t.amounts(coming[:]...)
	t.amounts(void[:]...)
	beforeLast, last := t.card(t.Cards[lastSlot-1]), t.card(t.Cards[lastSlot])
	for _, card := range [...]game.Card{beforeLast, last} {
		if card == 0 {
			t.at += places
		} else {
			t.scale(t.place(card), places)
		}
	}
	t.followingCall(&next)
	if beforeLast != 0 && last != 0 { // will the last call be right, made by the odds?
		if last > beforeLast {
			t.scale(1-t.place(beforeLast), 3)
		} else {
			t.scale(t.place(beforeLast), 3)
		}
	}
}

func (t *Teller) toldNext() Chances {
	next := t.Next()
	if t.mirrored {
		for card := 1; card <= game.NumCards/2; card++ {
			next[card], next[game.NumCards+1-card] = next[game.NumCards+1-card], next[card]
		}
	}
	return next
}

// place returns where a card lies in the pool, from 0 for the lowest to 1.
func (t *Teller) place(card game.Card) float64 {
	return float64(t.pool.below(2*int8(card)).count()) / float64(max(t.pool.count()-1, 1))
}

// followingCall tells how far the call after the next will be surer than it looks,
// for the seat and for one who calls by the odds, after a low card and after a high one.
func (t *Teller) followingCall(next *Chances) {
	var surer [2][2]float64
	if t.Left > 1 {
		may := t.set(t.unknown())
		if card := t.card(t.Cards[t.next()+1]); card != 0 {
			may = only(card)
		}
		for rest := t.pool; rest != 0; rest &= rest - 1 {
			card := rest.lowest()
			others := may &^ only(card)
			if next[card] == 0 || others == 0 {
				continue
			}
			low, seems := float64(others.below(2*int8(card)).count())/float64(others.count()), t.place(card)
			byOdds := 0.5
			if seems > 0.5 {
				byOdds = low
			} else if seems < 0.5 {
				byOdds = 1 - low
			}
			side := &surer[0]
			if 2*int8(card) > t.toldPivot() {
				side = &surer[1]
			}
			const stress = 4 // the differences are small
			side[0] += stress * next[card] * (max(low, 1-low) - max(seems, 1-seems))
			side[1] += stress * next[card] * (byOdds - max(seems, 1-seems))
		}
	}
	t.amounts(surer[0][0], surer[0][1], surer[1][0], surer[1][1])
}

// gaps tells the cards themselves, which matter only to SPOOF. Else their order is all.
func (t *Teller) gaps() {
	if t.Phase != Playing || !(t.Hands[0] | t.Hands[1]).Has(game.Spoof) {
		return
	}
	t.one(int(t.card(t.Base))-1, game.NumCards)
	for card := game.Card(1); card <= game.NumCards; card++ {
		t.flag(t.pool.has(card))
	}
	if base := 2 * int8(t.Base); t.Hands[t.mover].Has(game.Spoof) {
		may := t.mayComeFor(t.mover)
		t.scale(max(sureness(may, base-spoofHalves), sureness(may, base+spoofHalves)), 3)
	}
}

// swaps tells how good a base the best Void card is that SWAP's holder knows.
func (t *Teller) swaps() {
	holder := t.mover
	if !t.Hands[holder].Has(game.Swap) {
		holder, t.at = t.waiter, t.at+3
	}
	known := t.in(voidSlots & (t.Open | t.Seen[holder]))
	if known == 0 || !t.Hands[holder].Has(game.Swap) {
		return
	}
	best, may := 0.0, t.mayComeFor(holder)
	for ; known != 0; known &= known - 1 {
		best = max(best, sureness(may, 2*int8(known.lowest())))
	}
	t.scale(best, 3)
}

// mayComeFor returns the cards that a seat expects next, as far as the outlook can tell.
func (t *Teller) mayComeFor(seat game.Seat) cards {
	if next := t.in(t.Seen[seat] & slotAt(t.next())); next != 0 {
		return next
	}
	return t.Down &^ t.in(t.Seen[seat])
}

// sureness is 0 if a call from the pivot is even, and 1 if it is certain.
func sureness(may cards, pivot int8) float64 {
	lean := 2*float64(may.below(pivot).count())/float64(may.count()) - 1
	return max(lean, -lean)
}
