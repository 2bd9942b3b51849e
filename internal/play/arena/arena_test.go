package arena

import (
	"context"
	"errors"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/bot"
)

func entrant(source SourceFunc) Bot {
	return Bot{"custom", func() (Source, error) { return source, nil }}
}

func duel(t testing.TB, config Config, margin float64) *Duel {
	d, err := RunDuel(t.Context(), config, margin)
	if err != nil {
		t.Fatal(err)
	}
	d.Seconds = 0
	return d
}

func mustRun(t testing.TB, config Config) Counts { return duel(t, config, 0).Counts }

func TestASeedGivesTheMatchesOfTheFirstRelease(t *testing.T) {
	c := mustRun(t, Config{Bots: []Bot{Level("random"), Level("beginner")}, Matches: 100, Seed: 1, RandomItems: true})
	if got := [3]int{c.AWins, c.Sets, c.Moves}; got != [3]int{0, 219, 5868} {
		t.Errorf("wins, sets and moves: %v", got)
	}
}

func TestASequentialTestStopsAtTheSameMatchOnAnyMachine(t *testing.T) {
	config := Config{Bots: []Bot{Level("beginner"), Level("casual")}, Matches: 2000, Paired: true, LuckFree: true}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := duel(t, config, 0.02)
	runtime.GOMAXPROCS(5)
	if shared := duel(t, config, 0.02); !reflect.DeepEqual(alone, shared) || alone.Verdict != BStronger || alone.Matches > 400 {
		t.Errorf("one worker: %+v\nfive: %+v", alone, shared)
	}
	if config.Matches = 4; duel(t, config, 0.02).Verdict != Unclear {
		t.Error("two deals gave a verdict")
	}
}

func TestAPairedDealIsTheSameFromBothSeats(t *testing.T) {
	d := duel(t, Config{Bots: []Bot{Level("beginner"), Level("beginner")}, Matches: 1000, Paired: true, LuckFree: true, RandomItems: true}, 0.02)
	if d.AWins != d.BWins || d.ALuckFree.Share != 0.5 || d.Verdict != Even || d.AShare.Low >= 0.5 {
		t.Errorf("%+v, and without the luck %v", d, d.ALuckFree)
	}
}

func TestCountsDependOnTheSeedAlone(t *testing.T) {
	config := Config{Bots: []Bot{Level("random"), Level("casual")}, Matches: 200, Seed: 5}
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
		c := mustRun(t, Config{Bots: []Bot{greedy, greedy}, Matches: 300, Settings: game.Settings{Draft: style}})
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
			c := mustRun(t, Config{Bots: []Bot{Level(bot.Levels[i+1]), Level(weaker)}, Matches: matches, Settings: game.Settings{Format: format}})
			if Wilson(c.AWins, c.Matches).Low < 0.5 {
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
	c := mustRun(t, Config{Bots: []Bot{counted, counted}, Matches: 200, Settings: game.Settings{Format: game.FormatZ}})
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
	_, err := RunDuel(t.Context(), Config{Bots: []Bot{Level("random"), folder}, Matches: 1}, 0)
	if !errors.Is(err, game.ErrIllegal) || !strings.HasPrefix(err.Error(), "match 1: B: ") {
		t.Errorf("error %v", err)
	}
}

func BenchmarkRandomAgainstRandom(b *testing.B) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	c := mustRun(b, Config{Bots: []Bot{Level("random"), Level("random")}, Matches: b.N})
	b.ReportMetric(float64(c.Moves)/b.Elapsed().Seconds(), "moves/s")
}
