package draft_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/draft"
)

// script is chance that gives the numbers it holds, and notes the bounds asked for.
type script struct{ draws, bounds []int }

func (s *script) IntN(n int) int {
	s.bounds = append(s.bounds, n)
	return s.draws[len(s.bounds)-1]
}

var offer = draft.Offer[rune]([]rune("abcdef"))

func ranking(letters string) draft.Ranking[rune] { return draft.Ranking[rune]([]rune(letters)) }

func TestEachDrawIndexesWhatIsLeftOfThePool(t *testing.T) {
	pool, chance := []rune("abcdefgh"), &script{draws: []int{7, 0, 0, 2, 2, 1}}
	got := draft.NewOffer(pool, chance)
	if string(got[:]) != "habefd" || !slices.Equal(chance.bounds, []int{8, 7, 6, 5, 4, 3}) || string(pool) != "abcdefgh" {
		t.Errorf("got %q from bounds %v, leaving the pool %q", string(got[:]), chance.bounds, string(pool))
	}
}

func TestOfferHoldsSixDifferentItemsOfAnyPool(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for size := draft.OfferSize; size < 100; size++ {
		got := draft.NewOffer(rng.Perm(size), rng)
		if len(slices.Compact(slices.Sorted(slices.Values(got[:])))) != draft.OfferSize {
			t.Errorf("a pool of %d offered %v", size, got)
		}
	}
}

func TestCheck(t *testing.T) {
	for letters, want := range map[string]string{
		"fca": "<nil>",
		"abz": "that item is not on offer",
		"aba": "an item is ranked twice",
	} {
		if got := fmt.Sprint(offer.Check(ranking(letters))); got != want {
			t.Errorf("%s: got %s, want %s", letters, got, want)
		}
	}
}

// A claim is written as its seat and item, then ! if contested or ? if filled.
func TestResolve(t *testing.T) {
	for _, c := range []struct {
		name, first, second string
		draws, bounds       []int
		want                string
	}{
		{"no overlap", "abc", "fed", nil, nil, "0a 1f 0b 1e 0c 1d"},
		{"a wish that is gone is passed over", "abc", "bde", []int{0}, []int{1}, "0a 1b 0c 1d 1e 0f?"},
		{"the loser of a toss moves on at once", "abc", "ade", []int{1, 0}, []int{2, 1}, "1a! 0b 0c 1d 1e 0f?"},
		{"the loser may take the winner's next wish", "abc", "abd", []int{0, 1, 0}, []int{2, 2, 1}, "0a! 1b 0c 1d 0f? 1e?"},
		{"a loser with no wish left waits", "abc", "abc", []int{1, 1, 2, 0, 0}, []int{2, 2, 3, 2, 1}, "1a! 0b 1c! 0f? 0d? 1e?"},
		{"what is left keeps the offer's order", "bda", "dba", []int{0, 1, 1, 0}, []int{2, 3, 2, 1}, "0b 1d 0a! 0e? 1f? 1c?"},
	} {
		chance := &script{draws: c.draws}
		var claims []string
		for _, claim := range draft.Resolve(offer, [2]draft.Ranking[rune]{ranking(c.first), ranking(c.second)}, chance) {
			mark := map[draft.How]string{draft.Contested: "!", draft.Filled: "?"}[claim.How]
			claims = append(claims, fmt.Sprintf("%d%c%s", claim.Seat, claim.Item, mark))
		}
		if got := strings.Join(claims, " "); got != c.want || !slices.Equal(chance.bounds, c.bounds) {
			t.Errorf("%s: got %s from bounds %v, want %s from %v", c.name, got, chance.bounds, c.want, c.bounds)
		}
	}
}

func allRankings() []draft.Ranking[rune] {
	var rankings []draft.Ranking[rune]
	for i := range 6 * 6 * 6 {
		if r := (draft.Ranking[rune]{offer[i%6], offer[i/6%6], offer[i/36]}); offer.Check(r) == nil {
			rankings = append(rankings, r)
		}
	}
	return rankings
}

func TestEveryPairOfRankingsSharesTheOfferEvenly(t *testing.T) {
	rng, all := rand.New(rand.NewPCG(1, 1)), allRankings()
	for _, first := range all {
		for _, second := range all {
			rankings := [2]draft.Ranking[rune]{first, second}
			var hands [2][]rune
			for _, claim := range draft.Resolve(offer, rankings, rng) {
				hands[claim.Seat] = append(hands[claim.Seat], claim.Item)
				if slices.Contains(rankings[claim.Seat][:], claim.Item) == (claim.How == draft.Filled) {
					t.Fatalf("%c: seat %d got %c as %v", rankings, claim.Seat, claim.Item, claim.How)
				}
			}
			given := slices.Sorted(slices.Values(slices.Concat(hands[0], hands[1])))
			if len(hands[0]) != draft.HandSize || !slices.Equal(given, offer[:]) {
				t.Fatalf("%c gave %c", rankings, hands)
			}
		}
	}
}

func TestStyleAsText(t *testing.T) {
	for style, name := range map[draft.Style]string{draft.Ranked: "ranked", draft.Alternating: "alternating"} {
		read := draft.Style(9)
		text, _ := style.MarshalText()
		if err := read.UnmarshalText(text); err != nil || read != style || string(text) != name {
			t.Errorf("%s is written as %q and read as %v, %v", name, text, read, err)
		}
	}
	if err := new(draft.Style).UnmarshalText([]byte("snake")); err == nil {
		t.Error("an unknown style was accepted")
	}
}
