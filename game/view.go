package game

import "slices"

// A View is all that one seat may know at one moment. Its holder may keep it
// and change it. Pairs are indexed by seat.
type View struct {
	Seat     Seat     `json:"seat"`
	Settings Settings `json:"settings"`
	Phase    Phase    `json:"phase"`
	Turn     Seat     `json:"turn"`   // or Nobody
	Sealed   [2]bool  `json:"sealed"` // who is ready, or has ranked
	Winner   Seat     `json:"winner"` // or Nobody

	SetNumber  int    `json:"set_number"`  // from 1; in a Z match it counts the drafts
	DeckNumber int    `json:"deck_number"` // from 1, within the set or through a whole Z match
	SetOpener  Seat   `json:"set_opener"`
	DeckOpener Seat   `json:"deck_opener"`
	TieWinner  Seat   `json:"tie_winner"` // takes the set if it ends level
	Sets       [2]int `json:"sets"`
	Score      [2]int `json:"score"`
	Pot        int    `json:"pot"`
	Race       *Race  `json:"race,omitzero"` // in a Z match alone, which has no sets, score or pot

	Base     Card           `json:"base"`
	Pivot    float64        `json:"pivot"`    // what the base counts as for the next call
	Discards []Card         `json:"discards"` // oldest first
	Deck     []Slot         `json:"deck"`     // next card first
	Void     [VoidSize]Slot `json:"void"`
	Unknown  []Card         `json:"unknown"` // the cards that this seat cannot place
	Odds     Odds           `json:"odds"`

	Offer    []Item    `json:"offer"` // all six, for as long as the draft lasts
	Items    [2][]Item `json:"items"`
	ItemUsed bool      `json:"item_used"` // this turn
	Effects  []Effect  `json:"effects"`

	Legal  []Action `json:"legal"`  // empty unless this seat is to choose
	Events []Event  `json:"events"` // since this seat's last view

	state State
}

// A Slot is one place in the deck or the Void.
type Slot struct {
	Card   Card `json:"card"` // zero if this seat does not know it
	FaceUp bool `json:"face_up"`
	Spied  bool `json:"spied"` // it is face down, and the opponent has seen it
}

// Odds are the chances that each call is right, by what one seat knows.
type Odds struct {
	High float64 `json:"high"`
	Low  float64 `json:"low"`
}

// Likelier returns the call with the better odds, and HIGH if they are even.
func (o Odds) Likelier() Action {
	if o.Low > o.High {
		return Action{Kind: Low}
	}
	return Action{Kind: High}
}

// An Effect is an item that is still at work on Seat or, if that is Nobody, on
// whoever calls next.
type Effect struct {
	Item   Item       `json:"item"`
	Seat   Seat       `json:"seat"`
	Kind   EffectKind `json:"kind"`
	Amount int8       `json:"amount"`
}

// EffectKind says what an [Effect] does, whichever item caused it.
type EffectKind string

// The kinds of [Effect].
const (
	EffectShift  EffectKind = "shift"  // the base counts as Amount halves more
	EffectShield EffectKind = "shield" // a bust gives the pot to nobody
	EffectStake  EffectKind = "stake"  // the next call is worth Amount more
	EffectTrap   EffectKind = "trap"   // a pot below Amount cannot be banked
)

// State returns the public state that the view was made from, to search on. A
// view that was read from JSON has none.
func (v *View) State() State { return v.state }

// Allows reports whether the action is one of v.Legal.
func (v *View) Allows(a Action) bool { return slices.Contains(v.Legal, a) }

// Default returns what is played for a seat whose time is up: FOLD if it is
// legal, else the likelier call; in a draft, the order offered. It is zero if
// the seat has nothing to choose.
func (v *View) Default() Action {
	switch {
	case len(v.Legal) == 0:
		return Action{}
	case v.Phase != PhasePlay:
		return v.Legal[0]
	case v.Allows(Action{Kind: Fold}):
		return Action{Kind: Fold}
	}
	return v.Odds.Likelier()
}

// viewLists backs all of a view's lists with one allocation.
type viewLists struct {
	discards [DeckSize]Card
	unknown  [NumCards]Card
	deck     [DeckSize]Slot
	offer    [6]Item
	items    [2]inventory
	effects  [5]Effect
	legal    [12]Action
}

// View returns the seat's view of s, and hands it the events observed so far.
func (k *Knowledge) View(s State) View {
	lists := &viewLists{offer: s.offer, items: s.items}
	v := View{
		Seat: k.seat, Settings: s.settings, Phase: s.phase, Turn: s.turn, Winner: s.winner,
		SetNumber: int(s.round), DeckNumber: int(s.deck), SetOpener: s.roundOpener, DeckOpener: s.deckOpener,
		TieWinner: s.tieWinner(), Sets: s.Sets(), Score: widen(s.tally.score), Pot: int(s.tally.pot),
		Offer:    lists.offer[:0],
		Items:    [2][]Item{lists.items[0].list(), lists.items[1].list()},
		ItemUsed: s.itemUsed,
		Effects:  s.appendEffects(lists.effects[:0]),
		Legal:    lists.legal[:0],
		Events:   append([]Event{}, k.events...), // a copy of k may share the original
		state:    s,
	}
	k.events = nil
	if s.settings.Format == FormatZ {
		v.Race, v.TieWinner = s.raceView(), Nobody
	}
	if s.offer[0] != 0 {
		v.Offer = lists.offer[:]
	}
	if s.Need().Kind == NeedSealed {
		v.Sealed = k.sealed
	}
	if !v.Sealed[k.seat] {
		v.Legal = s.AppendLegal(v.Legal, k.seat)
	}
	k.layOut(&v, &s, lists)
	return v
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
func (k *Knowledge) layOut(v *View, s *State, lists *viewLists) {
	shown := k.audited
	shown.overlay(s.faceUp)
	known := k.looks
	known.overlay(shown)

	turned := int(s.turned)
	v.Discards = append(lists.discards[:0], shown[:max(turned-1, 0)]...)
	v.Deck = lists.deck[:DeckSize-turned]
	for slot := turned; slot < NumCards; slot++ {
		faceUp := shown[slot] != 0
		place := Slot{known[slot], faceUp, !faceUp && s.looked[k.seat.Other()].Has(slot)}
		if slot < DeckSize {
			v.Deck[slot-turned] = place
		} else {
			v.Void[slot-DeckSize] = place
		}
	}
	var placed [NumCards + 1]bool
	for _, card := range known {
		placed[card] = true
	}
	v.Unknown = lists.unknown[:0]
	for card := Card(1); card <= NumCards; card++ {
		if !placed[card] {
			v.Unknown = append(v.Unknown, card)
		}
	}
	if turned == 0 {
		return
	}
	v.Base, v.Pivot = shown[turned-1], float64(s.pivot())/2
	if turned < DeckSize {
		candidates := v.Unknown
		if known[turned] != 0 {
			candidates = known[turned : turned+1]
		}
		v.Odds = oddsAmong(candidates, s.pivot())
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
