package game

import (
	"cmp"
	"math/bits"

	"github.com/logic-highlow/highlow/draft"
)

// View returns the seat's view of s, and hands it the events observed so far.
func (k *Knowledge) View(s State) View {
	v := blankView()
	v.Events = append(v.Events, k.events...) // a copy of k may share the original
	k.events = nil
	k.describe(&v, &s)
	return v
}

// blankView returns a view whose empty lists have room in one allocation.
func blankView() View {
	room := new(struct {
		discards [DeckSize]Card
		unknown  [NumCards]Card
		deck     [DeckSize]Slot
		offer    draft.Offer[Item]
		items    [2]inventory
		effects  [5]Effect
		legal    [12]Action
	})
	return View{
		Discards: room.discards[:0], Unknown: room.unknown[:0], Deck: room.deck[:0], Offer: room.offer[:0],
		Items:   [2][]Item{room.items[0][:0], room.items[1][:0]},
		Effects: room.effects[:0], Legal: room.legal[:0], Events: []Event{},
	}
}

// describe sets all of v but its events, writing over its lists.
func (k *Knowledge) describe(v *View, s *State) {
	v.state, v.Seat, v.Settings, v.Phase, v.Turn, v.Winner = *s, k.seat, s.settings, s.phase, s.turn, s.winner
	v.SetNumber, v.DeckNumber, v.SetOpener, v.DeckOpener = int(s.round), int(s.deck), s.roundOpener, s.deckOpener
	v.TieWinner, v.Sets, v.Score, v.Pot, v.Race = s.tieWinner(), s.Sets(), widen(s.tally.score), int(s.tally.pot), nil
	if s.settings.Format == FormatZ {
		v.Race, v.TieWinner = s.raceView(), Nobody
	}

	if v.Offer = v.Offer[:0]; s.offer[0] != 0 {
		v.Offer = append(v.Offer, s.offer[:]...)
	}
	for seat := range v.Items {
		v.Items[seat] = append(v.Items[seat][:0], s.items[seat].list()...)
	}
	v.ItemUsed, v.Effects = s.itemUsed, s.appendEffects(v.Effects[:0])

	if v.Sealed = [2]bool{}; s.phase.sealed() {
		v.Sealed = k.sealed
	}
	if v.Legal = v.Legal[:0]; !v.Sealed[k.seat] {
		v.Legal = s.AppendLegal(v.Legal, k.seat)
	}
	k.layOut(v, s)
	v.weigh(s)
}

func (s *State) appendEffects(list []Effect) []Effect {
	e := &s.effects
	add := func(active effect, seat Seat, kind EffectKind) {
		if active.source != 0 {
			list = append(list, Effect{active.source, seat, kind, active.amount})
		}
	}
	add(e.shift, Nobody, EffectShift)
	add(e.shield, s.turn, EffectShield)
	add(e.stake, s.turn, EffectStake)
	add(e.trap[0], 0, EffectTrap)
	add(e.trap[1], 1, EffectTrap)
	return list
}

// layOut fills in where the cards are, as far as the seat knows.
func (k *Knowledge) layOut(v *View, s *State) {
	turned, spied := int(s.turned), s.looked[k.seat.Other()]
	if v.Base, v.Discards = 0, v.Discards[:0]; turned > 0 {
		v.Base, v.Discards = s.faceUp[turned-1], append(v.Discards, s.faceUp[:turned-1]...)
	}
	unplaced := uint16(1<<NumCards-1) << 1 // card n is bit n
	for _, card := range s.faceUp[:turned] {
		unplaced &^= 1 << uint8(card)
	}

	var places [NumCards]Slot
	for slot := turned; slot < NumCards; slot++ {
		// A SWAP moves face-up cards, so they count before what was seen of a slot.
		card := cmp.Or(s.faceUp[slot], k.audited[slot])
		if place := &places[slot]; card != 0 {
			place.Card, place.FaceUp = card, true
		} else {
			card = k.looks[slot]
			place.Card, place.Spied = card, spied.Has(slot)
		}
		unplaced &^= 1 << uint8(card)
	}
	v.Deck, v.Void = append(v.Deck[:0], places[turned:DeckSize]...), [VoidSize]Slot(places[DeckSize:])

	unknown := v.Unknown[:0]
	for ; unplaced != 0; unplaced &= unplaced - 1 {
		unknown = append(unknown, Card(bits.TrailingZeros16(unplaced)))
	}
	v.Unknown = unknown
}

// weigh fills in the odds of the next call.
func (v *View) weigh(s *State) {
	if v.Pivot, v.Odds = 0, (Odds{}); s.turned == 0 {
		return
	}
	pivot := s.pivot()
	v.Pivot = float64(pivot) / 2
	switch {
	case len(v.Deck) == 0:
	case v.Deck[0].Card != 0:
		v.Odds = oddsAmong([]Card{v.Deck[0].Card}, pivot)
	default:
		v.Odds = oddsAmong(v.Unknown, pivot)
	}
}

func oddsAmong(candidates []Card, pivot int) Odds {
	higher := 0
	for _, card := range candidates {
		if 2*int(card) > pivot {
			higher++
		}
	}
	n := float64(len(candidates))
	return Odds{High: float64(higher) / n, Low: (n - float64(higher)) / n}
}
