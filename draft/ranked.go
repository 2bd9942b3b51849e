package draft

import "slices"

// A Claim gives one item to one seat.
type Claim[T comparable] struct {
	Seat int
	Item T
	How  How
}

// How tells the way in which a seat came by an item.
type How uint8

// The ways to come by an item.
const (
	Claimed   How = iota // first on the seat's list of what was left
	Contested            // claimed by both, and won by chance
	Filled               // given by chance after the seat's list ran out
)

func (h How) String() string { return [...]string{"claimed", "contested", "filled"}[h] }

// Resolve settles a ranked draft, and returns the six claims in the order they
// were made. Both rankings must pass [Offer.Check].
//
// Three times over, each seat claims the first item on its list that is still
// on offer. When both claim one item, a draw below 2 names the seat that gets
// it, and the other takes its next wish at once. Empty places are then filled,
// seat 0's first, each by a draw among the items left, in the offer's order.
func Resolve[T comparable](offer Offer[T], rankings [2]Ranking[T], chance Chance) [OfferSize]Claim[T] {
	r := resolution[T]{left: offer, rankings: rankings}
	for range HandSize {
		r.playRound(chance)
	}
	for seat := range 2 {
		for r.held[seat] < HandSize {
			left := r.remaining()
			r.give(seat, left[chance.IntN(len(left))], Filled)
		}
	}
	return r.claims
}

type resolution[T comparable] struct {
	rankings [2]Ranking[T]
	left     Offer[T] // what is still on offer comes first
	claims   [OfferSize]Claim[T]
	held     [2]int
}

func (r *resolution[T]) playRound(chance Chance) {
	first, ok0 := r.wish(0)
	second, ok1 := r.wish(1)
	if ok0 && ok1 && first == second {
		winner := chance.IntN(2)
		r.give(winner, first, Contested)
		r.grantWish(1 - winner)
		return
	}
	r.grantWish(0)
	r.grantWish(1)
}

func (r *resolution[T]) remaining() []T { return r.left[:OfferSize-r.held[0]-r.held[1]] }

func (r *resolution[T]) wish(seat int) (item T, ok bool) {
	for _, item := range r.rankings[seat] {
		if slices.Contains(r.remaining(), item) {
			return item, true
		}
	}
	return item, false
}

func (r *resolution[T]) grantWish(seat int) {
	if item, ok := r.wish(seat); ok {
		r.give(seat, item, Claimed)
	}
}

func (r *resolution[T]) give(seat int, item T, how How) {
	left := r.remaining()
	i := slices.Index(left, item)
	copy(left[i:], left[i+1:])
	r.claims[r.held[0]+r.held[1]] = Claim[T]{seat, item, how}
	r.held[seat]++
}
