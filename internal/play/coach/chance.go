package coach

import (
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/master"
)

// A Chance is seat 0's to win, if both play their best from here on. A Z
// match counts as one set.
type Chance struct {
	Set        float64 `json:"set"`
	Match      float64 `json:"match"`
	SetExact   bool    `json:"set_exact"`
	MatchExact bool    `json:"match_exact"`
}

// For returns a seat's chance to win the match.
func (c Chance) For(seat game.Seat) float64 { return forSeat0(c.Match, seat) }

// even is exact for the match, whose first opener is drawn by lot.
var even = Chance{0.5, 0.5, true, true}

func forSeat0(chance float64, seat game.Seat) float64 {
	if seat == 1 {
		return 1 - chance
	}
	return chance
}

func certainty(winner game.Seat) float64 { return forSeat0(1, winner) }

// stakes are seat 0's chances to win the match if it wins a set, and if it loses it.
type stakes struct{ won, lost float64 }

func stakesIn(v *game.View, values *master.Values) stakes {
	if v.Race != nil {
		return stakes{1, 0}
	}
	goal := v.Settings.WithDefaults().Sets
	return stakesOf(goal-v.Sets[0], goal-v.Sets[1], values.OpenerWins[v.Settings.Draft])
}

// stakesOf is for seats that need so many sets, the present one included. A set's loser opens the next.
func stakesOf(need0, need1 int, openerWins float64) stakes {
	s := stakes{1, 0}
	if need0 > 1 {
		s.won = stakesOf(need0-1, need1, openerWins).at(1 - openerWins)
	}
	if need1 > 1 {
		s.lost = stakesOf(need0, need1-1, openerWins).at(openerWins)
	}
	return s
}

func (s stakes) at(set float64) float64 { return s.lost + set*(s.won-s.lost) }

// chance extends a chance to win the set to the match.
func (s stakes) chance(set float64, exact bool) Chance {
	set = min(max(set, 0), 1) // a sum of chances can round to just beyond either
	noFurtherSet := (s.won == 1 || set == 0) && (s.lost == 0 || set == 1)
	return Chance{set, s.at(set), exact, exact && noFurtherSet}
}
