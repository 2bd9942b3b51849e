package signaling

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
)

// ticketLabel keeps these signatures apart from any other use of the secret.
const ticketLabel = "highlow ticket v1\x00"

// A ticket holds all that a server needs to seat a player again, so that the
// server itself can forget.
type ticket struct {
	Match    string          `json:"m"`
	Seat     int             `json:"s"`
	Opponent string          `json:"o"`
	Bot      bool            `json:"b,omitzero"` // the opponent is one
	Settings json.RawMessage `json:"r"`
	Key      []byte          `json:"k,omitzero"` // that its holder proved
	Expires  int64           `json:"e"`          // Unix time
}

// A ticketSigner signs tickets and checks them.
type ticketSigner struct{ secret []byte }

func newTicketSigner(secret []byte) (ticketSigner, error) {
	if len(secret) == 0 {
		secret = make([]byte, minSecretBytes)
		rand.Read(secret)
	}
	if len(secret) < minSecretBytes {
		return ticketSigner{}, fmt.Errorf("the secret has %d bytes, and needs at least %d", len(secret), minSecretBytes)
	}
	return ticketSigner{bytes.Clone(secret)}, nil
}

func (s ticketSigner) issue(t ticket) string {
	t.Expires = time.Now().Add(link.TicketLife).Unix()
	body, err := json.Marshal(t)
	if err != nil {
		panic("signaling: " + err.Error()) // settings are checked on arrival
	}
	return base64.RawURLEncoding.EncodeToString(append(s.sign(body), body...))
}

func (s ticketSigner) check(text string) (t ticket, ok bool) {
	signed, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil || len(signed) < sha256.Size {
		return t, false
	}
	signature, body := signed[:sha256.Size], signed[sha256.Size:]
	ok = hmac.Equal(signature, s.sign(body)) && json.Unmarshal(body, &t) == nil && time.Now().Unix() < t.Expires
	return t, ok
}

func (s ticketSigner) sign(body []byte) []byte {
	mac := hmac.New(sha256.New, s.secret)
	mac.Write([]byte(ticketLabel))
	mac.Write(body)
	return mac.Sum(nil)
}
