package bot

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/game"
)

// A position is seat 0's turn. In cards, [8] is the base, a number after it is
// a card that the bot knows, ! one that only the opponent knows, and | begins
// the Void.
type position struct {
	cards        string
	pot          int
	tarred       bool
	mine, theirs []game.Item
}

func (p position) view() game.View {
	v := game.View{Phase: game.PhasePlay, Pot: p.pot, Items: [2][]game.Item{p.mine, p.theirs}}
	v.Unknown = []game.Card{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}
	var slots []game.Slot
	for _, word := range strings.Fields(strings.Replace(p.cards, "|", "", 1)) {
		n, _ := strconv.Atoi(strings.Trim(word, "[]"))
		card := game.Card(n)
		v.Unknown = slices.DeleteFunc(v.Unknown, func(c game.Card) bool { return c == card })
		slots = append(slots, game.Slot{Card: card, Spied: word == "!"})
		if word[0] == '[' {
			v.Base, slots = card, nil
		}
	}
	left := len(slots) - game.VoidSize
	v.Deck, v.Void = slots[:left], [game.VoidSize]game.Slot(slots[left:])
	v.Odds, v.Legal = odds(v), p.legal()
	return v
}

func odds(v game.View) game.Odds {
	candidates := v.Unknown
	if next := v.Deck[0].Card; next != 0 {
		candidates = []game.Card{next}
	}
	lower, _ := slices.BinarySearch(candidates, v.Base)
	n := float64(len(candidates))
	return game.Odds{High: (n - float64(lower)) / n, Low: float64(lower) / n}
}

// legal allows every item with every target: the rules are not under test here.
func (p position) legal() []game.Action {
	legal := []game.Action{{Kind: game.High}, {Kind: game.Low}}
	if p.pot > 0 && !p.tarred {
		legal = append(legal, fold)
	}
	for _, item := range p.mine {
		for target := range game.Backdoor.Target() + 1 {
			legal = append(legal, game.Action{Kind: game.Use, Item: item, Target: target})
		}
	}
	return legal
}

func holding(items ...game.Item) []game.Item { return items }

const (
	tossUp = "1 [5] ? ? ? ? ? | ? ? ?" // HIGH is 5 in 8
	likely = "1 [4] ? ? ? ? ? | ? ? ?" // 6 in 8
	safe   = "1 [3] ? ? ? ? ? | ? ? ?" // 7 in 8
	sure   = "1 [2] ? ? ? ? ? | ? ? ?"

	unheardOf game.Item = 200
)

func TestCasualPlay(t *testing.T) {
	for name, c := range map[string]struct {
		position
		want string
	}{
		"makes the likelier call":   {position{cards: "[8] ? ? ? ? ? ? | ? ? ?"}, "low"},
		"counts the cards it knows": {position{cards: "[6] ? ? ? ? ? ? | 1 2 3"}, "high"},
		"folds below 70%":           {position{cards: tossUp, pot: 1}, "fold"},
		"goes on above 70%":         {position{cards: likely, pot: 4}, "high"},
		"calls when it cannot fold": {position{cards: tossUp, pot: 2, tarred: true}, "high"},

		"X-RAY instead of folding":      {position{cards: tossUp, pot: 1, mine: holding(game.XRay)}, "use xray"},
		"no X-RAY on a good call":       {position{cards: likely, mine: holding(game.XRay)}, "high"},
		"VOID SCAN early":               {position{cards: likely, mine: holding(game.VoidScan)}, "use voidscan"},
		"no VOID SCAN of a known Void":  {position{cards: "[5] ? ? ? ? ? ? | 1 2 9", mine: holding(game.VoidScan)}, "high"},
		"TRACE while there is doubt":    {position{cards: safe, mine: holding(game.Trace)}, "use trace"},
		"no TRACE on a sure call":       {position{cards: sure, mine: holding(game.Trace)}, "high"},
		"LEAK before a forced guess":    {position{cards: tossUp, mine: holding(game.Leak)}, "use leak"},
		"no LEAK when it can fold":      {position{cards: tossUp, pot: 1, mine: holding(game.Leak)}, "fold"},
		"SWAP for the best known card":  {position{cards: "[5] ? ? ? ? ? ? | 4 10 7", mine: holding(game.Swap)}, "use swap void2"},
		"SWAP blind from the middle":    {position{cards: tossUp, mine: holding(game.Swap)}, "use swap void1"},
		"no SWAP for as poor a base":    {position{cards: "[5] ? ? ? ? ? ? | 4 6 7", mine: holding(game.Swap)}, "high"},
		"SPOOF down from a low middle":  {position{cards: tossUp, mine: holding(game.Spoof)}, "use spoof down"},
		"SPOOF up from a high middle":   {position{cards: "10 [6] ? ? ? ? ? | ? ? ?", mine: holding(game.Spoof)}, "use spoof up"},
		"no SPOOF that changes nothing": {position{cards: "3 4 6 7 [5] ? ? | 8 ? ?", mine: holding(game.Spoof)}, "high"},
		"SCRAMBLE what they have seen":  {position{cards: "1 [4] ? ? ? ! ! | ? ? ?", mine: holding(game.Scramble)}, "use scramble"},
		"no SCRAMBLE without a spy":     {position{cards: tossUp, mine: holding(game.Scramble)}, "high"},
		"FIREWALL over a pot at risk":   {position{cards: tossUp, pot: 2, tarred: true, mine: holding(game.Firewall)}, "use firewall"},
		"no FIREWALL on a sure call":    {position{cards: sure, pot: 2, mine: holding(game.Firewall)}, "high"},
		"LOCK-IN before going on":       {position{cards: likely, pot: 2, mine: holding(game.LockIn)}, "use lockin"},
		"no LOCK-IN before a fold":      {position{cards: tossUp, pot: 2, mine: holding(game.LockIn)}, "fold"},
		"OVERCLOCK a safe call":         {position{cards: safe, mine: holding(game.Overclock)}, "use overclock"},
		"no OVERCLOCK on a likely one":  {position{cards: likely, mine: holding(game.Overclock)}, "high"},
		"TARPIT on the way out":         {position{cards: tossUp, pot: 1, mine: holding(game.Tarpit)}, "use tarpit"},
		"no TARPIT while going on":      {position{cards: likely, pot: 1, mine: holding(game.Tarpit)}, "high"},
		"BACKDOOR for their best":       {position{cards: sure, mine: holding(game.Backdoor), theirs: holding(game.Leak, game.XRay)}, "use backdoor xray"},
		"no BACKDOOR into nothing":      {position{cards: sure, mine: holding(game.Backdoor)}, "high"},

		"the better of two items":      {position{cards: tossUp, mine: holding(game.Leak, game.XRay)}, "use xray"},
		"an unknown item stays unused": {position{cards: tossUp, mine: holding(unheardOf)}, "high"},
	} {
		if got := casual(c.view()); got.String() != c.want {
			t.Errorf("%s: got %v, want %s", name, got, c.want)
		}
	}
}

func TestCasualPushesPoorQuestions(t *testing.T) {
	const even = "1 10 [5] ? ? ? ? | ? ? ?" // HIGH is 4 in 7
	safely, onBrink := game.Racer{Stage: 3, OutAt: 2}, game.Racer{Stage: 3, Wrong: 1, OutAt: 2}
	for name, c := range map[string]struct {
		position
		me     game.Racer
		pushed bool
		want   string
	}{
		"pushes below 60%":            {position{cards: even}, safely, false, "push"},
		"keeps above 60%":             {position{cards: tossUp}, safely, false, "high"},
		"wants 70% before going out":  {position{cards: tossUp}, onBrink, false, "push"},
		"calls when pushed":           {position{cards: even}, onBrink, true, "high"},
		"X-RAY instead of pushing":    {position{cards: even, mine: holding(game.XRay)}, safely, false, "use xray"},
		"no LEAK when it can push":    {position{cards: even, mine: holding(game.Leak)}, safely, false, "push"},
		"LEAK when pushed":            {position{cards: even, mine: holding(game.Leak)}, safely, true, "use leak"},
		"SCRAMBLE for a look, pushed": {position{cards: even, mine: holding(game.Scramble)}, safely, true, "use scramble"},
	} {
		v := c.view()
		if v.Race = (&game.Race{Players: [2]game.Racer{c.me}}); !c.pushed {
			v.Legal = append(v.Legal, push)
		}
		if got := casual(v); got.String() != c.want {
			t.Errorf("%s: got %v, want %s", name, got, c.want)
		}
	}
}

func TestCasualDraftsItsFavourites(t *testing.T) {
	offer := holding(unheardOf, game.Leak, game.Overclock, game.Tarpit, game.XRay, game.Firewall)
	if got, want := casual(game.View{Phase: game.PhaseRank, Offer: offer}), "rank xray overclock tarpit"; got.String() != want {
		t.Errorf("got %v, want %s", got, want)
	}
	left := []game.Action{{Kind: game.Pick, Item: unheardOf}, {Kind: game.Pick, Item: game.Leak}}
	if got, want := casual(game.View{Phase: game.PhasePick, Offer: offer, Legal: left}), "pick leak"; got.String() != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
