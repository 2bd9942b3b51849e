// Package coach says how a match was won: the chances after every step, what
// each choice cost, and what is left to luck.
//
// It judges a choice from its player's view alone, so neither the hidden cards
// nor what came next can change a verdict.
package coach

import (
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
)

// An Analysis is all that the coach has to say of a match.
type Analysis struct {
	Chances []Chance `json:"chances"` // one for each step
	Moves   []Move   `json:"moves"`   // those that had an alternative
	Balance Balance  `json:"balance"`
}

// Analyze judges a match. The winner is the verdict's, or [game.Nobody]: the
// steps alone do not show a win by the opponent's cheating.
func Analyze(steps []peer.Step, winner game.Seat) Analysis {
	w := walk{now: even, Analysis: Analysis{Chances: []Chance{}, Moves: []Move{}}}
	for i := range steps {
		w.step(i, &steps[i])
	}
	onBoard := w.now
	if len(steps) > 0 && resigned(&steps[len(steps)-1].Views[0]) {
		last := &w.Chances[len(steps)-1]
		last.Match, last.MatchExact = certainty(steps[len(steps)-1].Views[0].Winner), true
	}
	w.Balance = balanceOf(w.Moves, onBoard.Match, winner)
	return w.Analysis
}

// A walk goes through a match's steps in order.
type walk struct {
	Analysis
	now     Chance
	phase   game.Phase // of the step before
	choices [2]*choice // that each seat faced last
}

func (w *walk) step(i int, step *peer.Step) {
	v := &step.Views[0]
	for _, e := range v.Events {
		if action, ok := actionIn(e, w.phase); ok {
			w.played(i, e.Seat, action)
		}
	}
	switch v.Phase {
	case game.PhasePlay, game.PhasePick:
		c := newChoice(step, v.Turn)
		w.choices[v.Turn], w.now = c, chanceIn(v, forSeat0(c.best(), v.Turn), c.exact)
	case game.PhaseRank:
		if w.phase != game.PhaseRank {
			w.choices = [2]*choice{newChoice(step, 0), newChoice(step, 1)}
			w.now = chanceIn(v, (w.choices[0].best()+1-w.choices[1].best())/2, false)
		}
	case game.PhaseAudit, game.PhaseDeal:
		if w.phase != game.PhaseAudit {
			set, exact := betweenDecks(v)
			w.now = chanceIn(v, set, exact)
		}
	case game.PhaseOver:
		if !resigned(v) {
			w.now = Chance{certainty(v.Winner), certainty(v.Winner), true, true}
		}
	default: // nothing was learned since the last choice
	}
	w.phase = v.Phase
	w.Chances = append(w.Chances, w.now)
}

// played charges a seat for its action, before any card answers it.
func (w *walk) played(step int, seat game.Seat, action game.Action) {
	c := w.choices[seat]
	if c == nil || len(c.view.Legal) < 2 || !c.view.Allows(action) {
		return
	}
	move := c.judge(step, action)
	w.Moves = append(w.Moves, move)
	loss := move.Cost
	if seat == 1 {
		loss = -loss
	}
	w.now = chanceIn(c.view, w.now.Set-loss, c.exact)
}

// actionIn reads actions from events, which a local table's steps have too.
func actionIn(e game.Event, before game.Phase) (game.Action, bool) {
	if e.Kind == game.EventClaimed && before == game.PhasePick {
		return game.Action{Kind: game.Pick, Item: e.Item}, true
	}
	return e.Action, e.Kind == game.EventActed
}

func resigned(v *game.View) bool {
	return slices.ContainsFunc(v.Events, func(e game.Event) bool { return e.Kind == game.EventResigned })
}
