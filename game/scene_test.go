package game

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// The seats, as scenes call them.
const (
	A Seat = 0
	B Seat = 1
)

// A scene is a table with a stacked deck. Cards are written in slot order, the
// deck and then the Void, and a seat's picture of them reads:
//
//	5 [8] (3) ! ? ? ? | 2 ? ?
//
// 5 is a discard, [8] the base and 2 a face-up Void card. The seat has seen (3)
// in private; it has not seen ! but the opponent has; neither has seen ?.
type scene struct {
	*Table
	t *testing.T
}

// deal starts a match at its first deck, which A opens, without items.
func deal(t *testing.T, cards string) scene {
	t.Helper()
	s := scene{newTable(t, Settings{}, 1), t}
	s.state.round, s.state.roundOpener, s.state.phase = 1, A, PhaseDeal
	s.deal()
	s.deal()
	s.stack(cards)
	return s
}

func newTable(t testing.TB, settings Settings, seed uint64) *Table {
	t.Helper()
	table, err := NewTable(settings, seed)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

// stack replaces a deck that has just been dealt.
func (s scene) stack(cards string) {
	s.t.Helper()
	for slot, word := range strings.Fields(strings.Replace(cards, "|", "", 1)) {
		card, err := strconv.Atoi(word)
		if err != nil {
			s.t.Fatal(err)
		}
		s.cards[slot] = Card(card)
	}
	if s.state.turned != 1 || !isWholePack(s.cards[:]) {
		s.t.Fatalf("cannot stack %q with %d cards turned", cards, s.state.turned)
	}
	s.state.faceUp[0] = s.cards[0]
}

func isWholePack(cards []Card) bool {
	return slices.Equal(slices.Sorted(slices.Values(cards)), []Card{1, 2, 3, 4, 5, 6, 7, 8, 9, 10})
}

func (s scene) give(seat Seat, items ...Item) {
	for _, item := range items {
		s.state.items[seat].add(item)
	}
}

func (s scene) setScore(a, b int8) { s.state.tally.score = [2]int8{a, b} }

func (s scene) skipToLastDeck() { s.state.deck = DecksPerSet }

func (s scene) action(words string) Action {
	s.t.Helper()
	a, err := ParseAction(words)
	if err != nil {
		s.t.Fatal(err)
	}
	return a
}

// play takes actions, separated by commas, for one seat.
func (s scene) play(seat Seat, actions string) {
	s.t.Helper()
	for words := range strings.SplitSeq(actions, ",") {
		if err := s.Apply(seat, s.action(words)); err != nil {
			s.t.Fatalf("%s: %v", words, err)
		}
	}
}

func (s scene) refuses(seat Seat, words, because string) {
	s.t.Helper()
	before := s.state
	err := s.Apply(seat, s.action(words))
	if !errors.Is(err, ErrIllegal) || !strings.Contains(err.Error(), because) || s.state != before {
		s.t.Fatalf("%s: got %v, want a refusal with %q that changes nothing", words, err, because)
	}
}

// draftAnyhow takes both seats from a ready check to the next deck.
func (s scene) draftAnyhow() {
	s.t.Helper()
	for s.state.phase != PhasePlay {
		v := s.View(awaited(s.Table))
		s.play(v.Seat, v.Default().String())
	}
}

func awaited(table *Table) Seat {
	if table.Awaits(A) {
		return A
	}
	return B
}

func (s scene) shows(seat Seat, want string) {
	s.t.Helper()
	v := s.View(seat)
	var words []string
	for _, card := range v.Discards {
		words = append(words, fmt.Sprint(card))
	}
	words = append(words, fmt.Sprintf("[%d]", v.Base))
	for i, slot := range append(v.Deck, v.Void[:]...) {
		if i == len(v.Deck) {
			words = append(words, "|")
		}
		words = append(words, picture(slot))
	}
	s.equal("the table", strings.Join(words, " "), want)
}

func picture(slot Slot) string {
	switch {
	case slot.FaceUp:
		return fmt.Sprint(slot.Card)
	case slot.Card != 0:
		return fmt.Sprintf("(%d)", slot.Card)
	case slot.Spied:
		return "!"
	}
	return "?"
}

func (s scene) showsBoth(want string) {
	s.t.Helper()
	s.shows(A, want)
	s.shows(B, want)
}

// stands checks the standing, as in "deck 1, 2-0, pot 0, B to move" or, once
// the set is over, "11-4, sets 1-0, ready".
func (s scene) stands(want string) {
	s.t.Helper()
	v := s.View(A)
	got := fmt.Sprintf("%d-%d, sets %d-%d, %v", v.Score[A], v.Score[B], v.Sets[A], v.Sets[B], v.Phase)
	if v.Phase == PhasePlay {
		got = fmt.Sprintf("deck %d, %d-%d, pot %d, %c to move", v.DeckNumber, v.Score[A], v.Score[B], v.Pot, 'A'+v.Turn)
	}
	s.equal("the standing", got, want)
}

func (s scene) holds(seat Seat, items ...Item) {
	s.t.Helper()
	s.equal("the inventory", s.View(seat.Other()).Items[seat], items)
}

func (s scene) inEffect(effects ...Effect) {
	s.t.Helper()
	s.equal("the effects", s.View(A).Effects, effects)
}

// equal compares by how values print, so that nil and empty lists are alike.
func (s scene) equal(what string, got, want any) {
	s.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		s.t.Fatalf("%s:\n got %v\nwant %v", what, got, want)
	}
}
