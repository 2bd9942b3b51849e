package deck

import (
	"github.com/gtank/ristretto255"

	"github.com/logic-highlow/highlow/internal/protocol/digest"
)

// keys is all that follows from one seat's seed. Shuffles count from 0, the deal.
type keys struct {
	seed     digest.Hash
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
	masked := multiply(k.key(shuffle), points)
	permute(k, shuffle, masked)
	return masked
}

// product returns the product of the keys of every shuffle up to this one.
func (k *keys) product(shuffle int) *ristretto255.Scalar {
	product := k.key(0)
	for n := 1; n <= shuffle; n++ {
		product.Multiply(product, k.key(n))
	}
	return product
}

// unmask removes those keys.
func (k *keys) unmask(shuffle int, p point) point {
	for n := len(k.inverses); n <= shuffle; n++ {
		k.inverses = append(k.inverses, ristretto255.NewScalar().Invert(k.product(n)))
	}
	return ristretto255.NewIdentityElement().ScalarMult(k.inverses[shuffle], p)
}

func multiply(s *ristretto255.Scalar, points []point) []point {
	products := make([]point, len(points))
	for i, p := range points {
		products[i] = ristretto255.NewIdentityElement().ScalarMult(s, p)
	}
	return products
}
