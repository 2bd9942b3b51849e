// Package ruling holds what a referee signs, a [Pairing] and a [Ruling], and the
// messages that pass between it and a seat. docs/referee.md is the specification.
package ruling

import (
	"crypto/ed25519"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/hdevalence/ed25519consensus"

	"github.com/logic-highlow/highlow/internal/protocol/digest"
)

// maxSigned is the most bytes in a signed line. A pairing's settings take up to 512.
const maxSigned = 1024

// A signed line is a JSON object, a space, and in base64 the signature of the
// object's hash under a label.
func sign(label string, body any, key ed25519.PrivateKey) (line string, id digest.Hash) {
	text := encode(body)
	id = digest.Sum(label, text)
	return string(text) + " " + base64.StdEncoding.EncodeToString(ed25519.Sign(key, id[:])), id
}

// open reads a signed line into body, which may be where key points.
func open(label, line string, body any, key *ed25519.PublicKey) (id digest.Hash, err error) {
	space := strings.LastIndexByte(line, ' ')
	if space < 0 || len(line) > maxSigned || json.Unmarshal([]byte(line[:space]), body) != nil {
		return id, fmt.Errorf("the %s is damaged", label)
	}
	id = digest.Sum(label, []byte(line[:space]))
	signature, err := base64.StdEncoding.DecodeString(line[space+1:])
	if err != nil || !ed25519consensus.Verify(*key, id[:], signature) {
		return id, errors.New("the " + label + " has a false signature")
	}
	return id, nil
}

func encode(value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic("ruling: " + err.Error())
	}
	return text
}

// KeyOf derives a referee's key from its server's secret, so that all nodes share it.
func KeyOf(secret []byte) ed25519.PrivateKey {
	seed := digest.Derive(secret, "referee")
	return ed25519.NewKeyFromSeed(seed[:])
}
