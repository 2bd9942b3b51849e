package peer

import (
	"crypto/ed25519"
	"errors"
	"fmt"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// ErrIncompatible matches, by [errors.Is], the errors of two peers that cannot
// play each other: they differ in versions or settings, or share a seat or a key.
var ErrIncompatible = errors.New("the players cannot meet")

// A hello is a checked introduction, with the frame that it came in.
type hello struct {
	wire.Hello
	frame    wire.Frame
	settings Settings
	onlyFor  *digest.Hash // in a rematch, the one key that our own hello will meet
}

func newHello(seat game.Seat, who Identity, s Settings, nonce digest.Hash) *wire.Hello {
	s = s.WithDefaults()
	return &wire.Hello{
		Protocol: wire.Version, Rules: game.RulesVersion,
		Seat: int(seat), Name: who.Name, Bot: who.Bot, Key: digest.Hash(who.Key), Nonce: nonce,
		Format: s.Format.String(), Draft: s.Draft.String(), Sets: s.Sets,
		Clock: int(s.Clock), DraftClock: int(s.DraftClock), ReadyClock: int(s.ReadyClock), Odds: s.Odds,
	}
}

func readHello(frame wire.Frame) (*hello, error) {
	protocol, rules, err := frame.Versions()
	if frame.Type == wire.TypeHello && err == nil && (protocol != wire.Version || rules != game.RulesVersion) {
		return nil, fmt.Errorf("%w: one has protocol %d and rules %d, and this highlow has %d and %d",
			ErrIncompatible, protocol, rules, wire.Version, game.RulesVersion)
	}
	h := &hello{frame: frame}
	if err := frame.Decode(&h.Hello); err != nil {
		return nil, err
	}
	if !frame.SignedBy(h.Key, digest.Hash{}) {
		return nil, errors.New("a hello has a false signature")
	}
	if anyoneCanSignFor(h.Key) {
		return nil, fmt.Errorf("%w: a key is one that anyone can sign for", ErrIncompatible)
	}
	if !names.Valid(h.Name) {
		return nil, fmt.Errorf("%w: a name is empty, too long or holds control characters", ErrIncompatible)
	}
	if err := h.readSettings(); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrIncompatible, err)
	}
	return h, nil
}

// anyoneCanSignFor reports whether key has small order. The signature (identity,
// 0) then holds for every frame, so that a record would prove nothing.
func anyoneCanSignFor(key digest.Hash) bool {
	signature := make([]byte, ed25519.SignatureSize)
	signature[0] = 1
	return wire.Frame{Signature: signature}.SignedBy(key, digest.Hash{})
}

// follow makes s a rematch of last, with the same opponent. Otherwise a relay
// could step in between two friends after they had compared their safety codes.
func (s *session) follow(last *session) {
	if last != nil {
		s.hello.onlyFor = &last.ledger.hellos[s.seat.Other()].Key
	}
}

func (h *hello) meets(other *hello) bool { return h.onlyFor == nil || *h.onlyFor == other.Key }

func (h *hello) readSettings() error {
	s := &h.settings
	s.Sets, s.Odds = h.Sets, h.Odds
	s.Clock, s.DraftClock, s.ReadyClock = Clock(h.Clock), Clock(h.DraftClock), Clock(h.ReadyClock)
	if err := s.Format.UnmarshalText([]byte(h.Format)); err != nil {
		return err
	}
	if err := s.Draft.UnmarshalText([]byte(h.Draft)); err != nil {
		return err
	}
	if *s != s.WithDefaults() {
		return errors.New("a hello leaves a setting out")
	}
	return s.Validate()
}

// identity cleans the name: one that is valid can still be blank, or a tower of marks.
func (h *hello) identity() Identity { return Identity{names.Clean(h.Name, "Player"), h.Key[:], h.Bot} }

// matchOf returns the identity of the match between two hellos, in seat order.
func matchOf(hellos [2]*hello) (digest.Hash, error) {
	a, b := hellos[0], hellos[1]
	switch {
	case !a.meets(b) || !b.meets(a):
		return digest.Hash{}, errors.New("a rematch is answered by another key")
	case a.Seat != 0 || b.Seat != 1:
		return digest.Hash{}, fmt.Errorf("%w: they claim seats %d and %d", ErrIncompatible, a.Seat, b.Seat)
	case a.Key == b.Key:
		return digest.Hash{}, fmt.Errorf("%w: both have the same key", ErrIncompatible)
	case a.settings != b.settings:
		return digest.Hash{}, fmt.Errorf("%w: their settings differ", ErrIncompatible)
	}
	return digest.Sum("match", a.frame.Body, b.frame.Body), nil
}
