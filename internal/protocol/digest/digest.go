// Package digest holds the protocol's labelled hashes, and the secrets and
// random draws that are made from them.
package digest

import (
	"crypto/hkdf"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/binary"
	"encoding/hex"
)

// Size is the length of a Hash.
const Size = sha256.Size

// A Hash is a SHA-256 digest, or a secret of that size.
type Hash [Size]byte

func (h Hash) String() string { return hex.EncodeToString(h[:]) }

const labelPrefix = "highlow/1/"

// encode gives each part its length, so that no two lists share an encoding.
func encode(b []byte, label string, fields [][]byte) []byte {
	b = binary.BigEndian.AppendUint32(b, uint32(len(labelPrefix)+len(label)))
	b = append(append(b, labelPrefix...), label...)
	for _, field := range fields {
		b = append(binary.BigEndian.AppendUint32(b, uint32(len(field))), field...)
	}
	return b
}

// Int returns a count as a field.
func Int[T ~int | ~int8](n T) []byte { return binary.BigEndian.AppendUint32(nil, uint32(n)) }

// Sum hashes fields for the one purpose that label names.
func Sum(label string, fields ...[]byte) Hash {
	return sha256.Sum256(encode(make([]byte, 0, 768), label, fields))
}

// Wide is Sum with SHA-512, for mapping onto points and scalars without bias.
func Wide(label string, fields ...[]byte) []byte {
	sum := sha512.Sum512(encode(nil, label, fields))
	return sum[:]
}

// Derive makes one independent secret from another, with HKDF.
func Derive(secret []byte, label string, fields ...[]byte) Hash {
	key, err := hkdf.Key(sha256.New, secret, nil, string(encode(nil, label, fields)), Size)
	if err != nil {
		panic(err) // only for a length that HKDF cannot give
	}
	return Hash(key)
}

// A Stream draws numbers from a key, the same in every implementation.
type Stream struct {
	key   Hash
	draws int
}

// NewStream returns the stream of key.
func NewStream(key Hash) *Stream { return &Stream{key: key} }

// IntN returns a uniform number in [0, n).
func (s *Stream) IntN(n int) int {
	const span = 1 << 32
	bound := uint64(n)
	for {
		sum := Sum("draw", s.key[:], Int(s.draws))
		s.draws++
		// The few values past the last whole multiple of n would favour low results.
		if x := uint64(binary.BigEndian.Uint32(sum[:])); x < span-span%bound {
			return int(x % bound)
		}
	}
}
