package signaling

import (
	"fmt"

	"github.com/logic-highlow/highlow/internal/client/link"
)

// A refusal is the last thing that a dismissed client is told.
type refusal struct {
	code   link.Code
	detail string
}

var (
	errBadMessage     = &refusal{link.CodeBadMessage, "a message is a JSON object in a text frame, with the fields that its type needs"}
	errBadRoom        = &refusal{link.CodeBadRoom, "a room code is 4 to 16 letters and digits"}
	errBadSettings    = &refusal{link.CodeBadSettings, fmt.Sprintf("settings are a JSON object of at most %d bytes", link.MaxSettings)}
	errBadTicket      = &refusal{link.CodeBadTicket, "the ticket is too old, or not from this server"}
	errNoRoom         = &refusal{link.CodeNoRoom, "nobody is waiting in that room"}
	errRoomFull       = &refusal{link.CodeRoomFull, "that room has two players"}
	errReplaced       = &refusal{link.CodeReplaced, "a newer connection took this place"}
	errTooLarge       = &refusal{link.CodeTooLarge, fmt.Sprintf("a message is at most %d bytes, and a frame %d", link.MaxMessage, link.MaxFrame)}
	errTooFast        = &refusal{link.CodeTooFast, "too many messages"}
	errAddressTooFast = &refusal{link.CodeTooFast, "too many connections or joins come from your address"}
	errGuessing       = &refusal{link.CodeTooFast, "too many room codes or tickets were tried from your address"}
	errTooSlow        = &refusal{link.CodeTooSlow, "too many messages are unread"}
	errNoHello        = &refusal{link.CodeNoHello, "neither join nor resume came in time"}
	errNoAnswer       = &refusal{link.CodeNoAnswer, "no signal came in time for the opponent"}
	errServerFull     = &refusal{link.CodeServerFull, "the server is full"}
	errAddressFull    = &refusal{link.CodeAddressFull, "too many connections come from your address"}
	errShuttingDown   = &refusal{link.CodeShuttingDown, "the server is shutting down"}
)

// notAdmitted passes on the words of [Config.Admit].
func notAdmitted(err error) *refusal {
	return &refusal{link.CodeRefused, fmt.Sprintf("%.*s", maxRefusalText, err)}
}

// reason is for the host, who has another cure for each kind of haste.
func (r *refusal) reason() string {
	switch r {
	case errAddressTooFast:
		return "address_too_fast"
	case errGuessing:
		return "guessing"
	}
	return string(r.code)
}

func (r *refusal) message() []byte {
	return link.Message{Type: link.TypeError, Code: r.code, Detail: r.detail}.Encode()
}
