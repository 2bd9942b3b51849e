package expert

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
)

// eachView plays seeded matches between experts, and visits every choice.
func eachView(t testing.TB, format game.Format, matches uint64, visit func(v game.View)) {
	for seed := range matches {
		table, _ := game.NewTable(game.Settings{Format: format, Draft: draft.Style(seed % 2)}, seed)
		for state := table.State(); state.Phase() != game.PhaseOver; state = table.State() {
			seat := game.Seat(0)
			if !table.Awaits(seat) {
				seat = 1
			}
			v := table.View(seat)
			visit(v)
			if err := table.Apply(seat, Best(v)); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
	}
}

func TestRatingsAreChancesAndExactOnesAreTheSolvers(t *testing.T) {
	exact, used := 0, map[game.Item]bool{}
	eachView(t, game.FormatSets, 40, func(v game.View) {
		ratings := Rate(v)
		if slices.ContainsFunc(ratings, func(r float64) bool { return !(r >= 0 && r <= 1+rounding) }) {
			t.Fatalf("ratings %v for %v", ratings, v.Legal)
		}
		if best := Best(v); best.Kind == game.Use {
			used[best.Item] = true
		}
		// Experts seldom spend all their items, so these are taken away.
		v.Items, v.Legal = [2][]game.Item{}, slices.DeleteFunc(slices.Clone(v.Legal), func(a game.Action) bool { return a.Kind == game.Use })
		if Exact(v) {
			exact++
			ratings = Rate(v)
			want := spotOf(&v).Solve()
			for i, value := range []float64{want.High, want.Low, want.Fold}[:len(ratings)] {
				if math.Abs(ratings[i]-value) > 1e-12 {
					t.Fatalf("%v is rated %v, and solved as %v", v.Legal[i], ratings[i], value)
				}
			}
		}
	})
	if exact == 0 || len(used) != len(game.Items()) {
		t.Errorf("%d exact views; items used: %v", exact, used)
	}
}

// The search has its own small model of a turn. On a set's last call nothing is
// estimated, so there it must agree with the real rules, item by item.
func TestLastCallsAgreeWithTheRules(t *testing.T) {
	effects := map[game.EffectKind]bool{}
	rng := rand.New(rand.NewPCG(1, 0))
	for seed := range uint64(4000) {
		table, _ := game.NewTable(game.Settings{Sets: 1, Draft: draft.Alternating}, seed)
		for state := table.State(); state.Phase() != game.PhaseOver; state = table.State() {
			seat := game.Seat(0)
			if !table.Awaits(seat) {
				seat = 1
			}
			v := table.View(seat)
			action := v.Legal[rng.IntN(len(v.Legal))]
			if v.Phase == game.PhasePlay && (v.DeckNumber < 3 || len(v.Deck) > 2) {
				action = v.Default()
			} else if v.Phase == game.PhasePlay && len(v.Deck) == 1 {
				for i, got := range Rate(v)[:2] {
					if want := playOut(v, v.Legal[i]); math.Abs(got-want) > 1e-12 {
						t.Fatalf("seed %d: %v is rated %v, and wins %v", seed, v.Legal[i], got, want)
					}
				}
				for _, e := range v.Effects {
					effects[e.Kind] = true
				}
			}
			_ = table.Apply(seat, action)
		}
	}
	if len(effects) != 4 {
		t.Errorf("effects met: %v", effects)
	}
}

func playOut(v game.View, call game.Action) (won float64) {
	cards := v.Unknown
	if next := v.Deck[0].Card; next != 0 {
		cards = []game.Card{next}
	}
	for _, card := range cards {
		state := v.State()
		_ = state.Apply(v.Seat, call, nil)
		_ = state.Answer(game.Answer{Cards: game.Layout{game.DeckSize - 1: card}}, nil)
		_ = state.Answer(game.Answer{}, nil)
		if state.Winner() == v.Seat {
			won++
		}
	}
	return won / float64(len(cards))
}

func TestItCallsWhatItHasSeen(t *testing.T) {
	seen := 0
	eachView(t, game.FormatSets, 20, func(v game.View) {
		// Before the last deck a point may be worth less than opening the next.
		if v.Phase != game.PhasePlay || v.DeckNumber < 3 || v.Deck[0].Card == 0 {
			return
		}
		seen++
		if best := Best(v); (best.Kind == game.High || best.Kind == game.Low) && best != v.Odds.Likelier() && len(v.Effects) == 0 {
			t.Errorf("it calls %v on %d with %d next", best, v.Base, v.Deck[0].Card)
		}
	})
	if seen == 0 {
		t.Error("it never knew the next card")
	}
}

func TestItDraftsTheDearerItem(t *testing.T) {
	offer := []game.Item{game.Firewall, game.Scramble, game.Overclock, game.Tarpit, game.Leak, game.LockIn}
	v := game.View{Phase: game.PhasePick, Offer: offer}
	for _, item := range offer {
		v.Legal = append(v.Legal, game.Action{Kind: game.Pick, Item: item})
	}
	if best := Best(v); best.Item != game.Overclock {
		t.Errorf("it picks %v", best.Item)
	}
}

func BenchmarkBest(b *testing.B)    { benchmarkBest(b, game.FormatSets) }
func BenchmarkBestInZ(b *testing.B) { benchmarkBest(b, game.FormatZ) }

func benchmarkBest(b *testing.B, format game.Format) {
	var views []game.View
	eachView(b, format, 50, func(v game.View) { views = append(views, v) })
	var slowest time.Duration
	for i := 0; b.Loop(); i++ {
		began := time.Now()
		Best(views[i%len(views)])
		slowest = max(slowest, time.Since(began))
	}
	b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
}
