package ruling

import (
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"fmt"
	"time"

	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/record"
)

// version is that of a pairing, and of all that is said and signed under it.
const version = 1

// MarkSize is how many bytes of a hello's nonce tie it to its pairing.
const MarkSize = 16

// A Pairing is a server's signed word that it brought two players together.
type Pairing struct {
	Version  int               `json:"version"`
	ID       string            `json:"id"` // the server's random name for it
	Time     time.Time         `json:"time"`
	Settings json.RawMessage   `json:"settings"`
	Key      ed25519.PublicKey `json:"key"` // the referee's
	Terms

	Line string `json:"-"` // as signed
	hash digest.Hash
}

// Terms are a club's part of a [Pairing]. A server without one leaves them out.
type Terms struct {
	Club    bool       `json:"club,omitzero"`
	Rated   bool       `json:"rated,omitzero"`
	Players [2]Entrant `json:"players,omitzero"`
	Table   Table      `json:"table,omitzero"`
	// Spectators says that a room's opener allows them. It needs no club.
	Spectators bool `json:"spectators,omitzero"`
}

// Watchable reports whether anybody who knows a match's id may watch it.
func (t Terms) Watchable() bool { return t.Rated || t.Spectators }

// A Table is the place of a tournament's match, which is always rated.
type Table struct {
	Tournament string `json:"tournament"`
	Round      int    `json:"round"`
	Number     int    `json:"number"`
}

// An Entrant is what a club knows of a seat.
type Entrant struct {
	Key   ed25519.PublicKey `json:"key,omitzero"`   // if it has proved one
	Guest bool              `json:"guest,omitzero"` // its name is another key's
	Why   string            `json:"why,omitzero"`   // it is not rated, if it asked to be
}

// NewPairing signs a pairing. Its settings are a JSON object.
func NewPairing(id string, settings []byte, terms Terms, now time.Time, key ed25519.PrivateKey) *Pairing {
	p := &Pairing{Version: version, ID: id, Time: stamp(now), Settings: settings, Key: key.Public().(ed25519.PublicKey), Terms: terms}
	p.Line, p.hash = sign("pairing", p, key)
	return p
}

func stamp(now time.Time) time.Time { return now.UTC().Truncate(time.Second) }

// ReadPairing checks that a pairing is signed by the key that it names. Whose key
// that is, the caller must judge.
func ReadPairing(line string) (_ *Pairing, err error) {
	p := &Pairing{Line: line}
	if p.hash, err = open("pairing", line, p, &p.Key); err != nil {
		return nil, err
	}
	if p.Version != version {
		return nil, fmt.Errorf("%w, as a pairing of version %d", record.ErrNewer, p.Version)
	}
	return p, nil
}

// Mark returns how each hello's nonce begins in the pairing's first match, or in
// its rematch of that number.
func (p *Pairing) Mark(rematch int) []byte {
	mark := p.hash
	if rematch != 0 {
		mark = digest.Sum("rematch", p.hash[:], digest.Int(rematch))
	}
	return mark[:MarkSize]
}

// Binds reports whether both hellos bear the mark and, if the pairing is rated, its keys.
func (p *Pairing) Binds(hellos [2]*ledger.Hello, rematch int) bool {
	mark := p.Mark(rematch)
	for seat, hello := range hellos {
		if !bytes.HasPrefix(hello.Nonce[:], mark) || p.Rated && !bytes.Equal(hello.Key[:], p.Players[seat].Key) {
			return false
		}
	}
	return rematch == int(int32(rematch))
}
