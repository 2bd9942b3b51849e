// Package rules holds each version of the rules as data: the items, the pools
// that they are drafted from, and the numbers. Package game gives them meaning.
//
// A released ruleset never changes, because records name it and must keep their
// verdicts. To change the game, add the next one to [All].
package rules

import "github.com/logic-highlow/highlow/internal/rules/z"

// All holds every ruleset that this build knows, version 1 first.
var All = []*Ruleset{&v1}

// A Ruleset is one version of the rules.
type Ruleset struct {
	// Items are numbered from 1, and their numbers are hashed into every state.
	// So a later version keeps each in its place, and adds new ones last.
	Items []Item

	PointsPerSet, DecksPerSet int8

	// A Z match ends at the top of its ladder, or when its decks run out.
	Ladder                   z.Ladder
	DecksPerZ, DecksPerDraft int8
}

// An Item is all there is to an item.
type Item struct {
	ID, Name, Kind string
	Text           Text  // may be reworded, since no state depends on it
	Pools          Pools // none, to retire it
	Aim            Aim
	Needs          []Condition
	Steps          []Step
}

// A Text is what an item's card says.
type Text struct{ EN, JA string }

// In returns the text in lang: "en" or "ja".
func (t Text) In(lang string) string {
	if lang == "ja" {
		return t.JA
	}
	return t.EN
}

// Pools is the set of formats whose drafts offer an item.
type Pools uint8

// The pools.
const (
	InSets Pools = 1 << iota
	InZ          // where there is no pot
)

// An Aim is the sort of target that an item takes.
type Aim uint8

// The aims.
const (
	AimAtNothing Aim = iota
	AimAtVoid
	AimUpOrDown
	AimAtItem
)

// A Condition must hold for an item to be used. It reads public state only.
type Condition struct {
	Test Test
	N    int8
}

// A Test is a kind of [Condition].
type Test uint8

// The tests.
const (
	CardsLeft  Test = iota // at least N in the deck
	VoidHidden             // a Void card is face down
	MayBank                // FOLD would be legal
)

// A Step is one instruction of an item.
type Step struct {
	Op   Op
	Zone Zone
	N    int8
}

// A Zone names face-down slots by their place on the table.
type Zone uint8

// The zones.
const (
	NextCard Zone = iota + 1
	LastTwo
	HiddenVoid
	FirstHiddenVoid
	TargetCard
	AllHidden
)

// An Op is a kind of [Step].
type Op uint8

// The ops. The first four wait for the dealer, unless their zone is empty.
const (
	Look    Op = iota // show the zone to the user alone
	Show              // show the zone to the opponent alone
	Expose            // turn the zone face up
	Shuffle           // shuffle the zone, which must be AllHidden: a masked deck can shuffle no fewer

	SwapBase     // exchange the base with the target, which is face up
	ShiftBase    // count the base as N halves higher or lower for one call
	ShieldPot    // a bust this turn gives the pot to nobody
	BankPot      // without ending the turn
	RaiseStake   // this turn's next call is worth N more
	TrapOpponent // on their next turn they cannot bank less than N
	Steal        // take the target
)
