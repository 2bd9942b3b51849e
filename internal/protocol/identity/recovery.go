package identity

import (
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"slices"
	"strings"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/typed"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
)

// A recovery code is this word with the version, and then the key's seed and a check, in groups of hex.
const (
	recoveryWord    = "highlow"
	recoveryVersion = '1'
	checkSize       = 4
	groupSize       = 4
	recoveryDigits  = 2 * (ed25519.SeedSize + checkSize)
)

// RecoveryCode returns the text that is all it takes to play as key.
func RecoveryCode(key ed25519.PrivateKey) string {
	code := recoveryWord + string(recoveryVersion)
	for group := range slices.Chunk(append(key.Seed(), checkOf(key.Seed())...), groupSize) {
		code += "-" + hex.EncodeToString(group)
	}
	return code
}

func checkOf(seed []byte) []byte {
	sum := digest.Sum("recovery code", seed)
	return sum[:checkSize]
}

// Recover reads a recovery code, in either case, however it is broken up, and whatever
// link or sentence stands around it. No error repeats any of the text.
func Recover(text string) (ed25519.PrivateKey, error) {
	version, rest := cutRecoveryWord(text)
	if version == 0 {
		return nil, hint.With(errors.New("that is no recovery code"), "a code begins with highlow1-; \"highlow key export\" and the page's key screen show it")
	}
	if version != recoveryVersion {
		return nil, hint.With(errors.New("the recovery code is from a newer highlow"), "upgrade, and try again")
	}
	digits := strings.Map(asHexDigit, rest)
	data, err := hex.DecodeString(digits[:min(len(digits), recoveryDigits)])
	if err != nil || len(digits) < recoveryDigits || !slices.Equal(data[ed25519.SeedSize:], checkOf(data[:ed25519.SeedSize])) {
		return nil, hint.With(errors.New("the recovery code is mistyped or cut short"), "it has nine groups of eight letters and digits")
	}
	return ed25519.NewKeyFromSeed(data[:ed25519.SeedSize]), nil
}

// IsRecoveryCode reports whether text holds the start of one.
func IsRecoveryCode(text string) bool {
	version, _ := cutRecoveryWord(text)
	return version != 0
}

// cutRecoveryWord takes the last, since a link's host or path may have the word too.
func cutRecoveryWord(text string) (version byte, rest string) {
	for _, after := range slices.Backward(strings.Split(strings.ToLower(typed.Narrow(text)), recoveryWord)[1:]) {
		if after != "" && after[0] >= '1' && after[0] <= '9' {
			return after[0], after[1:]
		}
	}
	return 0, ""
}

// asHexDigit drops what separates, and mends what is misread.
func asHexDigit(r rune) rune {
	switch {
	case r == 'o':
		return '0'
	case r == 'i', r == 'l':
		return '1'
	case r >= '0' && r <= '9', r >= 'a' && r <= 'z':
		return r
	}
	return -1
}
