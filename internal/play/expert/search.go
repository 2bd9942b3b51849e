package expert

import (
	"math/bits"
	"sync"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/solver"
)

// A search plays out one turn in which no further item is used.
type search struct {
	values    map[spot]float64
	edge      edge // the zero edge changes no value
	theirTrap int8
	trapped   *search // of the opponent's turn in that trap
}

var searches = sync.Pool{New: func() any { return &search{values: map[spot]float64{}} }}

func newSearch(v *game.View) *search {
	s := searches.Get().(*search)
	s.edge = edgeOf(v)
	if s.theirTrap = effectOn(v, v.Seat.Other(), game.EffectTrap); s.theirTrap > 0 {
		s.trapped = searches.Get().(*search)
	}
	return s
}

func (s *search) release() {
	if s.trapped != nil {
		s.trapped.release()
	}
	clear(s.values)
	*s = search{values: s.values}
	searches.Put(s)
}

// value returns the mover's chance to win the set.
func (s *search) value(at spot) float64 {
	best, known := s.values[at]
	if !known {
		best = max(s.calls(at))
		if at.Pot > 0 && at.Pot >= at.trap {
			best = max(best, s.fold(at))
		}
		s.values[at] = best
	}
	return best
}

func (s *search) calls(at spot) (high, low float64) {
	ranks := at.next()
	for rest := ranks; rest != 0; rest &= rest - 1 {
		rank := int8(bits.TrailingZeros16(rest))
		next := at.turned(rank)
		right, wrong := s.hit(next, at.stake), s.bust(next, at.stake)
		if rank < at.Below {
			right, wrong = wrong, right
		}
		high, low = high+right, low+wrong
	}
	n := float64(bits.OnesCount16(ranks))
	return high / n, low / n
}

func (s *search) hit(at spot, stake int8) float64 {
	if at.Pot += 1 + stake; at.Pot >= at.trap {
		at.trap = 0
	}
	if at.Left == 0 || at.Score+at.Pot >= game.PointsPerSet {
		return s.fold(at)
	}
	return s.value(at)
}

func (s *search) bust(at spot, stake int8) float64 {
	if at.OpponentScore += stake; at.shield == 0 {
		at.OpponentScore += at.Pot
	}
	return s.handOver(at)
}

func (s *search) fold(at spot) float64 {
	at.Score += at.Pot
	return s.handOver(at)
}

// handOver values the end of the turn, with at's scores.
func (s *search) handOver(at spot) float64 {
	if at.Left == 0 || max(at.Score, at.OpponentScore) >= game.PointsPerSet {
		return s.edge.correct(at.AfterDeck(), at)
	}
	theirs := solver.Position{Standing: at.Flipped(), Left: at.Left, FaceDown: at.FaceDown, Below: at.Below}
	if s.theirTrap > 0 {
		return s.edge.correct(1-s.trapped.value(spot{Position: theirs, trap: s.theirTrap}), at)
	}
	return s.edge.correct(1-theirs.Win(), at)
}
