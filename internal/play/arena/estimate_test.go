package arena

import (
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/bot"
)

var duels = flag.Int("duels", 0, "whole sequential tests to play between equal bots")

func TestInterval(t *testing.T) {
	if e := Wilson(50, 100); math.Abs(e.Low-0.4038) > 1e-4 || math.Abs(e.High-0.5962) > 1e-4 {
		t.Error(e)
	}
}

// erratic is the casual bot, but for one choice in so many. Two with different salts are
// equally strong, and yet play a paired deal differently.
func erratic(oneIn int, salt uint64) Bot {
	return entrant(func(seed uint64) (game.Player, error) {
		casual, err := bot.New("casual", 0)
		rng := rand.New(rand.NewPCG(seed, salt))
		return game.PlayerFunc(func(ctx context.Context, v game.View) (game.Action, error) {
			if rng.IntN(oneIn) == 0 {
				return v.Legal[rng.IntN(len(v.Legal))], nil
			}
			return casual.Choose(ctx, v)
		}), err
	})
}

// equalBots differ in every deal, in many, and in few.
func equalBots() map[string]Config {
	return map[string]Config{
		"unpaired":          {Bots: []Bot{Level("casual"), Level("casual")}, LuckFree: true},
		"paired":            {Bots: []Bot{erratic(20, 1), erratic(20, 2)}, LuckFree: true, Paired: true},
		"paired, near twin": {Bots: []Bot{erratic(500, 1), erratic(500, 2)}, LuckFree: true, Paired: true},
	}
}

// dealsOf returns A's share and luck in each deal, and the same from B's side, so that the mean is exactly even.
func dealsOf(t *testing.T, config Config) (deals [][2]float64) {
	config.Matches = 600
	d := Duel{Counts: newCounts(), Paired: config.Paired}
	if err := config.play(t.Context(), nil, func(m *match) bool {
		if d.add(m) {
			deals, d.deals = append(deals, [2]float64{d.deals.won, d.deals.luck}, [2]float64{1 - d.deals.won, -d.deals.luck}), sample{}
		}
		return false
	}); err != nil {
		t.Fatal(err)
	}
	return deals
}

// These draw their deals from those of real matches, which is a thousand times quicker than playing them.
func TestTheFiguresAreWrongNoMoreOftenThanTheyClaim(t *testing.T) {
	if testing.Short() {
		t.Skip("long sweeps are left out with -short")
	}
	const runs, margin = 4000, 0.02
	for name, config := range equalBots() {
		deals, rng := dealsOf(t, config), rand.New(rand.NewPCG(1, 1))
		draw := func(s *sample, lead float64) {
			deal := deals[rng.IntN(len(deals))]
			s.add(deal[0]+lead, deal[1])
		}
		verdict := func(lead float64) (v Verdict) {
			for s := new(sample); v == "" || v == Unclear; v = s.luckFree().verdict(margin) {
				draw(s, lead)
			}
			return v
		}
		wrong := map[string]int{}
		count := func(what string, is bool) {
			if wrong[what] += 0; is {
				wrong[what]++
			}
		}
		for run := range runs {
			count("equal bots called different", verdict(0) != Even)
			count("a lead of the margin missed", verdict(margin) != AStronger)
			var s sample
			for range []int{5, 20, 100, 500}[run%4] {
				draw(&s, 0)
			}
			count("outside the luck-free interval", s.luckFree().estimate().Low > 0.5 || s.luckFree().estimate().High < 0.5)
			count("outside that of paired wins", config.Paired && (s.less(0).estimate().Low > 0.5 || s.less(0).estimate().High < 0.5))
		}
		t.Logf("%s, of %d: %v", name, runs, wrong)
		for what, times := range wrong {
			if Wilson(times, runs).Low > errorRate {
				t.Errorf("%s: %s in %d of %d", name, what, times, runs)
			}
		}
	}
}

func TestEqualBotsInWholeDuels(t *testing.T) {
	if *duels == 0 {
		t.Skip("it takes minutes; give -duels 1000")
	}
	for name, config := range equalBots() {
		different, matches := 0, 0
		for seed := range uint64(*duels) {
			config.Seed, config.Matches = seed, math.MaxInt32-1
			d := duel(t, config, 0.02)
			if matches += d.Matches; d.Verdict != Even {
				different++
			}
		}
		share := Wilson(different, *duels)
		if t.Logf("%s: called different in %v, after %d matches on average", name, share, matches / *duels); share.Low > errorRate {
			t.Fail()
		}
	}
}

func TestLuckAveragesZeroAndIsMostOfTheNoise(t *testing.T) {
	for _, settings := range []game.Settings{{}, {Draft: 1, Sets: 3}, {Format: game.FormatZ}} {
		for _, pair := range [][]Bot{{Level("casual"), Level("casual")}, {Level("random"), Level("casual")}} {
			d := duel(t, Config{Bots: pair, Matches: 200, Settings: settings, LuckFree: true}, 0)
			name, s := fmt.Sprint(pair[0].Name, settings), d.deals
			if errors := s.luck / math.Sqrt(s.luckLuck); math.Abs(errors) > 3 {
				t.Errorf("%s: the mean luck is %.1f standard errors", name, errors)
			}
			if gain := s.less(0).variance / s.luckFree().variance; gain < 0.95 || pair[0].Name == "casual" && gain < 3 {
				t.Errorf("%s: a match counts for %.1f", name, gain)
			}
		}
	}
}

func TestABotThatKnowsTheDealsIsUncanny(t *testing.T) {
	config := Config{Matches: 100, Seed: 7, LuckFree: true}
	dealOf := map[uint64]uint64{}
	for n := range uint64(config.Matches) {
		draws := rand.New(rand.NewPCG(config.Seed, n))
		deal := draws.Uint64()
		dealOf[draws.Uint64()] = deal
	}
	// It plays on a copy of the table, where it sees the cards and foresees its opponent.
	seer := entrant(func(seed uint64) (game.Player, error) {
		table, err := game.NewTable(config.Settings, dealOf[seed])
		return game.PlayerFunc(func(ctx context.Context, v game.View) (game.Action, error) {
			casual, _ := bot.New("casual", 0)
			for other := v.Seat.Other(); table.Awaits(other); {
				action, _ := casual.Choose(ctx, table.View(other))
				_ = table.Apply(other, action)
			}
			action := v.Legal[0]
			if v.Phase == game.PhasePlay && float64(table.Cards()[game.DeckSize-len(v.Deck)]) < v.Pivot {
				action = game.Action{Kind: game.Low}
			}
			return action, table.Apply(v.Seat, action)
		}), err
	})
	config.Bots = []Bot{seer, Level("casual")}
	if d := duel(t, config, 0); len(d.Uncanny) != 1 || d.Uncanny[0] != seer.Name {
		t.Errorf("it won %d, and the uncanny are %v", d.AWins, d.Uncanny)
	}
	config.Bots[0] = Level("casual")
	if d := duel(t, config, 0); len(d.Uncanny) > 0 {
		t.Errorf("%v is honest", d.Uncanny)
	}
}
