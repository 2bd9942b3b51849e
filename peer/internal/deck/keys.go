package deck

import (
	"github.com/gtank/ristretto255"

	"github.com/logic-highlow/highlow/peer/internal/digest"
)

// keys is all that follows from one seat's seed. Shuffles count from 0, the deal.
type keys struct {
	seed     digest.Hash
	revealed bool // so timing can give nothing away
	inverses []*ristretto255.Scalar
}

func (k *keys) key(shuffle int) *ristretto255.Scalar {
	return must(ristretto255.NewScalar().SetUniformBytes(digest.Wide("key", k.seed[:], digest.Int(shuffle))))
}

// permute shuffles items in place, as Fisher and Yates do.
func permute[T any](k *keys, shuffle int, items []T) {
	draws := digest.NewStream(digest.Sum("order", k.seed[:], digest.Int(shuffle)))
	for i := len(items) - 1; i > 0; i-- {
		j := draws.IntN(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}

// pass masks points with the shuffle's key, and permutes them.
func (k *keys) pass(shuffle int, points []point) []point {
	masked := k.multiply(k.key(shuffle), points)
	permute(k, shuffle, masked)
	return masked
}

// unmask removes the keys of every shuffle up to this one.
func (k *keys) unmask(shuffle int, points []point) []point {
	for n := len(k.inverses); n <= shuffle; n++ {
		inverse := ristretto255.NewScalar().Invert(k.key(n))
		if n > 0 {
			inverse.Multiply(inverse, k.inverses[n-1])
		}
		k.inverses = append(k.inverses, inverse)
	}
	return k.multiply(k.inverses[shuffle], points)
}

func (k *keys) multiply(s *ristretto255.Scalar, points []point) []point {
	products := make([]point, len(points))
	for i, p := range points {
		if k.revealed {
			products[i] = ristretto255.NewIdentityElement().VarTimeMultiScalarMult([]*ristretto255.Scalar{s}, []point{p})
		} else {
			products[i] = ristretto255.NewIdentityElement().ScalarMult(s, p)
		}
	}
	return products
}
