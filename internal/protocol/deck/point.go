package deck

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/gtank/ristretto255"

	"github.com/logic-highlow/highlow/internal/protocol/digest"
)

const pointSize = 32

type point = *ristretto255.Element

// faces are the unmasked cards. They are hashed, so that nobody knows one as a
// multiple of another.
var faces = sync.OnceValue(func() (faces [Size]point) {
	for i := range faces {
		faces[i] = must(ristretto255.NewIdentityElement().SetUniformBytes(digest.Wide("card", digest.Int(i+1))))
	}
	return faces
})

// cardOf returns the card whose face p is, or 0.
func cardOf(p point) byte {
	cards := faces()
	return placeOf(p, cards[:])
}

// placeOf finds p among different points, counting from 1, or returns 0. It
// takes as long for every place, since the place may be a private look.
func placeOf(p point, among []point) byte {
	place := 0
	for i, q := range among {
		place += p.Equal(q) * (i + 1)
	}
	return byte(place)
}

func equalTo(p point) func(point) bool {
	return func(q point) bool { return p.Equal(q) == 1 }
}

// decodePoints accepts n valid points, all different and none the identity.
func decodePoints(data []byte, n int) ([]point, error) {
	if len(data) != n*pointSize {
		return nil, fmt.Errorf("%d bytes are not %d points", len(data), n)
	}
	points := make([]point, 0, n)
	for encoded := range slices.Chunk(data, pointSize) {
		p, err := ristretto255.NewIdentityElement().SetCanonicalBytes(encoded)
		switch {
		case err != nil:
			return nil, errors.New("a point is invalid")
		case p.Equal(ristretto255.NewIdentityElement()) == 1:
			return nil, errors.New("a point is the identity")
		case slices.ContainsFunc(points, equalTo(p)):
			return nil, errors.New("a point is repeated")
		}
		points = append(points, p)
	}
	return points, nil
}

func encodePoints(points []point) []byte {
	data := make([]byte, 0, len(points)*pointSize)
	for _, p := range points {
		data = append(data, p.Bytes()...)
	}
	return data
}

// must is for library calls that fail only on a length fixed in this package.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
