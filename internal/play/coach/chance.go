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

type stakes master.Stakes

func stakesIn(v *game.View, values *master.Values) stakes { return stakes(values.StakesIn(v)) }

// chance extends a chance to win the set to the match.
func (s stakes) chance(set float64, exact bool) Chance {
	set = min(max(set, 0), 1) // a sum of chances can round to just beyond either
	noFurtherSet := (s.Won == 1 || set == 0) && (s.Lost == 0 || set == 1)
	return Chance{set, master.Stakes(s).At(set), exact, exact && noFurtherSet}
}
