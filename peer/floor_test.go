//go:build unix

package peer

import (
	"crypto/ed25519"
	"testing"

	"github.com/gtank/ristretto255"
	"github.com/hdevalence/ed25519consensus"

	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// A floor is the signatures and multiplications that the protocol asks for, and
// nothing else. A point is encoded once by its sender and decoded once by its reader.
type floor struct{ signs, checks, multiplies, encodes, decodes int }

// floorsOf counts what both peers must do to make a record, and a verifier to judge it.
func floorsOf(t testing.TB, file []byte) (match, verifier floor) {
	messages := messagesOf(t, file)
	var points, shares int
	for _, m := range messages {
		n := len(m.Points) / 32
		if points += n; m.Kind != wire.Pass {
			shares += n
		}
	}
	const hellos, proofs = 2, 2
	recorded := hellos + len(messages)
	// Each point is made, and made again in its audit. A share is also opened.
	match = floor{signs: recorded + proofs, checks: recorded + proofs, multiplies: 2*points + shares, encodes: points, decodes: points}
	return match, floor{checks: recorded, multiplies: points, decodes: points}
}

// callFloor is an act and its open: each carries a share, which the other seat opens.
var callFloor = floor{signs: 2, checks: 2, multiplies: 4, encodes: 2, decodes: 2}

// operands are what a floor works on.
type operands struct {
	key                ed25519.PrivateKey
	id                 digest.Hash
	signature, encoded []byte
	scalar             *ristretto255.Scalar
	point              *ristretto255.Element
}

func newOperands() *operands {
	o := &operands{id: digest.Sum("floor")}
	o.key = ed25519.NewKeyFromSeed(o.id[:])
	o.signature = ed25519.Sign(o.key, o.id[:])
	o.scalar, _ = ristretto255.NewScalar().SetUniformBytes(digest.Wide("floor"))
	o.point = ristretto255.NewIdentityElement().ScalarBaseMult(o.scalar)
	o.encoded = o.point.Bytes()
	return o
}

// run does each operation once, with the library that the peer uses for it.
func (f floor) run(t testing.TB, o *operands) {
	for range f.signs {
		ed25519.Sign(o.key, o.id[:])
	}
	for range f.checks {
		if !ed25519consensus.Verify(ed25519.PublicKey(o.key[ed25519.SeedSize:]), o.id[:], o.signature) {
			t.Fatal("a false signature")
		}
	}
	for range f.multiplies {
		o.point.ScalarMult(o.scalar, o.point)
	}
	for range f.encodes {
		o.point.Bytes()
	}
	for range f.decodes {
		if _, err := o.point.SetCanonicalBytes(o.encoded); err != nil {
			t.Fatal(err)
		}
	}
}
