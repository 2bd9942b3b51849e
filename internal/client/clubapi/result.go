package clubapi

import (
	"context"
	"crypto/ed25519"
	"errors"
	"net/http"

	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/peer"
)

// A Receipt is a club's answer to a result.
type Receipt struct {
	Ruling string
	Club   peer.Club
}

// Referee returns the key that signs the club's pairings.
func (s *Session) Referee(ctx context.Context) (ed25519.PublicKey, error) {
	var about struct{ Referee ed25519.PublicKey }
	err := s.ask(ctx, http.MethodGet, "", nil, &about)
	return about.Referee, err
}

// SendResult hands in a match that the referee never acknowledged.
func (s *Session) SendResult(ctx context.Context, u peer.Unsent, record []byte) (r Receipt, err error) {
	err = s.ask(ctx, http.MethodPost, "matches", map[string]any{"pairing": u.Pairing, "rematch": u.Rematch, "record": record}, &r)
	if err == nil && (r.Ruling == "" || len(r.Ruling) > ruling.MaxFile) {
		err = errors.New("the answer has no ruling")
	}
	return r, err
}
