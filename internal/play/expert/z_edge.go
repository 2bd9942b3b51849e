package expert

import (
	"math"
	"math/bits"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/racegraph"
)

// All that the expert estimates in a Z match is in this file.

// zPrices are in the points of [slope]. They are set by hand, by how much
// surer each item makes a call. "highlow arena --format z --random-items" tests them.
var zPrices = priceList{
	game.XRay:     {1.0, 0},
	game.VoidScan: {0.5, 1},
	game.Trace:    {0.8, 3},
	game.Leak:     {0.35, 0},
	game.Swap:     {0.55, 0},
	game.Spoof:    {0.8, 0},
	game.Scramble: {0.25, 0},
	game.Backdoor: {0.9, 2},
}

const (
	// questionsPerRightCall is how long the leader takes over each that they need.
	questionsPerRightCall = 2.5
	// Each card that the opponent has seen spares them this share of their misses.
	certaintyPerCard = 0.05
)

// zOdds returns the factor by which the hands change our odds, when they last
// for that many questions from n on.
func zOdds(mine, theirs []game.Item, questions int, n *racegraph.Node) float64 {
	toCome := questionsPerRightCall * float64(n.ToGo)
	return math.Exp(zPrices.lead(mine, theirs, min(float64(questions), toCome)) * slope(toCome))
}

// certainty returns how near their looks bring the opponent to knowing the card
// that is next when that many are left.
func (in insight) certainty(left int8) float64 {
	if in.deck>>left&1 != 0 {
		return 1
	}
	return certaintyPerCard * float64(int(in.void)+bits.OnesCount8(in.deck&(1<<left-1)))
}
