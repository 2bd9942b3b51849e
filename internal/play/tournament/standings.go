package tournament

import (
	"cmp"
	"slices"
)

// An Outcome is what one round came to for one player.
type Outcome string

// The outcomes.
const (
	Won     Outcome = "won"
	Lost    Outcome = "lost"
	HadBye  Outcome = "bye"
	Pending Outcome = "pending"
	Missed  Outcome = "missed" // the player had no table, or it was cancelled
)

// A Standing is one player's line in the standings.
type Standing struct {
	Player string
	Bot    bool
	Rating int // at entry
	Seed   int // from 1: by rating, then by who entered first
	Points int // one for each table won
	Rank   int // from 1, and never shared
	Status Status

	TieBreaks []int     // one for each of [Tournament.TieBreaks]
	Results   []Outcome // one for each round
}

// A tieBreak parts players of equal merit. More is better.
type tieBreak struct {
	name string
	// worth is what one finished table adds.
	worth func(p, opponent *player, won bool) int
}

var (
	buchholz = tieBreak{"buchholz", func(_, opponent *player, _ bool) int {
		return opponent.points
	}}
	sonnebornBerger = tieBreak{"sonneborn_berger", func(_, opponent *player, won bool) int {
		return oneIf(won) * opponent.points
	}}
	headToHead = tieBreak{"head_to_head", func(p, opponent *player, won bool) int {
		return oneIf(won && opponent.points == p.points)
	}}
)

func (b tieBreak) of(p *player) (sum int) {
	for _, table := range p.tables {
		if outcome := table.outcome(p); outcome == Won || outcome == Lost {
			sum += b.worth(p, table.opponent(p), outcome == Won)
		}
	}
	return sum
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (tb *table) outcome(p *player) Outcome {
	switch {
	case tb == nil || tb.Reason == Cancelled:
		return Missed
	case tb.State != Done:
		return Pending
	case tb.bye():
		return HadBye
	case tb.Winner == p.key:
		return Won
	}
	return Lost
}

// TieBreaks names the tie-breaks in the order in which they count:
//
//	buchholz          the points of the player's opponents, added up
//	sonneborn_berger  the points of the opponents whom the player beat
//	head_to_head      wins against players who have the same points
//	seed              the lower, the better; it always comes last
func (t *Tournament) TieBreaks() []string {
	var names []string
	for _, b := range t.system.tieBreaks() {
		names = append(names, b.name)
	}
	return append(names, "seed")
}

// Standings lists the players, best first: by points, or in a knockout by how far
// each came, and then by the tie-breaks. Removed players come last.
func (t *Tournament) Standings() []Standing {
	tieBreaks := t.system.tieBreaks()
	standings := make([]Standing, len(t.field))
	merits := make([][]int, len(t.field))
	for i, p := range t.field {
		s := Standing{Player: p.key, Bot: p.bot, Rating: p.rating, Seed: p.seed, Points: p.points, Status: t.Status(p.key)}
		s.Results = make([]Outcome, len(t.rounds))
		for r := range s.Results {
			s.Results[r] = p.tableIn(r + 1).outcome(p)
		}
		for _, b := range tieBreaks {
			s.TieBreaks = append(s.TieBreaks, b.of(p))
		}
		merits[i] = slices.Concat([]int{oneIf(p.status != Removed)}, t.system.merit(p), s.TieBreaks)
		s.TieBreaks = append(s.TieBreaks, p.seed)
		standings[i] = s
	}
	slices.SortFunc(standings, func(a, b Standing) int {
		return cmp.Or(slices.Compare(merits[b.Seed-1], merits[a.Seed-1]), a.Seed-b.Seed)
	})
	for i := range standings {
		standings[i].Rank = i + 1
	}
	return standings
}
