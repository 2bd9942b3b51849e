package expert

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/racegraph"
)

// A bruteForce solves the rest of a Z match without items by the real rules
// alone, with every card that could be turned. Values are seat 0's.
type bruteForce map[bruteKey]float64

// A bruteKey keeps only the order of the cards, and of the latest right calls.
type bruteKey struct {
	race         game.Race
	phase        game.Phase
	turn, opener game.Seat
	deck         int
	left, below  int
}

func viewOf(state game.State, seat game.Seat) game.View {
	knowledge := game.NewKnowledge(seat)
	return knowledge.View(state)
}

func isUse(a game.Action) bool { return a.Kind == game.Use }

func (b bruteForce) value(state game.State) float64 {
	need := state.Need()
	switch need.Kind {
	case game.NeedNothing:
		return float64(1 - state.Winner())
	case game.NeedAudit, game.NeedShuffle:
		_ = state.Answer(game.Answer{}, nil)
		return b.value(state)
	case game.NeedOpen:
		var sum, ways float64
		for card := game.Card(1); card <= game.NumCards; card++ {
			turned, cards := state, game.Layout{}
			for slot := range need.Slots.All() {
				cards[slot] = card
			}
			if turned.Answer(game.Answer{Cards: cards}, nil) == nil {
				sum, ways = sum+b.value(turned), ways+1
			}
		}
		return sum / ways
	default:
		return b.choose(state, need.Seat)
	}
}

func (b bruteForce) choose(state game.State, seat game.Seat) float64 {
	v := viewOf(state, seat)
	key := bruteKey{race: *v.Race, phase: v.Phase, turn: v.Turn, opener: v.DeckOpener, deck: v.DeckNumber, left: len(v.Deck)}
	key.below, _ = slices.BinarySearch(v.Unknown, v.Base)
	first, second := &key.race.Players[0].Latest, &key.race.Players[1].Latest
	*first, *second = min(max(*first-*second, 0), 1), min(max(*second-*first, 0), 1)
	if _, known := b[key]; !known {
		var best float64
		for _, action := range slices.DeleteFunc(v.Legal, isUse) {
			best = max(best, b.rate(state, seat, action))
		}
		b[key] = math.Abs(float64(seat) - best)
	}
	return b[key]
}

// rate returns seat's own chance.
func (b bruteForce) rate(state game.State, seat game.Seat, action game.Action) float64 {
	_ = state.Apply(seat, action, nil)
	return math.Abs(float64(seat) - b.value(state))
}

// eachLateView visits the questions of matches that calls at random, and mostly
// wrong, have dragged into their last decks. No item has been used.
func eachLateView(matches uint64, visit func(v game.View)) {
	for seed := range matches {
		rng := rand.New(rand.NewPCG(seed, 0))
		table, _ := game.NewTable(game.Settings{Format: game.FormatZ}, seed)
		for table.Awaits(0) || table.Awaits(1) {
			v := table.View(0)
			if !table.Awaits(0) {
				v = table.View(1)
			}
			v.Items, v.Legal = [2][]game.Item{}, slices.DeleteFunc(v.Legal, isUse)
			action := v.Legal[rng.IntN(len(v.Legal))]
			if v.Phase == game.PhasePlay {
				if action == v.Odds.Likelier() && rng.Uint64N(4) < seed%4 {
					action.Kind = game.High + game.Low - action.Kind
				}
				visit(v)
			}
			_ = table.Apply(v.Seat, action)
		}
	}
}

func TestRaceValuesAgreeWithBruteForce(t *testing.T) {
	if testing.Short() {
		t.Skip("long sweeps are left out with -short")
	}
	b := bruteForce{}
	var checked, acrossDecks, pushes int
	eachLateView(200, func(v game.View) {
		switch {
		case v.DeckNumber == game.DecksPerRace && len(v.Deck) <= 4:
		case v.DeckNumber == game.DecksPerRace-1 && len(v.Deck) == 1 && acrossDecks < 4:
			acrossDecks++ // through the table
		default:
			return
		}
		if checked++; !Exact(v) {
			t.Fatal("a late view without items is not called exact")
		}
		for i, got := range Rate(v) {
			if want := b.rate(v.State(), v.Seat, v.Legal[i]); math.Abs(got-want) > 1e-9 {
				t.Fatalf("%v is rated %v, and wins %v: %+v", v.Legal[i], got, want, v.Race)
			}
		}
		if Best(v).Kind == game.Push {
			pushes++
		}
	})
	if checked < 100 || acrossDecks < 4 || pushes == 0 {
		t.Errorf("%d views, %d across decks, %d pushes", checked, acrossDecks, pushes)
	}
}

func TestTheGraphHoldsEveryStanding(t *testing.T) {
	eachLateView(200, func(v game.View) {
		got, want := nodeOf(&v).Runners[us], v.Race.Players[v.Seat]
		if int(got.Stage) != want.Stage || int(got.Correct) != want.Correct || int(got.Wrong) != want.Wrong {
			t.Fatalf("%+v is missing", v.Race)
		}
	})
}

func TestFirstRefusalIsFairWithoutItems(t *testing.T) {
	chance := zValues().chance(0, racegraph.Start, true)
	if t.Logf("its holder wins %.4f, over %d standings", chance, len(racegraph.Nodes())); math.Abs(chance-0.5) > 0.03 {
		t.Error("that is unfair")
	}
}

func TestItUsesWhatEachSideHasSeenInZ(t *testing.T) {
	used, seen, spied := map[game.Item]bool{}, 0, 0
	eachView(t, game.FormatZ, 40, func(v game.View) {
		if ratings := Rate(v); slices.ContainsFunc(ratings, func(r float64) bool { return !(r >= 0 && r <= 1+rounding) }) {
			t.Fatalf("ratings %v for %v", ratings, v.Legal)
		}
		best := Best(v)
		if best.Kind == game.Use {
			used[best.Item] = true
		}
		if v.Phase != game.PhasePlay {
			return
		}
		me, opponent := v.Race.Players[v.Seat], v.Race.Players[v.Seat.Other()]
		if v.Deck[0].Card != 0 && me.Correct+1 == me.ClearAt && me.Stage == game.WinningStage-1 {
			if seen++; best != v.Odds.Likelier() && best.Kind != game.Use {
				t.Errorf("it could win for certain, but chose %v", best)
			}
		}
		if v.Deck[0].Spied && opponent.Correct+1 == opponent.ClearAt && opponent.Stage == game.WinningStage-1 {
			if spied++; best.Kind == game.Push {
				t.Error("it pushed the winning question to an opponent who had seen the card")
			}
		}
	})
	if len(used) != 8 || seen == 0 || spied == 0 {
		t.Errorf("items used: %v; %d cards seen, %d spied", used, seen, spied)
	}
}

func BenchmarkSolveRace(b *testing.B) {
	for b.Loop() {
		solveZ()
	}
}
