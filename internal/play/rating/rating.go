// Package rating turns results into ratings. They are a pure function of the set of
// results, so voiding one is easy, and anybody can work them out again.
// docs/methods.md gives the method and the reasons.
package rating

import (
	"math"
	"slices"
	"time"
)

const (
	// Start is the rating of a player of whom nothing is known.
	Start = 1500
	// StartError is how far such a player is taken to be from that, as a standard deviation.
	StartError = 150

	// HalfLife is the age at which a result counts half, in days before the newest.
	HalfLife = 180
	// MostMatches is what all the matches between two players count for at most.
	MostMatches = 50
	// Witnesses is how many settled opponents it takes to settle a rating.
	Witnesses = 3

	// perLogit is the points between two players whose odds are e to 1.
	perLogit = 400 / math.Ln10
)

// A measure is what a fit goes by.
type measure int

const (
	byWins measure = iota
	bySkill
)

// worths say that one luck-free result tells about as much as ten wins or losses.
var worths = [...]float64{byWins: 1, bySkill: 10}

// A Result is one match. Players are numbered from 0, without large gaps.
type Result struct {
	Winner, Loser int32
	// Edge is the chance to win that the winner's choices gained over the loser's, in thousandths.
	Edge int32
	Time int64 // in Unix seconds; 0 if it is unknown, and the result never fades
}

// A Standing is what the results say of one player.
type Standing struct {
	Rating, Error, Skill int32
	Matches, Wins        int32
	Settled              bool // it is not provisional
}

// Unrated is the standing of a player without results.
var Unrated = Standing{Rating: Start, Error: StartError, Skill: Start}

// A Book holds results. The zero value is empty. It is not safe for concurrent use.
type Book struct {
	// Uncapped lifts [MostMatches], for players who do not choose their opponents.
	Uncapped bool

	pairs   []pair
	byKey   map[[2]int32]int32
	players int
	today   int64 // the day of the newest result, for which the pairs are weighed

	circles     circles
	fit         fit
	wins, skill []float64 // strengths, as last fitted
}

// A pair is all the results between two players.
type pair struct {
	a, b    int32 // a < b
	entries []entry
	summary
}

type entry struct {
	time int64
	edge int32 // a's
	won  bool  // by a
}

// A summary follows from a pair's entries and the day.
type summary struct {
	evidence
	wins        int32
	first, last int64
	days        days
}

type evidence struct {
	weight float64
	scores [len(worths)]float64 // a's mean, by each measure
}

func keyOf(r Result) (key [2]int32, e entry) {
	if r.Winner < r.Loser {
		return [2]int32{r.Winner, r.Loser}, entry{r.Time, r.Edge, true}
	}
	return [2]int32{r.Loser, r.Winner}, entry{r.Time, -r.Edge, false}
}

// Add ignores a match of a player against itself.
func (b *Book) Add(r Result) {
	key, e := keyOf(r)
	if key[0] == key[1] {
		return
	}
	at, known := b.byKey[key]
	if !known {
		if at = int32(len(b.pairs)); b.byKey == nil {
			b.byKey = map[[2]int32]int32{}
		}
		b.byKey[key], b.pairs = at, append(b.pairs, pair{a: key[0], b: key[1]})
	}
	p := &b.pairs[at]
	p.entries, p.weight = append(p.entries, e), stale
	b.players = max(b.players, int(key[1])+1)
}

// Remove takes away one result that equals r, if there is any.
func (b *Book) Remove(r Result) {
	key, e := keyOf(r)
	at, known := b.byKey[key]
	if !known {
		return
	}
	p := &b.pairs[at]
	if i := slices.Index(p.entries, e); i >= 0 {
		p.entries, p.weight = slices.Delete(p.entries, i, i+1), stale
	}
}

// stale marks a summary that is to be worked out again.
const stale = -1

func dayOf(unix int64) int64 { return unix / int64(24*time.Hour/time.Second) }

func fading(days int64) float64 { return math.Exp2(-float64(days) / HalfLife) }

func (b *Book) summarise() {
	var newest int64
	for i := range b.pairs {
		p := &b.pairs[i]
		if p.weight == stale {
			p.summary = b.summaryOf(p.entries)
		}
		newest = max(newest, p.last)
	}
	if dayOf(newest) == b.today {
		return
	}
	b.today = dayOf(newest)
	for i := range b.pairs {
		b.pairs[i].summary = b.summaryOf(b.pairs[i].entries)
	}
}

func (b *Book) summaryOf(entries []entry) summary {
	s, today := summary{first: math.MaxInt64}, b.today
	var won, edge float64
	for _, e := range entries {
		weight := 1.0
		if e.time != 0 {
			weight = fading(today - dayOf(e.time))
			s.days.add(today - dayOf(e.time))
		}
		if e.won {
			s.wins, won = s.wins+1, won+weight
		}
		s.weight, edge = s.weight+weight, edge+weight*float64(e.edge)
		s.first, s.last = min(s.first, e.time), max(s.last, e.time)
	}
	if s.weight > 0 {
		s.scores[byWins], s.scores[bySkill] = won/s.weight, min(max(0.5+edge/s.weight/1000, 0), 1)
	}
	if !b.Uncapped {
		s.weight *= MostMatches / (max(s.weight, 1) + MostMatches - 1)
	}
	return s
}

// A Role is what a host has said of a player.
type Role int

// The roles.
const (
	Stranger Role = iota
	Invited       // a group of such players is settled, whomever else they meet
	Barred        // settles nobody's rating, and has none settled
)

// Standings returns every player's, by number. Without roleOf, all are strangers. It
// starts from its last answer, so a few more results cost less.
func (b *Book) Standings(roleOf func(player int32) Role) []Standing {
	b.summarise()
	settled := b.circles.settle(b, roleOf)
	b.fit.prepare(b, settled)
	b.skill = b.fit.solve(b.skill, bySkill)
	b.wins = b.fit.solve(b.wins, byWins)
	variances := b.fit.variances()

	all := make([]Standing, b.players)
	for i := range all {
		all[i] = Standing{Rating: points(b.wins[i]), Skill: points(b.skill[i]), Settled: settled[i]}
		all[i].Error = int32(math.Round(perLogit * math.Sqrt(variances[i])))
	}
	for i := range b.pairs {
		p := &b.pairs[i]
		played := int32(len(p.entries))
		all[p.a].Matches, all[p.a].Wins = all[p.a].Matches+played, all[p.a].Wins+p.wins
		all[p.b].Matches, all[p.b].Wins = all[p.b].Matches+played, all[p.b].Wins+played-p.wins
	}
	return all
}

func points(strength float64) int32 { return Start + int32(math.Round(strength*perLogit)) }
