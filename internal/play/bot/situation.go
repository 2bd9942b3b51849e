package bot

import (
	"slices"

	"github.com/logic-highlow/highlow/game"
)

// spoofShift is how far SPOOF moves the base.
const spoofShift = 2.5

// A situation is a view in the play phase, with the questions that the casual
// bot asks of it.
type situation struct{ game.View }

// chance is how likely the likelier call is to be right.
func (s *situation) chance() float64 { return max(s.Odds.High, s.Odds.Low) }

func (s *situation) certain() bool  { return s.chance() == 1 }
func (s *situation) doubtful() bool { return s.chance() < foldBelow }
func (s *situation) folding() bool  { return s.doubtful() && s.Allows(fold) }

func (s *situation) voidUnknown() bool {
	return slices.ContainsFunc(s.Void[:], func(slot game.Slot) bool { return slot.Card == 0 })
}

// spiedOn reports whether the opponent has seen a card that this seat has not.
func (s *situation) spiedOn() bool {
	theirSecret := func(slot game.Slot) bool { return slot.Spied && slot.Card == 0 }
	return slices.ContainsFunc(s.Deck, theirSecret) || slices.ContainsFunc(s.Void[:], theirSecret)
}

// chanceFrom is the chance of the likelier call if the base counted as pivot.
// An unknown card equal to pivot is the one swapped in, so it cannot come next.
func (s *situation) chanceFrom(pivot float64) float64 {
	var higher, lower float64
	for _, card := range s.Unknown {
		switch {
		case float64(card) > pivot:
			higher++
		case float64(card) < pivot:
			lower++
		}
	}
	if s.Deck[0].Card != 0 || higher+lower == 0 {
		return 1
	}
	return max(higher, lower) / (higher + lower)
}

func (s *situation) bestSpoof() (game.Target, float64) {
	up, down := s.chanceFrom(float64(s.Base)+spoofShift), s.chanceFrom(float64(s.Base)-spoofShift)
	if down > up {
		return game.Down, down
	}
	return game.Up, up
}

func (s *situation) bestSwap() (best game.Target, chance float64) {
	for i, slot := range s.Void {
		if c := s.chanceAfterSwap(slot.Card); c > chance {
			best, chance = game.Void1+game.Target(i), c
		}
	}
	return best, chance
}

// chanceAfterSwap averages over what the card may be, if it is not known.
func (s *situation) chanceAfterSwap(card game.Card) float64 {
	if card != 0 {
		return s.chanceFrom(float64(card))
	}
	var sum float64
	for _, candidate := range s.Unknown {
		sum += s.chanceFrom(float64(candidate))
	}
	return sum / float64(len(s.Unknown))
}
