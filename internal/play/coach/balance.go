package coach

import (
	"math"

	"github.com/logic-highlow/highlow/game"
)

// Whole is a certain win in a [Balance].
const Whole = 1000

// A Balance leads from the even start to the result, in seat 0's chance to win
// the match. It counts whole thousandths, so that as printed too
//
//	Start - Costs[0] + Costs[1] + Luck + Forfeit = End.
type Balance struct {
	Start   int    `json:"start"`
	Costs   [2]int `json:"costs"`   // of all of each seat's moves
	Luck    int    `json:"luck"`    // every change that no move is charged with
	Forfeit int    `json:"forfeit"` // what a resignation or a cheat settled
	End     int    `json:"end"`     // the last chance, if nobody won

	Unjudged int `json:"unjudged"` // moves whose cost, if any, is in Luck

	Shown Shown `json:"shown"`
}

// Shown is what people are told in place of the costs and the luck. Those can add up
// without end, while the cards keep giving back what a player gives away. Here as much
// is taken off both as keeps each within a whole.
type Shown struct {
	Skill int  `json:"skill"`
	Luck  int  `json:"luck"`
	Cut   bool `json:"cut"` // something was taken off
}

func balanceOf(moves []Move, onBoard float64, winner game.Seat) Balance {
	b := Balance{Start: thousandths(even.Match), End: thousandths(onBoard)}
	var costs [2]float64
	for _, m := range moves {
		costs[m.Seat] += m.MatchCost
		if m.Grade == Unjudged {
			b.Unjudged++
		}
	}
	b.Costs = [2]int{thousandths(costs[0]), thousandths(costs[1])}
	b.Luck = b.End - b.Start + b.Costs[0] - b.Costs[1]
	change := b.End - b.Start
	skill := min(max(change-b.Luck, -Whole, change-Whole), Whole, change+Whole)
	b.Shown = Shown{skill, change - skill, change-skill != b.Luck}
	if winner != game.Nobody {
		b.Forfeit = thousandths(certainty(winner)) - b.End
		b.End += b.Forfeit
	}
	return b
}

func thousandths(chance float64) int { return int(math.Round(chance * Whole)) }
