package deck

import (
	"crypto/rand"
	"slices"

	"github.com/gtank/ristretto255"
)

// A batch checks many claims "masked = key·bare" with one multi-scalar
// multiplication, at a third of the cost of checking each. It sums the
// differences with secret random weights, so that a false claim escapes with a
// chance of 2⁻¹²⁸. It takes variable time, and is for revealed keys only.
type batch struct {
	scalars []*ristretto255.Scalar
	points  []point
	terms   map[point]*ristretto255.Scalar // a point is often in two claims
}

func (b *batch) addEntry(e *entry, k *keys) {
	if !e.isPass {
		b.add(k.product(e.shuffle), e.sent, e.before)
		return
	}
	ordered := slices.Clone(e.before)
	permute(k, e.shuffle, ordered)
	b.add(k.key(e.shuffle), ordered, e.sent)
}

func (b *batch) add(key *ristretto255.Scalar, bare, masked []point) {
	negated := ristretto255.NewScalar().Negate(key)
	for i := range bare {
		var random [32]byte
		_, _ = rand.Read(random[:16]) // it never fails
		weight := must(ristretto255.NewScalar().SetCanonicalBytes(random[:]))
		b.addTerm(ristretto255.NewScalar().Multiply(weight, negated), bare[i])
		b.addTerm(weight, masked[i])
	}
}

func (b *batch) addTerm(s *ristretto255.Scalar, p point) {
	if sum, ok := b.terms[p]; ok {
		sum.Add(sum, s)
		return
	}
	if b.terms == nil {
		b.terms = map[point]*ristretto255.Scalar{}
	}
	b.terms[p] = s
	b.scalars, b.points = append(b.scalars, s), append(b.points, p)
}

func (b *batch) holds() bool {
	sum := ristretto255.NewIdentityElement().VarTimeMultiScalarMult(b.scalars, b.points)
	return sum.Equal(ristretto255.NewIdentityElement()) == 1
}
