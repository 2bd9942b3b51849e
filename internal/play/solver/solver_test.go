package solver

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/logic-highlow/highlow/game"
)

// A bruteForce plays out a one-set match through the real rules, card by card,
// and knows nothing of the solver's reduction. Its values are seat 0's.
type bruteForce map[memoKey]float64

// memoKey leaves out only the order of the discards.
type memoKey struct {
	faceUp, deck, left, pot     int
	base                        game.Card
	score                       [2]int
	turn, setOpener, deckOpener game.Seat
}

func viewOf(state game.State) game.View {
	knowledge := game.NewKnowledge(0)
	return knowledge.View(state)
}

func (b bruteForce) value(state game.State) float64 {
	switch need := state.Need(); need.Kind {
	case game.NeedNothing:
		return float64(1 - state.Winner())
	case game.NeedAction:
		return b.best(state)
	case game.NeedOpen:
		var sum, n float64
		for card := game.Card(1); card <= game.NumCards; card++ {
			cards := game.Layout{card, card, card, card, card, card, card}
			if next := state; next.Answer(game.Answer{Cards: cards}, nil) == nil {
				sum, n = sum+b.value(next), n+1
			}
		}
		return sum / n
	default:
		_ = state.Answer(game.Answer{}, nil)
		return b.value(state)
	}
}

func (b bruteForce) best(state game.State) float64 {
	v := viewOf(state)
	key := memoKey{0, v.DeckNumber, len(v.Deck), v.Pot, v.Base, v.Score, v.Turn, v.SetOpener, v.DeckOpener}
	for _, card := range v.Unknown {
		key.faceUp |= 1 << card
	}
	if _, known := b[key]; !known {
		values := b.moves(state, v.Turn)
		b[key] = math.Abs(float64(v.Turn) - max(values.High, values.Low, values.Fold))
	}
	return b[key]
}

// moves returns the mover's values.
func (b bruteForce) moves(state game.State, mover game.Seat) Values {
	after := func(kind game.ActionKind) float64 {
		next := state
		if next.Apply(mover, game.Action{Kind: kind}, nil) != nil {
			return 0
		}
		return math.Abs(float64(mover) - b.value(next))
	}
	return Values{after(game.High), after(game.Low), after(game.Fold)}
}

func positionOf(v game.View) Position {
	me := v.Turn
	p := Position{
		Standing: Standing{int8(v.DeckNumber), int8(v.Score[me]), int8(v.Score[1-me]), v.SetOpener == me, v.DeckOpener == me},
		Pot:      int8(v.Pot), Left: int8(len(v.Deck)), FaceDown: int8(len(v.Unknown)),
	}
	for _, card := range v.Unknown {
		if card < v.Base {
			p.Below++
		}
	}
	return p
}

func TestAgreesWithBruteForce(t *testing.T) {
	if testing.Short() {
		t.Skip("long sweeps are left out with -short")
	}
	brute, checked := bruteForce{}, map[Position]bool{}
	var acrossDecks, voidShown int
	for seed := range uint64(150) {
		rng := rand.New(rand.NewPCG(seed, 0))
		table, _ := game.NewTable(game.Settings{Sets: 1}, seed)
		for state := table.State(); state.Phase() != game.PhaseOver; state = table.State() {
			seat := game.Seat(0)
			if !table.Awaits(seat) {
				seat = 1
			}
			v := table.View(seat)
			// A whole deck by brute force takes a while, so only a few positions need one.
			if near := v.DeckNumber == 3 && len(v.Deck) <= 4; v.Phase == game.PhasePlay && (near || seed == 0 && v.DeckNumber == 2 && len(v.Deck) == 1) {
				p := positionOf(v)
				got, want := p.Solve(), brute.moves(state, seat)
				if max(math.Abs(got.High-want.High), math.Abs(got.Low-want.Low), math.Abs(got.Fold-want.Fold)) > 1e-12 {
					t.Fatalf("%+v: got %+v, want %+v", p, got, want)
				}
				checked[p] = true
				if !near {
					acrossDecks++
				}
				if p.FaceDown-p.Left < game.VoidSize {
					voidShown++
				}
			}
			if err := table.Apply(seat, chooseFor(v, rng)); err != nil {
				t.Fatal(err)
			}
		}
	}
	if len(checked) < 300 || acrossDecks == 0 || voidShown == 0 {
		t.Errorf("only %d positions, %d before a deal and %d with Void cards face up", len(checked), acrossDecks, voidShown)
	}
}

// chooseFor uses only items that turn Void cards and leave nothing else behind.
func chooseFor(v game.View, rng *rand.Rand) game.Action {
	for {
		a := v.Legal[rng.IntN(len(v.Legal))]
		if a.Kind == game.High || a.Kind == game.Low {
			return v.Odds.Likelier()
		}
		if a.Kind != game.Use || v.DeckNumber == 3 && (a.Item == game.Leak || a.Item == game.Swap) {
			return a
		}
	}
}

func TestTheOpenerIsSlightlyBehind(t *testing.T) {
	if got := OpenerWins(false); math.Abs(got-0.494906) > 5e-7 {
		t.Errorf("the opener wins %v", got)
	}
}

func BenchmarkTable(b *testing.B) {
	for b.Loop() {
		newTable(game.VoidSize, nil)
	}
}
