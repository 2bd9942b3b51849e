// Package identity treats a key as a player: it shows one to people, proves it to a
// server, and moves it to another device.
package identity

import (
	"crypto/ed25519"
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/typed"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
)

// Show returns a key as people read it, which is also how JSON has it.
func Show(key []byte) string { return base64.StdEncoding.EncodeToString(key) }

// Parse undoes [Show]. It also takes the URL-safe alphabet, and does without the padding.
func Parse(text string) (ed25519.PublicKey, error) {
	plain := strings.NewReplacer("-", "+", "_", "/").Replace(strings.Trim(typed.Narrow(text), " \t\r\n\"="))
	key, err := base64.RawStdEncoding.DecodeString(plain)
	if err != nil || len(key) != ed25519.PublicKeySize {
		if IsRecoveryCode(text) { // which must not be repeated in a log
			text = "a recovery code"
		} else {
			text = fmt.Sprintf("%.50q", text)
		}
		return nil, hint.With(fmt.Errorf("%s is not a key", text), `a key has 44 characters and ends in "="; "highlow key" and "highlow club players" show them`)
	}
	return key, nil
}

// A Purpose is what a key is proved for. A proof for a socket, which a terminal gives
// to any server, must not serve as an admin's login.
type Purpose string

// The purposes, as the labels of what is signed.
const (
	Socket Purpose = "key proof"
	Login  Purpose = "club login"
)

// Prove answers a server's challenge. The host is the one that was dialled, so that a
// server cannot pass another's challenge on, and play there under its guest's key.
func (p Purpose) Prove(key ed25519.PrivateKey, challenge, host string) []byte {
	return ed25519.Sign(key, p.statement(challenge, host))
}

// Proves reports whether proof is the key's answer.
func (p Purpose) Proves(key ed25519.PublicKey, challenge, host string, proof []byte) bool {
	return len(key) == ed25519.PublicKeySize && ed25519.Verify(key, p.statement(challenge, host), proof)
}

func (p Purpose) statement(challenge, host string) []byte {
	sum := digest.Sum(string(p), []byte(challenge), []byte(host))
	return sum[:]
}
