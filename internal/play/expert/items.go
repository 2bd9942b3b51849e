package expert

import "github.com/logic-highlow/highlow/game"

// A trial runs one item through the real rules, with every card that it could
// show, so that an item needs no code here.
type trial struct {
	seat  game.Seat
	value func(after *game.View) float64
}

func rateUse(v *game.View, use game.Action) float64 {
	var s *search // the same for every outcome, which lets them share their work
	rating := tryItem(v, use, func(after *game.View) float64 {
		if s == nil {
			s = newSearch(after)
		}
		return s.value(spotOf(after))
	})
	if s != nil {
		s.release()
	}
	return rating
}

// tryItem averages value over the views that an item can lead to.
func tryItem(v *game.View, use game.Action, value func(after *game.View) float64) float64 {
	state := v.State()
	if state.Apply(v.Seat, use, nil) != nil {
		return 0
	}
	var known game.Layout
	turned := copy(known[:], v.Discards) + 1
	known[turned-1] = v.Base
	for i, slot := range v.Deck {
		known[turned+i] = slot.Card
	}
	for i, slot := range v.Void {
		known[game.DeckSize+i] = slot.Card
	}
	t := trial{v.Seat, value}
	return t.run(state, known)
}

// run returns the item's value from state on, given the cards that the seat knows.
func (t *trial) run(state game.State, known game.Layout) float64 {
	switch need := state.Need(); need.Kind {
	case game.NeedShuffle:
		return t.answer(state, known.Only(^need.Slots))
	case game.NeedLook, game.NeedOpen:
		if need.Seat == t.seat.Other() {
			return t.answer(state, known)
		}
		sum, n := t.deal(state, known, need.Slots, 0)
		return sum / float64(n)
	default:
		return t.judge(state, known)
	}
}

func (t *trial) answer(state game.State, known game.Layout) float64 {
	if err := state.Answer(game.Answer{Cards: known}, nil); err != nil {
		panic("expert: the rules refused a possible card: " + err.Error())
	}
	return t.run(state, known)
}

// deal sums over the ways to fill the unknown ones of slots. The Void's are
// filled in rising order, above floor, since their order makes no difference.
func (t *trial) deal(state game.State, known game.Layout, slots game.Slots, floor game.Card) (sum float64, n int) {
	var placed [game.NumCards + 1]bool
	for _, card := range known {
		placed[card] = true
	}
	for slot := range slots.All() {
		if known[slot] != 0 {
			continue
		}
		for card := floor + 1; card <= game.NumCards; card++ {
			if placed[card] {
				continue
			}
			known[slot] = card
			var next game.Card
			if slot >= game.DeckSize {
				next = card
			}
			more, ways := t.deal(state, known, slots, next)
			sum, n = sum+more, n+ways
		}
		return sum, n
	}
	return t.answer(state, known), 1
}

func (t *trial) judge(state game.State, known game.Layout) float64 {
	knowledge := game.NewKnowledge(t.seat)
	knowledge.Observe(game.Event{Kind: game.EventSaw, Seat: t.seat, Cards: known})
	v := knowledge.View(state)
	return t.value(&v)
}
