package coach

import (
	"flag"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/arena"
)

var (
	judged      = flag.Int("judged", 80, "matches of each pairing that the coach judges")
	played      = flag.Int("played", 0, "matches that give each pairing's true share of wins, if not as few as will do")
	firstSeed   = flag.Uint64("from", 1, "the first seed")
	zMatches    = flag.Bool("z", false, "play Z matches")
	alternating = flag.Bool("alternating", false, "with alternating drafts")
)

func settings(t *testing.T) (s game.Settings) {
	if testing.Short() {
		t.Skip("long sweeps are left out with -short")
	}
	if *zMatches {
		s.Format = game.FormatZ
	}
	if *alternating {
		s.Draft = draft.Alternating
	}
	return s
}

// A sample gives a mean, with half of its 95% confidence interval.
type sample struct{ n, sum, squares float64 }

func (s *sample) add(x float64) { s.n, s.sum, s.squares = s.n+1, s.sum+x, s.squares+x*x }
func (s sample) mean() float64  { return s.sum / s.n }
func (s sample) margin() float64 {
	return 1.96 * math.Sqrt(max(s.squares/s.n-s.mean()*s.mean(), 0)/s.n)
}
func (s sample) String() string { return fmt.Sprintf("%.1f ± %.1f", s.mean(), s.margin()) }

func shareOfWins(t *testing.T, levels []string, s game.Settings, matches int) sample {
	counts, err := arena.RunDuel(t.Context(), arena.Config{Bots: []arena.Bot{arena.Level(levels[0]), arena.Level(levels[1])}, Matches: matches, Seed: *firstSeed, Settings: s}, 0)
	check(t, err)
	return sample{float64(matches), 100 * float64(counts.AWins), 100 * 100 * float64(counts.AWins)}
}

// Each bound is two points and the noise of the sample, so more matches make it stricter.
func TestSkillIsWhatWinsMatches(t *testing.T) {
	s := settings(t)
	for pairing, enough := range map[string]int{"master-expert": 200, "expert-casual": 1500, "casual-beginner": 10_000} {
		t.Run(pairing, func(t *testing.T) {
			t.Parallel()
			levels := strings.Split(pairing, "-")
			var claimed, luck sample
			var accuracies [2]sample
			for seed := *firstSeed; seed < *firstSeed+uint64(*judged); seed++ {
				_, a := play(t, s, seed, bots(t, seed, levels...))
				checkSum(t, a.Balance)
				claimed.add(50 + float64(a.Balance.Costs[1]-a.Balance.Costs[0])/10)
				luck.add(float64(a.Balance.Luck) / 10)
				for seat, score := range a.Scores {
					accuracies[seat].add(float64(score.Accuracy))
				}
			}
			won := shareOfWins(t, levels, s, max(*played, enough))
			t.Logf("won %v; 50 + skill %v; luck %v; accuracies %v and %v", won, claimed, luck, accuracies[0], accuracies[1])
			if math.Abs(claimed.mean()-won.mean()) > 2+math.Hypot(claimed.margin(), won.margin()) || math.Abs(luck.mean()) > 2+luck.margin() {
				t.Error("the coach is not honest")
			}
			if accuracies[0].mean() < accuracies[1].mean()+1 {
				t.Error("the stronger bot is not the more accurate")
			}
		})
	}
}

func TestChancesComeTrue(t *testing.T) {
	s := settings(t)
	// The positions of one match are won or lost together, so each match is one sample.
	var surplus, count [10]sample
	for seed := *firstSeed; seed < *firstSeed+uint64(*judged); seed++ {
		steps, a := play(t, s, seed, bots(t, seed, "master"))
		var won, positions [10]float64
		for i, c := range a.Chances {
			favourite := game.Seat(0)
			if c.Match < 0.5 {
				favourite = 1
			}
			if tenth := int(math.Round(10 * c.For(favourite))); steps[i].Views[0].Phase == game.PhasePlay && tenth < 10 {
				positions[tenth]++
				won[tenth] += 100 * (forSeat0(certainty(steps[len(steps)-1].Views[0].Winner), favourite) - c.For(favourite))
			}
		}
		for tenth := range won {
			surplus[tenth].add(won[tenth])
			count[tenth].add(positions[tenth])
		}
	}
	for tenth := 6; tenth < 10; tenth++ {
		off, margin := surplus[tenth].mean()/count[tenth].mean(), surplus[tenth].margin()/count[tenth].mean()
		t.Logf("of %.0f positions called about %d0%%, %+.1f ± %.1f points more are won", count[tenth].sum, tenth, off, margin)
		// A few matches may hold no upset, and then their own spread is too small to go by.
		called := float64(tenth) / 10
		if chance := 196 * math.Sqrt(called*(1-called)*count[tenth].squares) / count[tenth].sum; !(math.Abs(off) <= 2+chance) {
			t.Error("they are not calibrated")
		}
	}
}
