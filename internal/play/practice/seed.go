package practice

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
	"strconv"
	"strings"
)

const maxSeedRunes = 32

// A Seed names a practice match. It is a number, or any word that a player likes.
type Seed string

// SeedOf returns the seed that was typed or, given none, a new one.
func SeedOf(typed string) Seed {
	runes := []rune(strings.TrimSpace(typed))
	if len(runes) == 0 {
		return Seed(strconv.Itoa(100_000 + rand.IntN(900_000)))
	}
	return Seed(strings.TrimSpace(string(runes[:min(len(runes), maxSeedRunes)])))
}

// Number returns what a table is dealt from.
func (s Seed) Number() uint64 {
	if n, err := strconv.ParseUint(string(s), 10, 64); err == nil {
		return n
	}
	sum := sha256.Sum256([]byte(s))
	return binary.BigEndian.Uint64(sum[:])
}
