package model

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
)

// quirk is a reader that tells any two outlooks apart, whatever the Void's order.
func quirk(theirs *Outlook, a game.Action) float64 {
	n := uint(theirs.in(theirs.Seen[theirs.Seat]&voidSlots))*31 + uint(a.Kind)
	for _, card := range theirs.Cards[:game.DeckSize] {
		n = n*11 + uint(card)
	}
	return float64(1+n%7) / 7
}

// eachChoice plays random matches under the real rules. It stops at each choice in a
// deck, with the mover's view and a follower that has observed it.
func eachChoice(t *testing.T, matches int, do func(v *game.View, f *Follower, table *game.Table)) {
	for seed := range uint64(matches) {
		settings := game.Settings{Format: game.Format(seed % 2), Draft: draft.Style(seed / 2 % 2)}
		table, err := game.NewTable(settings, seed)
		if err != nil {
			t.Fatal(err)
		}
		rng, followers := rand.New(rand.NewPCG(seed, 0)), [2]Follower{}
		for state := table.State(); state.Phase() != game.PhaseOver; state = table.State() {
			seat := game.Seat(0)
			if !table.Awaits(0) {
				seat = 1
			}
			v := table.View(seat)
			if followers[seat].Observe(&v); v.Phase == game.PhasePlay {
				do(&v, &followers[seat], table)
			}
			action := v.Legal[rng.IntN(len(v.Legal))]
			if v.Phase == game.PhasePlay && rng.IntN(2) == 0 {
				action = v.Odds.Likelier() // so that pots grow and races end
			}
			if err := table.Apply(seat, action); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestTheModelPlaysByTheRealRules(t *testing.T) {
	var read int
	eachChoice(t, 600, func(v *game.View, f *Follower, _ *game.Table) {
		replayed := *f
		for events := f.events; len(events) > 0; {
			events = replayed.follow(v, events, nil)
		}
		if want := PositionOf(v); !replayed.keptUp || replayed.outlook.Position != want {
			t.Fatalf("after %v\nit has %+v\n  want %+v", f.events, replayed.outlook.Position, want)
		}
		o := f.Outlook(v, quirk)
		moves := o.AppendMoves(nil)
		if len(moves) != len(v.Legal) || slices.ContainsFunc(moves, func(a game.Action) bool { return !v.Allows(a) }) {
			t.Fatalf("its moves are %v, want %v", moves, v.Legal)
		}
		if flat := o.Flat(); math.Abs(flat.High()-v.Odds.High) > 1e-9 {
			t.Fatalf("HIGH has %v, want %v", flat.High(), v.Odds.High)
		}
		if o.HasRead() {
			read++
		}
	})
	if read < 1000 {
		t.Errorf("only %d outlooks had read anything", read)
	}
}

func TestOutcomesAddUpAndAreWherePlayLeads(t *testing.T) {
	var d Dealer
	eachChoice(t, 40, func(v *game.View, f *Follower, _ *game.Table) {
		o := f.Outlook(v, quirk)
		for _, a := range v.Legal {
			outcomes, mark := d.Outcomes(&o, a)
			var sum, high float64
			for _, out := range outcomes {
				sum += out.Chance
				if played := o; !played.Play(a, out.Shown) || played.Position != out.Position {
					t.Fatalf("%v from %+v\nleads to %+v\nnot to   %+v", a, o, played, out)
				}
				if out.Phase == Playing {
					high += out.Chance * out.High()
				}
			}
			// A look cannot change the odds that were expected of it.
			looks := a.Item == game.VoidScan || a.Item == game.Trace || a.Item == game.Leak || a.Item == game.XRay
			if math.Abs(sum-1) > 1e-5 || looks && math.Abs(high-o.High()) > 1e-5 {
				t.Fatalf("%v from %+v: the chances make %v, and HIGH's %v of %v", a, o, sum, high, o.High())
			}
			d.Release(mark)
		}
	})
}

func TestAChoiceGivesALookAway(t *testing.T) {
	o := Outlook{Position: Position{Phase: Dealing, Turn: 1, Deck: 1, Hands: [2]Hand{0, HandOf(game.VoidScan)}}}
	o.Play(Turn, game.Layout{7})
	o.Play(game.Action{Kind: game.Use, Item: game.VoidScan}, game.Layout{})
	// Only the Voids that hold three of the six low cards make HIGH as good as LOW.
	o.Read(func(theirs *Outlook) float64 {
		if theirs.High() >= 0.5 {
			return 1
		}
		return 1e-9
	})
	o.Play(game.Action{Kind: game.High}, game.Layout{1: 9})
	// So 8 and 10 are among the five cards left, and each low card is with a chance of a half.
	if next := o.Next(); math.Abs(next[10]-0.2) > 1e-6 || math.Abs(next[3]-0.1) > 1e-6 {
		t.Errorf("the next card has the chances %v", next)
	}
}

func TestADecidedSetHasThatWinnerHoweverItIsPlayed(t *testing.T) {
	var decided int
	rng := rand.New(rand.NewPCG(1, 1))
	eachChoice(t, 200, func(v *game.View, _ *Follower, table *game.Table) {
		p := PositionOf(v)
		winner := p.Decided()
		if winner == game.Nobody {
			return
		}
		decided++
		for range 10 {
			rest := table.Clone()
			for state := rest.State(); state.Sets() == v.Sets; state = rest.State() {
				seat := state.Need().Seat
				legal := state.AppendLegal(nil, seat)
				if err := rest.Apply(seat, legal[rng.IntN(len(legal))]); err != nil {
					t.Fatal(err)
				}
			}
			if state := rest.State(); state.Sets()[winner] == v.Sets[winner] {
				t.Fatalf("seat %d lost %+v", winner, p)
			}
		}
	})
	if decided < 100 {
		t.Errorf("only %d positions were decided", decided)
	}
}

func upsideDown(o Outlook) Outlook {
	t := Teller{mirrored: true}
	o.Base, o.Down, o.Shift = t.card(o.Base), t.set(o.Down), -o.Shift
	for slot, card := range o.Cards {
		o.Cards[slot] = t.card(card)
	}
	return o
}

func dense(told Told) []float32 {
	all := make([]float32, max(Inputs(false), Inputs(true)))
	for _, u := range told.Inputs {
		all[u.Index] += u.Value
	}
	return append(all, told.Guess)
}

func near(a, b float32) bool { return max(a-b, b-a) < 1e-4 }

func TestInputsStayInTheirBlocksAndMirror(t *testing.T) {
	var teller Teller
	eachChoice(t, 100, func(v *game.View, f *Follower, _ *game.Table) {
		o := f.Outlook(v, quirk)
		teller.Tell(&o)
		for _, b := range blocksOf(o.Z) {
			teller.told.Inputs, teller.at = nil, 0
			b.tell(&teller)
			for _, u := range teller.told.Inputs {
				if u.Index < 0 || int(u.Index) >= b.width || !(math.Abs(float64(u.Value)) < 10) {
					t.Fatalf("%+v is told as %+v in a block of %d", o, u, b.width)
				}
			}
		}
		flat, mirrored := o.Flat(), upsideDown(o.Flat())
		want, choice := dense(teller.Tell(&flat)), teller.Choice(game.Action{Kind: game.High})
		if got := dense(teller.Tell(&mirrored)); !slices.EqualFunc(got, want, near) || teller.Choice(game.Action{Kind: game.Low}) != choice {
			t.Fatalf("%+v is told as\n%v\nand upside down as\n%v", o, want, got)
		}
	})
}

func TestGarbledEventsLeaveAFlatOutlook(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	eachChoice(t, 60, func(v *game.View, f *Follower, _ *game.Table) {
		garbled := *f
		if len(f.events) == 0 {
			return
		}
		garbled.events = slices.Clone(f.events)
		e := &garbled.events[rng.IntN(len(f.events))]
		switch n := rng.IntN(40); rng.IntN(5) {
		case 0:
			e.Kind = game.EventKind(n)
		case 1:
			e.Seat = game.Seat(n%4 - 1)
		case 2:
			e.Card = game.Card(n - 5)
		case 3:
			e.Action.Kind = game.ActionKind(n % 9)
		default:
			e.Item, e.Cards = game.Item(n), game.Layout{}
		}
		var teller Teller
		o := garbled.Outlook(v, func(theirs *Outlook, a game.Action) float64 {
			teller.Tell(theirs)
			return quirk(theirs, a)
		})
		if high := o.High(); o.Position != PositionOf(v) || !(high >= 0 && high < 1.0001) {
			t.Fatalf("got %+v", o)
		}
		f.Outlook(v, nil)
	})
}
