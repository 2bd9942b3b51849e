// Package draft shares six offered items between two seats, three each.
//
// Start with [NewOffer]. In the [Ranked] style both seats rank in secret and
// [Resolve] settles the rankings; in the [Alternating] style they pick in the
// open, in the order that [Picker] gives.
//
// The order of the draws from [Chance] is part of the game's rules: two peers
// that draw the same numbers reach the same result.
package draft

import (
	"errors"
	"fmt"
	"slices"
)

// The sizes of a draft.
const (
	HandSize  = 3
	OfferSize = 2 * HandSize
)

// Chance draws a uniform number in [0, n). A math/rand/v2 Rand is one.
type Chance interface {
	IntN(n int) int
}

// An Offer is the six different items of one draft.
type Offer[T comparable] [OfferSize]T

// A Ranking is one seat's three wishes, the strongest first.
type Ranking[T comparable] [HandSize]T

// NewOffer draws six items from pool, which must hold at least six. Each draw
// indexes what is left of the pool, in the pool's order.
func NewOffer[T comparable](pool []T, chance Chance) Offer[T] {
	var offer Offer[T]
	var scratch [32]T
	left := append(scratch[:0], pool...)
	for i := range offer {
		offer[i], left = drawFrom(left, chance)
	}
	return offer
}

func drawFrom[T any](items []T, chance Chance) (drawn T, rest []T) {
	i := chance.IntN(len(items))
	drawn = items[i]
	return drawn, slices.Delete(items, i, i+1)
}

var (
	errNotOffered  = errors.New("that item is not on offer")
	errRankedTwice = errors.New("an item is ranked twice")
)

// Check reports why ranking is not three different items of the offer.
func (o Offer[T]) Check(ranking Ranking[T]) error {
	for i, item := range ranking {
		if !slices.Contains(o[:], item) {
			return errNotOffered
		}
		if slices.Contains(ranking[:i], item) {
			return errRankedTwice
		}
	}
	return nil
}

// Picker returns the seat to pick in an alternating draft that first began,
// when taken items are gone.
func Picker(first, taken int) int { return (first + taken) % 2 }

// A Style is a way to run a draft. Its text form is "ranked" or "alternating".
type Style uint8

// The styles. The zero value is the default.
const (
	Ranked Style = iota
	Alternating
)

var styleNames = []string{"ranked", "alternating"}

func (s Style) String() string {
	if int(s) >= len(styleNames) {
		return fmt.Sprintf("style %d", s)
	}
	return styleNames[s]
}

// MarshalText implements [encoding.TextMarshaler].
func (s Style) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Style) UnmarshalText(text []byte) error {
	i := slices.Index(styleNames, string(text))
	if i < 0 {
		return fmt.Errorf("unknown draft style %q: use ranked or alternating", text)
	}
	*s = Style(i)
	return nil
}
