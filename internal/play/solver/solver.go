// Package solver gives the exact chance to win a set without items, when both
// players play their best.
//
// Which cards are gone does not matter, only how many of those face down lie
// below the base. That leaves few enough positions to fill a table of them all,
// from the last card backwards, in a few milliseconds.
package solver

import "github.com/logic-highlow/highlow/game"

const (
	goal  = game.PointsPerSet
	calls = game.DeckSize - 1 // in a deck
)

// A Standing is the state of a set, from the side of the player to move.
type Standing struct {
	Deck                 int8 // from 1
	Score, OpponentScore int8
	OpenedSet            bool // and so loses it if it ends level; nothing else depends on it
	OpenedDeck           bool
}

// Flipped returns the standing from the other side.
func (s Standing) Flipped() Standing {
	return Standing{s.Deck, s.OpponentScore, s.Score, !s.OpenedSet, !s.OpenedDeck}
}

// A Position is a turn in progress. Score and Pot together are below 11, and so
// is OpponentScore.
type Position struct {
	Standing
	Pot      int8
	Left     int8 // cards in the deck, 1 to 6
	FaceDown int8 // those, and the Void's that are face down
	Below    int8 // how many of the face-down cards are lower than the base
}

// Values are the chances to win the set after each move.
type Values struct {
	High, Low float64
	Fold      float64 // if the pot is not empty
}

// Win returns the mover's chance to win the set.
func (p Position) Win() float64 { return tableFor(p).row(p)[p.Below] }

// Solve returns the mover's chance to win the set after each move.
func (p Position) Solve() Values {
	var values [game.NumCards]Values
	tableFor(p).solveRow(p, &values)
	return values[p.Below]
}

// AfterDeck returns the chance to win the set once the standing's deck is over.
func (s Standing) AfterDeck() float64 { return tables[game.VoidSize]().afterDeck(s) }

// BeforeDeck returns the chance to win the set for the player who is to open the standing's deck.
func (s Standing) BeforeDeck() float64 { return tables[game.VoidSize]().dealt(s) }

// OpenerWins returns the chance that the player who opens a set wins it.
// In a ranked draft a level set is theirs to lose; in an alternating one, to win.
func OpenerWins(winsTies bool) float64 {
	return Standing{Deck: 1, OpenedSet: !winsTies, OpenedDeck: true}.BeforeDeck()
}

// Calls holds the mover's chance to win the set once the next card is turned, by that
// card's place among those face down, from the lowest.
type Calls struct{ Right, Wrong [game.NumCards]float64 }

// Calls values a call that adds gain to the pot if it is right, and gives the opponent
// loss if it is wrong. Without items those are one, and the pot.
func (p Position) Calls(gain, loss int8, calls *Calls) {
	t, n := tableFor(p), p.FaceDown
	*calls = Calls{}
	p.Left, p.FaceDown, p.Pot = p.Left-1, n-1, p.Pot+gain
	t.goOn(p, calls.Right[:n])
	p.OpponentScore += loss
	t.handOver(p, calls.Wrong[:n])
}
