package master

import (
	"math"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/model"
)

// A Care says how hard to think about a close choice. It counts guesses and not
// time, so that a slow machine comes to the same opinion.
type Care struct {
	Guesses int     // to spend on looking further ahead
	Margin  float64 // from the moves that come this near the best
}

// Usual is as much as lets a browser review a match in time.
var Usual = Care{Guesses: 1000, Margin: 0.03}

const (
	maxDepth  = 2
	branching = 12 // about the least by which one more move multiplies the work
)

// Rate returns the chance after each move.
func (j *Judge) Rate(o *model.Outlook, moves []game.Action, care Care) []float64 {
	r := rating{j, o, moves, make([]float64, len(moves)), make([]int, len(moves))}
	var distinct []int
	for i, a := range moves {
		if plainest := o.Plainest(a); plainest == a || !slices.Contains(moves, plainest) {
			distinct = append(distinct, i)
			r.rate(i, 0)
		}
	}
	j.limit = j.guesses + care.Guesses
	for depth := 1; depth <= maxDepth && r.deepen(distinct, depth, care.Margin/float64(depth)); {
		depth++
	}
	j.limit = math.MaxInt
	for i, a := range moves {
		if first := slices.Index(moves, o.Plainest(a)); first >= 0 {
			r.chances[i] = r.chances[first]
		}
	}
	return r.chances
}

// A rating is one call of Rate.
type rating struct {
	judge   *Judge
	outlook *model.Outlook
	moves   []game.Action
	chances []float64
	work    []int // the guesses that each move took last
}

func (r *rating) rate(i, depth int) {
	j := r.judge
	before := j.guesses
	if chance := j.After(r.outlook, r.moves[i], depth); j.guesses <= j.limit {
		r.chances[i], r.work[i] = chance, j.guesses-before
	}
}

// deepen rates the best move's rivals again, the cheapest first, and reports whether it got through them.
func (r *rating) deepen(moves []int, depth int, margin float64) bool {
	floor := slices.Max(r.chances) - margin
	rivals := slices.DeleteFunc(slices.Clone(moves), func(i int) bool { return r.chances[i] < floor })
	if len(rivals) < 2 {
		return false
	}
	slices.SortFunc(rivals, func(a, b int) int { return (r.work[a]-r.work[b])*len(r.moves) + a - b })
	for _, i := range rivals {
		if r.judge.guesses+branching*r.work[i] > r.judge.limit {
			return false
		}
		r.rate(i, depth)
	}
	return true
}
