// Package coach says how a match was won: the chances after every step, what
// each choice cost, what to learn from it, and what is left to luck.
//
// It judges a choice from its player's views alone, so neither the hidden cards
// nor what came next can change a verdict. The judge is the master.
package coach

import (
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/master"
	"github.com/logic-highlow/highlow/internal/play/recorded"
	"github.com/logic-highlow/highlow/peer"
)

// An Analysis is all that the coach has to say of a match.
type Analysis struct {
	Chances []Chance `json:"chances"` // one for each step
	Moves   []Move   `json:"moves"`   // those that had an alternative
	Balance Balance  `json:"balance"`
	Lessons []Lesson `json:"lessons"` // seat 0's and then seat 1's, each the worst first
	Scores  [2]Score `json:"scores"`
}

// Analyze judges a match. It goes by the report's winner, since the steps alone do
// not show a win by the opponent's cheating or absence.
func Analyze(m recorded.Match) (Analysis, error) {
	w := walk{now: even, scripted: m.Scripted, Analysis: Analysis{Chances: []Chance{}, Moves: []Move{}}}
	if len(m.Steps) > 0 {
		var err error
		if w.values, err = master.For(&m.Steps[0].Views[0]); err != nil {
			return Analysis{}, err
		}
		w.minds = [2]*master.Mind{w.values.NewMind(), w.values.NewMind()}
	}
	for i := range m.Steps {
		w.step(i, &m.Steps[i])
	}
	if last := len(m.Steps) - 1; last >= 0 && resigned(&m.Steps[last].Views[0]) {
		w.Chances[last].Match, w.Chances[last].MatchExact = certainty(m.Steps[last].Views[0].Winner), true
	}
	w.Balance, w.Lessons = balanceOf(w.Moves, w.now.Match, m.Winner), lessonsOf(w.Moves, w.faced)
	for seat := range game.Seat(2) {
		w.Scores[seat] = w.score(seat)
	}
	return w.Analysis, nil
}

// A walk goes through a match's steps in order.
type walk struct {
	Analysis
	faced []occasion // for each move

	values   *master.Values
	minds    [2]*master.Mind
	scripted int

	now    Chance
	phase  game.Phase  // of the step before
	latest [2]occasion // that each seat faced
	turn   int
}

// An occasion is a choice at its place in a match.
type occasion struct {
	Choice
	step, turn int
	lacking    bool // its player had seen cards that the steps do not show
}

func (w *walk) step(i int, step *peer.Step) {
	v := &step.Views[0]
	for seat, mind := range w.minds {
		mind.Observe(&step.Views[seat])
	}
	for _, e := range v.Events {
		if action, ok := actionIn(e, w.phase); ok {
			w.played(i, e.Seat, action)
		}
		if e.Kind == game.EventBust || e.Kind == game.EventDeckBegan || e.Action.Kind == game.Fold {
			w.turn++
		}
	}
	switch stakes := stakesIn(v, w.values); v.Phase {
	case game.PhasePlay, game.PhasePick:
		c := w.face(i, step, v.Turn)
		w.now = stakes.chance(forSeat0(c.best(), v.Turn), c.Exact && !c.lacking)
	case game.PhaseRank:
		if w.phase != game.PhaseRank {
			w.face(i, step, 1)
			w.now = stakes.chance(w.face(i, step, 0).best(), false)
		}
	case game.PhaseAudit, game.PhaseDeal:
		if w.phase != game.PhaseAudit {
			w.now = stakes.chance(w.minds[0].BetweenDecks(v))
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

func (w *walk) face(i int, step *peer.Step, seat game.Seat) occasion {
	v := &step.Views[seat]
	lacking := v.Phase == game.PhasePlay && lacksLook(v, &step.Views[seat.Other()])
	w.latest[seat] = occasion{Choice{w.minds[seat].Weigh(v)}, i, w.turn, lacking}
	return w.latest[seat]
}

// lacksLook reports whether the opponent saw the seat look at a card that its
// view does not hold, as in a deck of which a seed is missing.
func lacksLook(v, opponent *game.View) bool {
	own := slices.Concat(v.Deck, v.Void[:])
	for i, slot := range slices.Concat(opponent.Deck, opponent.Void[:]) {
		if slot.Spied && own[i].Card == 0 {
			return true
		}
	}
	return false
}

// played charges a seat for its action, before any card answers it.
func (w *walk) played(step int, seat game.Seat, action game.Action) {
	c := w.latest[seat]
	if c.Opinion == nil || c.step < w.scripted || len(c.View.Legal) < 2 || !c.View.Allows(action) {
		return
	}
	move, stakes := c.Judge(action), stakesIn(c.View, w.values)
	if c.lacking {
		move = Move{Set: move.Set, Deck: move.Deck, Seat: seat, Action: action, Grade: Unjudged}
	}
	move.Step, move.MatchCost = step, move.Cost*(stakes.Won-stakes.Lost)
	w.Moves, w.faced = append(w.Moves, move), append(w.faced, c)
	loss := move.Cost
	if seat == 1 {
		loss = -loss
	}
	w.now = stakes.chance(w.now.Set-loss, move.Exact)
}

// actionIn reads actions from events, which say when a ranking was revealed.
func actionIn(e game.Event, before game.Phase) (game.Action, bool) {
	if e.Kind == game.EventClaimed && before == game.PhasePick {
		return game.Action{Kind: game.Pick, Item: e.Item}, true
	}
	return e.Action, e.Kind == game.EventActed
}

func resigned(v *game.View) bool {
	return slices.ContainsFunc(v.Events, func(e game.Event) bool { return e.Kind == game.EventResigned })
}
