// Package wire encodes, signs and checks what two peers send each other. It
// knows the shape of each frame, and nothing of the rules.
package wire

import (
	"crypto/ed25519"
	"fmt"

	"github.com/hdevalence/ed25519consensus"

	"github.com/logic-highlow/highlow/internal/protocol/digest"
)

// Version is the version of the peer protocol.
const Version = 1

// MaxFrame is the size of the largest frame. The largest that an honest peer
// sends, a proof that quotes a pass, is under 700 bytes.
const MaxFrame = 1024

// The types of frame.
const (
	TypeHello     = "hello"
	TypeChallenge = "challenge" // its body is 32 fresh bytes; it alone is unsigned
	TypeProof     = "proof"
	TypeMessage   = "message"
	TypeNote      = "note"
)

// A Frame is the envelope of everything sent.
type Frame struct {
	Type      string
	Body      []byte
	Signature []byte
}

// Parse opens an envelope. The frame shares data's memory.
func Parse(data []byte) (Frame, error) {
	var f Frame
	if err := unmarshal(data, &f.Type, &f.Body, &f.Signature); err != nil {
		return Frame{}, fmt.Errorf("unreadable frame: %w", err)
	}
	return f, nil
}

// ParseAll is [Parse] for each of a list.
func ParseAll(list [][]byte) ([]Frame, error) {
	var frames []Frame // not made in advance, as a hostile file can hold 80,000 empty ones
	for i, data := range list {
		frame, err := Parse(data)
		if err != nil {
			return nil, fmt.Errorf("frame %d: %w", i, err)
		}
		frames = append(frames, frame)
	}
	return frames, nil
}

// Bytes returns the frame as it is sent.
func (f Frame) Bytes() []byte { return marshal(&f.Type, &f.Body, &f.Signature) }

// ID is the hash that a frame's signature covers. The type is its label, so
// that nothing signed as one type passes as another; scope ties it to a match
// or a connection.
func (f Frame) ID(scope digest.Hash) digest.Hash { return digest.Sum(f.Type, scope[:], f.Body) }

// SignedBy reports whether key signed the frame for scope. It follows ZIP 215,
// under which every implementation, batched or not, accepts the same signatures.
func (f Frame) SignedBy(key digest.Hash, scope digest.Hash) bool {
	id := f.ID(scope)
	return ed25519consensus.Verify(key[:], id[:], f.Signature)
}

// A Batch checks many signatures in half the time of one by one.
type Batch struct {
	verifier ed25519consensus.BatchVerifier
	size     int
}

// Add claims that key signed the frame for scope.
func (b *Batch) Add(f Frame, key digest.Hash, scope digest.Hash) {
	id := f.ID(scope)
	b.verifier.Add(key[:], id[:], f.Signature)
	b.size++
}

// Holds reports whether every claim does.
func (b *Batch) Holds() bool { return b.size == 0 || b.verifier.Verify() }

// A Body is the content of one type of signed frame.
type Body interface {
	frameType() string
	fields() []any
}

// Sign puts body in a frame signed for scope.
func Sign(body Body, key ed25519.PrivateKey, scope digest.Hash) Frame {
	f := Frame{Type: body.frameType(), Body: marshal(body.fields()...)}
	id := f.ID(scope)
	f.Signature = ed25519.Sign(key, id[:])
	return f
}

// Decode reads the frame's body. It does not check the signature.
func (f Frame) Decode(body Body) error {
	if f.Type != body.frameType() {
		return fmt.Errorf("a %.20q frame where a %s belongs", f.Type, body.frameType())
	}
	if err := unmarshal(f.Body, body.fields()...); err != nil {
		return fmt.Errorf("unreadable %s: %w", f.Type, err)
	}
	return nil
}

// Versions are the two fields that every version's hello begins with.
type Versions struct{ Protocol, Rules int }

// Versions returns those of a hello, and zeros for any other frame.
func (f Frame) Versions() (v Versions) {
	if f.Type != TypeHello || unmarshalPrefix(f.Body, &v.Protocol, &v.Rules) != nil {
		return Versions{}
	}
	return v
}
