package market

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/logic-highlow/highlow/game"
)

var offer = []game.Item{1, 2, 3, 4, 5, 6}

// anyMarket has items whose worths add up, some of them equal, and some noise.
func anyMarket(rng *rand.Rand) *Market {
	var worth [7]float64
	for i := range worth {
		worth[i] = float64(rng.IntN(5)) / 100
	}
	noise := float64(rng.IntN(3)) / 100
	return Of(offer, func(mine, theirs []game.Item) float64 {
		chance := 0.5 + noise*rng.Float64()
		for i := range mine {
			chance += worth[mine[i]] - worth[theirs[i]]
		}
		return chance
	})
}

func TestNoRankingBeatsTheBalance(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for round := range 100 {
		m := anyMarket(rng)
		b := m.Balance()
		for side, want := range []float64{b.Chance, 1 - b.Chance} {
			if best := slices.Max(b.ratings[side][:]); math.Abs(best-want) > 1e-5 {
				t.Fatalf("round %d: side %d gets %v at best, and %v by its mix", round, side, best, want)
			}
		}
		var played float64
		EachRanking(func(_ int, mine Ranking) {
			EachRanking(func(_ int, theirs Ranking) {
				if share := b.Share(0, mine) * b.Share(1, theirs); share > 0 {
					played += share * m.AfterRankings(mine, theirs)
				}
			})
		})
		if math.Abs(played-b.Chance) > 1e-9 {
			t.Fatalf("round %d: the mixes give %v by the draft's own rules, not %v", round, played, b.Chance)
		}
	}
}

func TestTheFirstPickTakesTheOneItemThatMatters(t *testing.T) {
	m := Of(offer, func(mine, _ []game.Item) float64 {
		if slices.Contains(mine, 4) {
			return 0.75
		}
		return 0.25
	})
	if picked, ranked := m.FirstPick(false), m.Balance().Chance; picked != 0.75 || math.Abs(ranked-0.5) > 1e-6 {
		t.Errorf("the first pick wins %v, and a ranking %v", picked, ranked)
	}
}
