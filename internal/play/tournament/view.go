package tournament

import "slices"

// The notes of a [Summary].
const (
	FewerRounds = "fewer_rounds" // there were too few opponents for the rounds asked for
	TooFew      = "too_few"      // it ended, or could not start, for want of players
)

// A Summary is how a tournament stands, without its players and tables.
type Summary struct {
	State         State
	Entrants      int // as many as there are standings
	Round         int // the latest, or 0
	PlannedRounds int // as far as is known; 0 while that depends on who enters

	Paused, Ending bool
	NextRound      int64 // when the break ends, or 0
	LateEntry      bool  // a newcomer can enter now, be it open or running

	Note      string
	TieBreaks []string
}

// Summary says how the tournament stands.
func (t *Tournament) Summary() Summary {
	s := Summary{State: t.state, Entrants: len(t.field), Round: len(t.rounds), PlannedRounds: len(t.rounds), TieBreaks: t.TieBreaks()}
	if t.state != Finished {
		s.Paused, s.Ending, s.LateEntry = t.paused, t.ending, t.admit(true) == nil
	}
	switch {
	case t.state == Open:
		s.PlannedRounds = t.plan.Rounds
	case t.state == Running && !t.ending:
		s.PlannedRounds = t.system.planned()
		if t.undone == 0 && !t.paused && !t.exhausted() && !t.shortHanded() {
			s.NextRound = t.breakEnds()
		}
	}
	switch {
	case t.tooFew:
		s.Note = TooFew
	case t.starters > 0 && t.plan.Rounds >= len(t.field):
		s.Note = FewerRounds
	}
	return s
}

// Status returns a player's status, which is [None] for a stranger.
func (t *Tournament) Status(key string) Status {
	switch p := t.known[key]; {
	case p == nil:
		return None
	case p.staying() && t.out(p):
		return Out
	default:
		return p.status
	}
}

// Rounds returns a copy of every table, the first round and its top table first.
func (t *Tournament) Rounds() [][]Table {
	rounds := make([][]Table, len(t.rounds))
	for i, round := range t.rounds {
		rounds[i] = make([]Table, len(round))
		for j, table := range round {
			rounds[i][j] = table.view()
		}
	}
	return rounds
}

func (tb *table) view() Table {
	view := tb.Table
	view.Players = slices.Clone(view.Players)
	return view
}
