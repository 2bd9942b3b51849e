package engine

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
	"strconv"
	"strings"
)

const maxSeedRunes = 32

// A seed names a practice match. It is a number, or any word that a player likes.
type seed string

// seedOf returns the seed that was typed or, given none, a new one.
func seedOf(typed string) seed {
	runes := []rune(strings.TrimSpace(typed))
	if len(runes) == 0 {
		return seed(strconv.Itoa(100_000 + rand.IntN(900_000)))
	}
	return seed(strings.TrimSpace(string(runes[:min(len(runes), maxSeedRunes)])))
}

func (s seed) number() uint64 {
	if n, err := strconv.ParseUint(string(s), 10, 64); err == nil {
		return n
	}
	sum := sha256.Sum256([]byte(s))
	return binary.BigEndian.Uint64(sum[:])
}
