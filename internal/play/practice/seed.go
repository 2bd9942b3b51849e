package practice

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/base/typed"
)

const maxSeedRunes = 32

// A Seed names a practice match. It is a number, or any word that a player likes.
type Seed string

// SeedOf returns the seed that was typed, on whatever keyboard, or, given none, a new one.
func SeedOf(text string) Seed {
	runes := []rune(strings.TrimSpace(names.NFC(typed.Narrow(text))))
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
