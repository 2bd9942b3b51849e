package coach

import (
	"math"
	"slices"
	"testing"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/recorded"
)

// holds says what each reason takes for granted.
var holds = map[Reason]func(*game.View, *Advice) bool{
	Likelier:   func(_ *game.View, a *Advice) bool { return a.Right > a.OtherRight },
	NextBase:   func(v *game.View, _ *Advice) bool { return len(v.Deck) > 1 },
	OpenNext:   func(v *game.View, _ *Advice) bool { return len(v.Deck) == 1 && (v.Race != nil || v.DeckNumber < 3) },
	NeedPoints: func(v *game.View, _ *Advice) bool { return v.Score[v.Seat] < v.Score[v.Seat.Other()] },
	NoStake:    func(v *game.View, _ *Advice) bool { return v.Race == nil && v.Pot == 0 },
	Lift:       func(_ *game.View, a *Advice) bool { return a.OtherRight > a.Right },
	Saved: func(v *game.View, a *Advice) bool {
		return slices.Contains(v.Items[v.Seat], a.Over) && a.Over != a.Best.Item
	},
	Spoil: func(v *game.View, _ *Advice) bool {
		return slices.ContainsFunc(slices.Concat(v.Deck, v.Void[:]), func(s game.Slot) bool { return s.Spied })
	},
}

func TestAReasonIsTrueOfItsPosition(t *testing.T) {
	given := map[Reason]int{}
	for seed := range uint64(24) {
		steps := deal(t, game.Settings{Format: game.Format(seed % 3 / 2), Draft: draft.Style(seed % 2)}, seed, bots(t, seed, "beginner"))
		for i, step := range steps {
			if step.Views[0].Phase != game.PhasePlay {
				continue
			}
			c, err := Consider(recorded.Recap(steps[:i+1], step.Views[0].Turn))
			check(t, err)
			for _, other := range slices.DeleteFunc(slices.Clone(c.View.Legal), func(a game.Action) bool { return a == c.Best() }) {
				a := c.Advise(other)
				for _, reason := range a.Reasons {
					if given[reason]++; holds[reason] != nil && !holds[reason](c.View, &a) {
						t.Errorf("seed %d, step %d: %+v", seed, i, a)
					}
				}
				onTable := math.Abs(a.Right-c.View.Odds.High) < 0.01 || math.Abs(a.Right-c.View.Odds.Low) < 0.01
				if alike := a.Reasons[0] == AsGood || a.Reasons[0] == AnyMove; alike != (c.Judge(other).Cost < leastPart) || !alike && !onTable && !slices.Contains(a.Reasons, Tell) {
					t.Errorf("seed %d, step %d: %+v argues a tie, or from odds that it does not explain", seed, i, a)
				}
			}
		}
	}
	for reason := range holds {
		if given[reason] == 0 {
			t.Errorf("%s never came up", reason)
		}
	}
}

func TestWhatIsShownIsCutOnlyAsFarAsItMustBe(t *testing.T) {
	for cost, want := range map[float64]Shown{0.3: {-300, -200, false}, 0.9: {-900, 400, false}, 1.095: {-1000, 500, true}} {
		if got := balanceOf([]Move{{MatchCost: cost}}, 0, 1).Shown; got != want {
			t.Errorf("a loser who gave away %v is shown %+v", cost, got)
		}
	}
	if got := balanceOf([]Move{{MatchCost: 1.095}}, 1, 0).Shown; got != (Shown{-500, 1000, true}) {
		t.Errorf("a winner is shown %+v", got)
	}
}
