package ledger

import (
	"cmp"
	"crypto/ed25519"
	"errors"
	"fmt"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/record"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// ErrIncompatible matches, by [errors.Is], the errors of hellos that make no match.
var ErrIncompatible = errors.New("the players cannot meet")

// A Hello is a checked introduction, with the frame that it came in.
type Hello struct {
	wire.Hello
	Frame    wire.Frame
	Settings game.Settings
}

// ReadHello accepts every version that this build can judge. For a later one, the
// error matches [record.ErrNewer].
func ReadHello(frame wire.Frame) (*Hello, error) {
	if protocol := frame.Versions().Protocol; protocol > wire.Version {
		return nil, fmt.Errorf("%w, with protocol %d", record.ErrNewer, protocol)
	}
	h := &Hello{Frame: frame}
	if err := frame.Decode(&h.Hello); err != nil {
		return nil, err
	}
	if !frame.SignedBy(h.Key, digest.Hash{}) {
		return nil, errors.New("a hello has a false signature")
	}
	err := h.check()
	switch {
	case errors.Is(err, game.ErrUnknownRules):
		return nil, fmt.Errorf("%w, with rules %d", record.ErrNewer, h.Rules)
	case err != nil:
		return nil, fmt.Errorf("%w: %w", ErrIncompatible, err)
	}
	return h, nil
}

func (h *Hello) check() (err error) {
	s := &h.Settings
	s.Sets = h.Sets
	if s.Rules, err = game.RulesOf(h.Rules); err != nil {
		return err
	}
	err = cmp.Or(s.Format.UnmarshalText([]byte(h.Format)), s.Draft.UnmarshalText([]byte(h.Draft)))
	switch {
	case err != nil:
		return err
	case h.Protocol < 1:
		return fmt.Errorf("there is no protocol %d", h.Protocol)
	case anyoneCanSignFor(h.Key):
		return errors.New("a key is one that anyone can sign for")
	case !names.Valid(h.Name):
		return errors.New("a name is empty, too long or holds control characters")
	case *s != s.WithDefaults():
		return errors.New("a hello leaves a setting out")
	}
	return cmp.Or(s.Validate(), CheckClocks(h.Clock, h.DraftClock, h.ReadyClock))
}

// CheckClocks reports the first that is neither a fair number of seconds, nor -1 for off.
func CheckClocks[Seconds ~int](clocks ...Seconds) error {
	const longest = 3600
	for _, clock := range clocks {
		if clock != -1 && (clock < 1 || clock > longest) {
			return fmt.Errorf("a clock is off or 1 to %d seconds, not %d", longest, clock)
		}
	}
	return nil
}

// anyoneCanSignFor reports whether key has small order. The signature (identity,
// 0) then holds for every frame, so that a record would prove nothing.
func anyoneCanSignFor(key digest.Hash) bool {
	signature := make([]byte, ed25519.SignatureSize)
	signature[0] = 1
	return wire.Frame{Signature: signature}.SignedBy(key, digest.Hash{})
}

// matchOf returns the identity of the match between two hellos, in seat order.
func matchOf(hellos [2]*Hello) (digest.Hash, error) {
	a, b := hellos[0], hellos[1]
	switch {
	case a.Seat != 0 || b.Seat != 1:
		return digest.Hash{}, fmt.Errorf("%w: they claim seats %d and %d", ErrIncompatible, a.Seat, b.Seat)
	case a.Key == b.Key:
		return digest.Hash{}, fmt.Errorf("%w: both have the same key", ErrIncompatible)
	case a.Settings != b.Settings || a.Clock != b.Clock || a.DraftClock != b.DraftClock || a.ReadyClock != b.ReadyClock || a.Odds != b.Odds:
		return digest.Hash{}, fmt.Errorf("%w: their settings differ", ErrIncompatible)
	}
	return digest.Sum("match", a.Frame.Body, b.Frame.Body), nil
}

// ShownName cleans the name: one that is valid can still be blank, or a tower of marks.
func (h *Hello) ShownName() string { return names.Clean(h.Name, "Player") }
