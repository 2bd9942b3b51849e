package coach

import "github.com/logic-highlow/highlow/game"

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
	rounding       = 5e-5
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
