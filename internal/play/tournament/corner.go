package tournament

import (
	"cmp"
	"math/bits"
	"slices"
)

// A small field can pair itself into a corner: after three rounds, six players may be
// two threes who have yet to meet only each other. So a Swiss looks ahead.
const (
	// Above this many places, everybody has yet to meet half of the others in any of
	// MaxRounds rounds, and then there is always a round without a repeat.
	cornerPlaces = 2 * MaxRounds
	cornerSteps  = 200_000 // of one search, which then gives up
)

// avoidCorner returns mates, unless they would force a repeat in one of the later
// rounds, and another pairing is found that would not.
func (d *draw) avoidCorner(mates []int, later int) []int {
	if later == 0 || d.size > cornerPlaces {
		return mates
	}
	fresh := make([]uint64, d.size)
	for j := range d.size {
		for i := range j {
			if d.cost(i, j) < costRepeat {
				fresh[i] |= 1 << j
				fresh[j] |= 1 << i
			}
		}
	}
	after := slices.Clone(fresh)
	for i, mate := range mates {
		after[i] &^= 1 << mate
	}
	if schedule(after, later) != nil {
		return mates
	}
	rounds := schedule(fresh, later+1)
	if rounds == nil {
		return mates
	}
	total := func(mates []int) (sum int64) {
		for i, mate := range mates {
			if i < mate {
				sum += d.cost(i, mate)
			}
		}
		return sum
	}
	return slices.MinFunc(rounds, func(a, b []int) int { return cmp.Compare(total(a), total(b)) })
}

// schedule finds that many rounds in which no two places meet twice, or returns nil.
// fresh has a bit for each place that a place may meet, and is used up.
func schedule(fresh []uint64, rounds int) [][]int {
	s := search{fresh: fresh, steps: cornerSteps}
	for range rounds {
		s.rounds = append(s.rounds, make([]int, len(fresh)))
	}
	if !s.fill(-1, 0) {
		return nil
	}
	return s.rounds
}

type search struct {
	fresh  []uint64
	rounds [][]int
	steps  int
}

// fill pairs the unseated places of a round, and then all the rounds after it.
func (s *search) fill(round int, unseated uint64) bool {
	if unseated == 0 {
		return round+1 == len(s.rounds) || s.fill(round+1, 1<<len(s.fresh)-1)
	}
	// The place with the fewest choices goes first, so that a dead end shows early.
	place, fewest := 0, len(s.fresh)
	for rest := unseated; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest)
		if choices := bits.OnesCount64(s.fresh[i] & unseated); choices < fewest {
			place, fewest = i, choices
		}
	}
	for choices := s.fresh[place] & unseated; choices != 0 && s.steps > 0; choices &= choices - 1 {
		s.steps--
		mate := bits.TrailingZeros64(choices)
		s.rounds[round][place], s.rounds[round][mate] = mate, place
		s.toggle(place, mate)
		if s.fill(round, unseated&^(1<<place|1<<mate)) {
			return true
		}
		s.toggle(place, mate)
	}
	return false
}

func (s *search) toggle(i, j int) {
	s.fresh[i] ^= 1 << j
	s.fresh[j] ^= 1 << i
}
