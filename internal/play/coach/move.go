package coach

import (
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/expert"
	"github.com/logic-highlow/highlow/peer"
)

// A Move is one choice, judged.
type Move struct {
	Step      int         `json:"step"` // the first that shows it
	Set       int         `json:"set"`  // in a Z match, the draft
	Deck      int         `json:"deck"` // 0 in the draft
	Seat      game.Seat   `json:"seat"`
	Action    game.Action `json:"action"`
	Grade     Grade       `json:"grade"`
	Better    game.Action `json:"better,omitzero"`
	Cost      float64     `json:"cost"`       // in the player's chance to win the set
	MatchCost float64     `json:"match_cost"` // and the match
	Exact     bool        `json:"exact"`      // Cost is
	Mistake   bool        `json:"mistake"`    // the grade is Inaccuracy or worse
}

// A Grade sorts moves by their cost.
type Grade string

// The grades.
const (
	Best       Grade = "best"
	Good       Grade = "good"
	Inaccuracy Grade = "inaccuracy"
	Mistake    Grade = "mistake"
	Blunder    Grade = "blunder"
	Unjudged   Grade = "unjudged" // its player had seen cards that the record cannot show
)

// The least cost of each grade.
const (
	rounding       = 1e-9
	inaccuracyCost = 0.02
	mistakeCost    = 0.05
	blunderCost    = 0.10
)

func gradeOf(cost float64) Grade {
	switch {
	case cost >= blunderCost:
		return Blunder
	case cost >= mistakeCost:
		return Mistake
	case cost >= inaccuracyCost:
		return Inaccuracy
	default:
		return Good
	}
}

// A choice is a view with its legal actions rated.
type choice struct {
	view           *game.View
	ratings        []float64
	exact, lacking bool
}

func newChoice(step *peer.Step, seat game.Seat) *choice {
	v := &step.Views[seat]
	lacking := v.Phase == game.PhasePlay && lacksLook(v, &step.Views[seat.Other()])
	return &choice{v, expert.Rate(*v), expert.Exact(*v) && !lacking, lacking}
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

func (c *choice) best() float64 { return slices.Max(c.ratings) }

func (c *choice) judge(step int, action game.Action) Move {
	v := c.view
	m := Move{Step: step, Set: v.SetNumber, Deck: v.DeckNumber, Seat: v.Seat, Action: action, Grade: Best, Exact: c.exact}
	if v.Phase != game.PhasePlay {
		m.Deck = 0 // a Z match counts its decks on through the drafts
	}
	switch cost := c.best() - c.ratings[slices.Index(v.Legal, action)]; {
	case c.lacking:
		m.Grade = Unjudged
	case cost > rounding:
		won, lost := stakes(v)
		m.Grade, m.Mistake = gradeOf(cost), cost >= inaccuracyCost
		m.Better = v.Legal[slices.Index(c.ratings, c.best())]
		m.Cost, m.MatchCost = cost, cost*(won-lost)
	}
	return m
}
