package coach

import (
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/expert"
	"github.com/logic-highlow/highlow/internal/play/solver"
)

// A Chance is seat 0's to win, if both play their best from here on. A Z
// match counts as one set.
type Chance struct {
	Set        float64 `json:"set"`
	Match      float64 `json:"match"`
	SetExact   bool    `json:"set_exact"`
	MatchExact bool    `json:"match_exact"`
}

// even is exact for the match, whose first opener is drawn by lot.
var even = Chance{0.5, 0.5, true, true}

func forSeat0(chance float64, seat game.Seat) float64 {
	if seat == 1 {
		return 1 - chance
	}
	return chance
}

func certainty(winner game.Seat) float64 { return forSeat0(1, winner) }

// chanceIn extends a chance to win the view's set to the match.
func chanceIn(v *game.View, set float64, exact bool) Chance {
	set = min(max(set, 0), 1) // a sum of chances can round to just beyond either
	won, lost := stakes(v)
	noFurtherSet := (won == 1 || set == 0) && (lost == 0 || set == 1)
	return Chance{set, lost + set*(won-lost), exact, exact && noFurtherSet}
}

// stakes returns seat 0's chance to win the match if it wins the view's set, and
// if it loses it.
func stakes(v *game.View) (won, lost float64) {
	if v.Race != nil {
		return 1, 0
	}
	goal := v.Settings.WithDefaults().Sets
	return afterSet(goal-v.Sets[0], goal-v.Sets[1])
}

// afterSet is stakes for seats that need so many sets, the present one included.
func afterSet(need0, need1 int) (won, lost float64) {
	return beforeSet(need0-1, need1, 1), beforeSet(need0, need1-1, 0)
}

// beforeSet takes a set to come for one without items, which makes it an estimate.
// Either draft leaves its opener about as well off as that.
func beforeSet(need0, need1 int, opener game.Seat) float64 {
	switch {
	case need0 <= 0:
		return 1
	case need1 <= 0:
		return 0
	}
	won, lost := afterSet(need0, need1)
	return lost + forSeat0(solver.OpenerWins(false), opener)*(won-lost)
}

// betweenDecks runs the rules on to the set's end, or to each first card that the
// next deck could have, and returns seat 0's chance to win the set.
func betweenDecks(v *game.View) (set float64, exact bool) {
	if v.Race != nil {
		set, exact = expert.BetweenDecks(*v)
		return forSeat0(set, v.Seat), exact
	}
	state := v.State()
	before := state.Sets()
	for state.Phase() == game.PhaseAudit || state.Phase() == game.PhaseDeal {
		answer(&state, game.Layout{})
	}
	if after := state.Sets(); after != before {
		return float64(after[0] - before[0]), true
	}
	for card := game.Card(1); card <= game.NumCards; card++ {
		dealt := state
		answer(&dealt, game.Layout{card})
		knowledge := game.NewKnowledge(dealt.Need().Seat)
		first := knowledge.View(dealt)
		set += forSeat0(slices.Max(expert.Rate(first)), first.Seat)
		exact = expert.Exact(first)
	}
	return set / game.NumCards, exact
}

func answer(state *game.State, cards game.Layout) {
	if err := state.Answer(game.Answer{Cards: cards}, nil); err != nil {
		panic("coach: the rules refused a possible deal: " + err.Error())
	}
}
