package tournament

import (
	"cmp"
	"slices"
)

// A System is a way to pair and rank players.
type System string

// The systems.
const (
	Swiss      System = "swiss"
	RoundRobin System = "round-robin"
	Knockout   System = "knockout"
)

// Systems has every [System], the usual one first.
var Systems = []System{Swiss, RoundRobin, Knockout}

// A Field says who may enter.
type Field string

// The fields.
const (
	All    Field = "all"
	People Field = "people"
	Bots   Field = "bots"
)

// The limits and defaults of a [Plan]. Times are in seconds.
const (
	MaxPlayers    = 1024
	MaxRoundRobin = 32 // players
	MaxRounds     = 20 // of a Swiss
	MaxFinal      = 4
	MaxAhead      = 30 * 24 * 60 * 60 // from Created to Starts

	DefaultBreak = 20
	MaxBreak     = 600

	MinNoShow     = 10
	DefaultNoShow = 60
	MaxNoShow     = 600
)

// startSlack is how long ago a start may be, so that "this minute" is not refused.
const startSlack = 60

// A Plan is what the organiser decides beforehand. A club stores it as JSON.
type Plan struct {
	System System `json:"system"`
	Field  Field  `json:"field"`
	Rounds int    `json:"rounds,omitzero"` // of a Swiss; 0 for enough to find one winner
	Final  int    `json:"final"`           // the wins that a knockout's final takes

	Created int64 `json:"created"`
	Starts  int64 `json:"starts,omitzero"` // 0 if the organiser starts it

	Break  int `json:"break"`   // the seconds between rounds
	NoShow int `json:"no_show"` // the seconds that a table waits for a player
}

// Checked returns the plan with its defaults filled in, or a [Refusal].
// A Break of 0 stays 0.
func (p Plan) Checked() (Plan, error) {
	p = p.withDefaults()
	var err error
	switch {
	case !slices.Contains(Systems, p.System):
		err = refuse(whyInvalid, "the system must be swiss, round-robin or knockout, not %.40q", p.System)
	case p.Field != All && p.Field != People && p.Field != Bots:
		err = refuse(whyInvalid, "the field must be all, people or bots, not %.40q", p.Field)
	case p.Rounds != 0 && p.System != Swiss:
		err = refuse(whyInvalid, "only a Swiss takes a number of rounds; a %s has as many as its players need", p.System)
	case p.Rounds < 0 || p.Rounds > MaxRounds:
		err = refuse(whyInvalid, "a Swiss has 1 to %d rounds, not %d", MaxRounds, p.Rounds)
	case p.Final != 1 && p.System != Knockout:
		err = refuse(whyInvalid, "only a knockout has a final")
	case p.Final < 1 || p.Final > MaxFinal:
		err = refuse(whyInvalid, "a final takes 1 to %d wins, not %d", MaxFinal, p.Final)
	case p.Break < 0 || p.Break > MaxBreak:
		err = refuse(whyInvalid, "the break must be 0 to %d seconds, not %d", MaxBreak, p.Break)
	case p.NoShow < MinNoShow || p.NoShow > MaxNoShow:
		err = refuse(whyInvalid, "the wait for a no-show must be %d to %d seconds, not %d", MinNoShow, MaxNoShow, p.NoShow)
	case p.Starts != 0 && p.Starts < p.Created-startSlack:
		err = refuse(whyPast, "the start is in the past")
	case p.Starts > p.Created+MaxAhead:
		err = refuse(whyInvalid, "the start is more than %d days ahead", MaxAhead/(24*60*60))
	}
	if err != nil {
		return Plan{}, err
	}
	return p, nil
}

func (p Plan) withDefaults() Plan {
	p.System = cmp.Or(p.System, Swiss)
	p.Field = cmp.Or(p.Field, All)
	p.Final = cmp.Or(p.Final, 1)
	p.NoShow = cmp.Or(p.NoShow, DefaultNoShow)
	return p
}

func (p Plan) places() int {
	if p.System == RoundRobin {
		return MaxRoundRobin
	}
	return MaxPlayers
}
