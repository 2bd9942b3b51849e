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

// State returns the public state that the view was made from, to search on.
//
// For a view that was read from JSON it is rebuilt from the fields, and is of use if
// [View.Validate] passes. It then plays on exactly as the original would, but may
// not be equal to it, since a view forgets who looked at a card that is now face up.
func (v *View) State() State {
	if v.state.settings == (Settings{}) { // which no match has, as their defaults are spelled out
		rebuilt, _ := v.rebuild()
		return rebuilt
	}
	return v.state
}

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
