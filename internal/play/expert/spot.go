package expert

import (
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/solver"
)

// A spot is a turn in progress, with the face-down cards reduced to their order.
// Positions that differ only in which cards are gone share one.
type spot struct {
	solver.Position
	shield, stake, trap int8
	// tags says, for each face-down card from the lowest, where the mover knows
	// it to be.
	tags uint32
}

// A tag is unknown, inVoid, or the number of cards in the deck when that card is next.
const (
	unknown = 0
	inVoid  = 7
	tagBits = 3
)

func (s spot) tag(rank int8) int8 { return int8(s.tags >> (tagBits * rank) & inVoid) }

// next returns the ranks that the next card may have, as bits.
func (s spot) next() (ranks uint16) {
	for rank := range s.FaceDown {
		switch s.tag(rank) {
		case s.Left:
			return 1 << rank
		case unknown:
			ranks |= 1 << rank
		}
	}
	return ranks
}

// turned returns the spot with the card of that rank as its base.
func (s spot) turned(rank int8) spot {
	lower := s.tags & (1<<(tagBits*rank) - 1)
	s.tags = s.tags>>(tagBits*(rank+1))<<(tagBits*rank) | lower
	s.Left, s.FaceDown, s.Below, s.stake = s.Left-1, s.FaceDown-1, rank, 0
	return s
}

// public returns the spot without the mover's looks.
func (s spot) public() spot {
	s.tags = 0
	return s
}

func spotOf(v *game.View) spot {
	me := v.Seat
	s := spot{Position: solver.Position{
		Standing: solver.Standing{
			Deck: int8(v.DeckNumber), Score: int8(v.Score[me]), OpponentScore: int8(v.Score[me.Other()]),
			OpenedSet: v.TieWinner != me, OpenedDeck: v.DeckOpener == me,
		},
		Pot: int8(v.Pot), Left: int8(len(v.Deck)),
	}}
	s.shield, s.stake = effectOn(v, me, game.EffectShield), effectOn(v, me, game.EffectStake)
	s.trap = effectOn(v, me, game.EffectTrap)

	var faceDown [game.NumCards + 1]bool
	var tags [game.NumCards + 1]int
	for _, card := range v.Unknown {
		faceDown[card] = true
	}
	for i, slot := range v.Deck {
		faceDown[slot.Card], tags[slot.Card] = true, len(v.Deck)-i
	}
	for _, slot := range v.Void {
		faceDown[slot.Card], tags[slot.Card] = !slot.FaceUp, inVoid
	}
	for card := 1; card <= game.NumCards; card++ {
		if !faceDown[card] {
			continue
		}
		s.tags |= uint32(tags[card]) << (tagBits * s.FaceDown)
		s.FaceDown++
		if float64(card) < v.Pivot {
			s.Below++
		}
	}
	return s
}

func effectOn(v *game.View, seat game.Seat, kind game.EffectKind) int8 {
	for _, e := range v.Effects {
		if e.Seat == seat && e.Kind == kind {
			return e.Amount
		}
	}
	return 0
}
