package peer

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"fmt"

	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// ErrIncompatible matches, by [errors.Is], the errors of two peers that cannot
// play each other: they differ in versions or settings, or share a seat or a key.
var ErrIncompatible = ledger.ErrIncompatible

// newHello begins its nonce with the mark of a signed pairing, if there is one.
func newHello(saved Saved, key ed25519.PrivateKey, mark []byte) (*ledger.Hello, error) {
	s, nonce := saved.Pairing.Settings.WithDefaults(), digest.Derive(saved.Secret, "hello")
	copy(nonce[:], mark)
	return ledger.ReadHello(wire.Sign(&wire.Hello{
		Protocol: wire.Version, Rules: s.Rules.Version(),
		Seat: int(saved.Pairing.Seat), Name: saved.Name, Bot: saved.Bot,
		Key: digest.Hash(key.Public().(ed25519.PublicKey)), Nonce: nonce,
		Format: s.Format.String(), Draft: s.Draft.String(), Sets: s.Sets,
		Clock: int(s.Clock), DraftClock: int(s.DraftClock), ReadyClock: int(s.ReadyClock), Odds: s.Odds,
	}, key, digest.Hash{}))
}

// recognise reports whether a restored hello is this session's, and adopts it. Its mark
// is taken on trust, as a store written for the first release keeps no signed pairing.
func (s *session) recognise(saved Saved, restored *ledger.Hello) bool {
	hello, err := newHello(saved, s.key, restored.Nonce[:ruling.MarkSize])
	if err != nil || !bytes.Equal(hello.Frame.Body, restored.Frame.Body) {
		return false
	}
	s.hello = hello
	return true
}

func settingsOf(h *ledger.Hello) Settings {
	return Settings{h.Settings, Clock(h.Clock), Clock(h.DraftClock), Clock(h.ReadyClock), h.Odds}
}

func identityOf(h *ledger.Hello) Identity { return Identity{h.ShownName(), h.Key[:], h.Bot} }

// follow makes s a rematch of last, with the same opponent. Otherwise a relay
// could step in between two friends after they had compared their safety codes.
func (s *session) follow(last *session) {
	if last != nil {
		s.onlyFor = &last.ledger.View().Hellos[s.seat.Other()].Key
		s.timing.serverLost = last.timing.serverLost
	}
}

// meet returns the match that the opponent's hello would begin. A session plays
// only the versions of its own hello, however many its ledger could judge.
func (s *session) meet(frame wire.Frame) (*ledger.Ledger, error) {
	if ours, theirs := s.hello.Frame.Versions(), frame.Versions(); theirs != ours && theirs != (wire.Versions{}) {
		older := "the opponent"
		if theirs.Protocol > ours.Protocol || theirs.Rules > ours.Rules {
			older = "this player"
		}
		return nil, fmt.Errorf("%w: the opponent plays protocol %d and rules %d, and this player %d and %d, so %s needs a newer version",
			ErrIncompatible, theirs.Protocol, theirs.Rules, ours.Protocol, ours.Rules, older)
	}
	theirs, err := ledger.ReadHello(frame)
	if err != nil {
		return nil, err
	}
	if s.onlyFor != nil && *s.onlyFor != theirs.Key {
		return nil, errors.New("a rematch is answered by another key")
	}
	var hellos [2]*ledger.Hello
	hellos[s.seat], hellos[s.seat.Other()] = s.hello, theirs
	if err := s.checkTerms(hellos); err != nil {
		return nil, err
	}
	return ledger.New(hellos, s.seat)
}
