package master

import "github.com/logic-highlow/highlow/game"

// Stakes are seat 0's chances to win the match if it wins a set, and if it loses it.
type Stakes struct{ Won, Lost float64 }

// StakesIn returns those of the view's set. A Z match is one set.
func (v *Values) StakesIn(view *game.View) Stakes {
	if view.Race != nil {
		return Stakes{1, 0}
	}
	goal := view.Settings.WithDefaults().Sets
	return stakesOf(goal-view.Sets[0], goal-view.Sets[1], v.OpenerWins[view.Settings.Draft])
}

// stakesOf is for seats that need so many sets, the present one included. A set's loser opens the next.
func stakesOf(need0, need1 int, openerWins float64) Stakes {
	s := Stakes{1, 0}
	if need0 > 1 {
		s.Won = stakesOf(need0-1, need1, openerWins).At(1 - openerWins)
	}
	if need1 > 1 {
		s.Lost = stakesOf(need0, need1-1, openerWins).At(openerWins)
	}
	return s
}

// At extends a chance to win the set to the match.
func (s Stakes) At(set float64) float64 { return s.Lost + set*(s.Won-s.Lost) }
