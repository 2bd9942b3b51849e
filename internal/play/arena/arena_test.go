package arena

import (
	"context"
	"errors"
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/bot"
)

func entrant(source SourceFunc) Entrant { return func() (Source, error) { return source, nil } }

func level(name string) Entrant {
	return entrant(func(seed uint64) (game.Player, error) { return bot.New(name, seed) })
}

func mustRun(t testing.TB, config Config) Counts {
	counts, err := Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	counts.Seconds = 0
	return counts
}

func TestCountsDependOnTheSeedAlone(t *testing.T) {
	config := Config{A: level("random"), B: level("casual"), Matches: 200, Seed: 5}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := mustRun(t, config)
	runtime.GOMAXPROCS(5)
	if shared := mustRun(t, config); !reflect.DeepEqual(alone, shared) {
		t.Errorf("one worker: %+v\nfive: %+v", alone, shared)
	}
	if config.Seed++; reflect.DeepEqual(alone, mustRun(t, config)) {
		t.Error("another seed gave the same counts")
	}
}

func TestCountsAddUp(t *testing.T) {
	for _, style := range []draft.Style{draft.Ranked, draft.Alternating} {
		asked := 0
		// It calls until it busts, so some decks are swept.
		greedy := entrant(func(uint64) (game.Player, error) {
			return game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) {
				if v.Phase != game.PhaseReady {
					asked++
				}
				if v.Phase == game.PhasePlay {
					return v.Odds.Likelier(), nil
				}
				return v.Default(), nil
			}), nil
		})
		previous := runtime.GOMAXPROCS(1)
		c := mustRun(t, Config{A: greedy, B: greedy, Matches: 300, Settings: game.Settings{Draft: style}})
		runtime.GOMAXPROCS(previous)

		var sum ItemCounts
		for _, item := range c.Items {
			sum.Offered, sum.Wins, sum.Used = sum.Offered+item.Offered, sum.Wins+item.Wins, sum.Used+item.Used
			sum.FirstPicks, sum.FirstChoices = sum.FirstPicks+item.FirstPicks, sum.FirstChoices+item.FirstChoices
		}
		firsts := c.Sets * (2 - int(style))
		want := ItemCounts{Offered: 6 * c.Sets, Wins: 3 * c.Sets, FirstPicks: firsts, FirstChoices: 6 * firsts}
		sweeps := float64(c.Sweeps) / float64(c.Decks) // six likelier calls in a row come off about once in four
		if sum != want || c.AWins+c.BWins != 300 || c.Moves != asked || sweeps < 0.2 || sweeps > 0.3 {
			t.Errorf("%v: %+v\nitems %+v, want %+v; %d choices", style, c, sum, want, asked)
		}
	}
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	for i, weaker := range bot.Levels[:len(bot.Levels)-1] {
		for _, format := range []game.Format{game.FormatSets, game.FormatZ} {
			matches := map[game.Format]int{game.FormatSets: 250, game.FormatZ: 100}[format]
			if weaker == "expert" && testing.Short() {
				continue
			} else if weaker == "expert" {
				matches *= 3 // as the step is small
			}
			c := mustRun(t, Config{A: level(bot.Levels[i+1]), B: level(weaker), Matches: matches, Settings: game.Settings{Format: format}})
			if low, _ := interval(c.AWins, c.Matches); low < 0.5 {
				t.Errorf("%v: %s beat %s in only %d of %d", format, bot.Levels[i+1], weaker, c.AWins, c.Matches)
			}
		}
	}
}

func TestZCountsAddUp(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	asked := map[game.ActionKind]int{}
	counted := entrant(func(seed uint64) (game.Player, error) {
		random, err := bot.New("random", seed)
		return game.PlayerFunc(func(ctx context.Context, v game.View) (game.Action, error) {
			action, err := random.Choose(ctx, v)
			asked[action.Kind]++
			return action, err
		}), err
	})
	c := mustRun(t, Config{A: counted, B: counted, Matches: 200, Settings: game.Settings{Format: game.FormatZ}})
	var offered, wins int
	for _, item := range c.Items {
		offered, wins = offered+item.Offered, wins+item.Wins
	}
	drafts := asked[game.Rank] / 2
	if c.Sets != 200 || c.Pushes != asked[game.Push] || c.Questions != asked[game.High]+asked[game.Low]+c.Throughs ||
		offered != 6*drafts || wins != 3*drafts || c.Ranked == 0 || c.Throughs == 0 || c.OpenerWins < 70 || c.OpenerWins > 130 {
		t.Errorf("%+v\nafter %v", c, asked)
	}
}

func TestIllegalPlayerIsNamed(t *testing.T) {
	folder := entrant(func(uint64) (game.Player, error) {
		return game.PlayerFunc(func(context.Context, game.View) (game.Action, error) { return game.Action{Kind: game.Fold}, nil }), nil
	})
	_, err := Run(t.Context(), Config{A: level("random"), B: folder, Matches: 1})
	if !errors.Is(err, game.ErrIllegal) || !strings.HasPrefix(err.Error(), "match 1: B: ") {
		t.Errorf("error %v", err)
	}
}

func TestInterval(t *testing.T) {
	if low, high := interval(50, 100); math.Abs(low-0.4038) > 1e-4 || math.Abs(high-0.5962) > 1e-4 {
		t.Errorf("%v to %v", low, high)
	}
}

func BenchmarkRandomAgainstRandom(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	c := mustRun(b, Config{A: level("random"), B: level("random"), Matches: b.N})
	b.ReportMetric(float64(c.Moves)/b.Elapsed().Seconds(), "moves/s")
}
