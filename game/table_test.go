package game

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"testing"
)

// chiSquared measures how far counts are from being all alike.
func chiSquared(counts []int) float64 {
	var total, sum float64
	for _, n := range counts {
		total += float64(n)
	}
	expected := total / float64(len(counts))
	for _, n := range counts {
		sum += (float64(n) - expected) * (float64(n) - expected) / expected
	}
	return sum
}

func TestShufflesAreUniformAndIndependent(t *testing.T) {
	// Fair counts of 10 and of 100 cases exceed these once in 100,000 times.
	const limitOf10, limitOf100 = 39.4, 171
	var dealt, scrambled [NumCards][NumCards]int
	var nextDeck, nextSeed [NumCards * NumCards]int
	pair := func(a, b Card) int { return int(a-1)*NumCards + int(b-1) }
	previous := Card(1)
	for seed := range uint64(20_000) {
		table := newTable(t, Settings{}, seed)
		table.state.round, table.state.phase = 1, PhaseDeal
		table.shuffle(allSlots)
		first := table.cards
		table.state.deck++
		table.shuffle(allSlots)
		nextDeck[pair(first[0], table.cards[0])]++
		nextSeed[pair(previous, first[0])]++
		previous = first[0]

		table.cards, table.state.phase = Layout{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, PhaseItem
		table.shuffle(allSlots &^ slotAt(0))
		for slot := range NumCards {
			dealt[slot][first[slot]-1]++
			scrambled[slot][table.cards[slot]-1]++
		}
	}
	check := func(what string, counts []int, limit float64) {
		t.Helper()
		if chiSquared(counts) > limit {
			t.Errorf("%s is not uniform: %v", what, counts)
		}
	}
	for slot := range NumCards {
		check("a dealt slot", dealt[slot][:], limitOf10)
	}
	for slot := 1; slot < NumCards; slot++ {
		check("a scrambled slot", scrambled[slot][1:], limitOf10)
	}
	check("the first cards of two decks", nextDeck[:], limitOf100)
	check("the first cards of two seeds", nextSeed[:], limitOf100)
}

func TestSeedFixesOffersAndDealsHoweverPlayGoes(t *testing.T) {
	type occasion struct{ set, deck int8 }
	forBothFormats(t, 50, func(t *testing.T, m match) {
		seen := map[occasion]any{}
		for _, m := range []match{{m.Clone(), rand.New(rand.NewPCG(m.seed, 2))}, m} {
			m.OnStep = func() {
				var dealt any = m.cards
				switch {
				case m.state.offer[0] != 0:
					dealt = m.state.offer
				case m.state.phase != PhaseBase:
					return
				}
				now := occasion{m.state.round, m.state.deck}
				if before, ok := seen[now]; ok && before != dealt {
					t.Fatalf("%+v had %v, and then %v", now, before, dealt)
				}
				seen[now] = dealt
			}
			m.finish(t)
		}
	})
}

func TestPlayStopsWithTheReason(t *testing.T) {
	errGaveUp := errors.New("gave up")
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, c := range []struct {
		ctx    context.Context
		action Action
		err    error
		want   error
	}{
		{t.Context(), Action{}, errGaveUp, errGaveUp},
		{t.Context(), Action{Kind: Fold}, nil, ErrIllegal},
		{ended, Action{Kind: Ready}, nil, context.Canceled},
	} {
		player := PlayerFunc(func(context.Context, View) (Action, error) { return c.action, c.err })
		winner, err := newTable(t, Settings{}, 1).Play(c.ctx, [2]Player{player, player})
		if winner != Nobody || !errors.Is(err, c.want) {
			t.Errorf("got seat %d and %v, want nobody and %v", winner, err, c.want)
		}
	}
}

func BenchmarkRandomMatch(b *testing.B) {
	rng, moves := rand.New(rand.NewPCG(1, 1)), 0
	random := PlayerFunc(func(_ context.Context, v View) (Action, error) {
		moves++
		return v.Legal[rng.IntN(len(v.Legal))], nil
	})
	b.ReportAllocs()
	for seed := uint64(0); b.Loop(); seed++ {
		if _, err := newTable(b, Settings{}, seed).Play(context.Background(), [2]Player{random, random}); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(moves)/b.Elapsed().Seconds(), "moves/s")
}

func TestAViewWrittenOverAnotherIsLikeANewOne(t *testing.T) {
	var reused View
	forBothFormats(t, 10, func(t *testing.T, m match) {
		for seat := A; !m.over(); seat = seat.Other() {
			m.step(t)
			want := m.Clone().View(seat)
			if m.ViewInto(&reused, seat); !reflect.DeepEqual(reused, want) {
				t.Fatalf("\n got %+v\nwant %+v", reused, want)
			}
		}
	})
}
