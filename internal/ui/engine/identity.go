package engine

import (
	"crypto/ed25519"
	"errors"

	"github.com/logic-highlow/highlow/internal/protocol/identity"
)

var errDamagedKey = withCode(codeStorage, errors.New("the stored key is damaged"))

func answerIdentity(page port, m Message, q question) error {
	if m.Type == "recover" {
		key, err := identity.Recover(q.Text)
		if err != nil {
			return withCode(codeBadRecovery, err)
		}
		return page.reply(m, key.Seed(), nil)
	}
	if len(q.Seed) != ed25519.SeedSize {
		return errDamagedKey
	}
	key := ed25519.NewKeyFromSeed(q.Seed)
	if m.Type == "prove" {
		return page.reply(m, identity.Login.Prove(key, q.Challenge, q.Host), nil)
	}
	return page.reply(m, map[string]any{"key": key.Public(), "recovery": identity.RecoveryCode(key)}, nil)
}
