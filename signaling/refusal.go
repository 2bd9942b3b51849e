package signaling

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
)

// A refusal is the last thing that a dismissed client is told.
type refusal struct {
	code    link.Code
	detail  string
	retryIn time.Duration
	match   string // in a full room
}

func refuse(code link.Code, detail string) *refusal { return &refusal{code: code, detail: detail} }

var (
	errBadMessage     = refuse(link.CodeBadMessage, "a message is a JSON object in a text frame, with the fields that its type needs")
	errBadRoom        = refuse(link.CodeBadRoom, "a room code is 4 to 16 letters and digits")
	errBadSettings    = refuse(link.CodeBadSettings, fmt.Sprintf("settings are a JSON object of at most %d bytes", link.MaxSettings))
	errBadTicket      = refuse(link.CodeBadTicket, "the ticket is too old, or not from this server")
	errNoRoom         = refuse(link.CodeNoRoom, "nobody is waiting in that room")
	errRoomFull       = refuse(link.CodeRoomFull, "that room has two players")
	errNoHouse        = refuse(link.CodeNoHouse, "this server has no bots of its own")
	errReplaced       = refuse(link.CodeReplaced, "a newer connection took this place")
	errTooLarge       = refuse(link.CodeTooLarge, fmt.Sprintf("a message is at most %d bytes, and a frame %d", link.MaxMessage, link.MaxFrame))
	errTooFast        = refuse(link.CodeTooFast, "too many messages")
	errAddressTooFast = refuse(link.CodeTooFast, "too many connections or joins come from your address")
	errGuessing       = refuse(link.CodeTooFast, "too many room codes or tickets were tried from your address")
	errTooSlow        = refuse(link.CodeTooSlow, "too many messages are unread")
	errNoHello        = refuse(link.CodeNoHello, "neither join nor resume came in time")
	errNoAnswer       = refuse(link.CodeNoAnswer, "no signal came in time for the opponent")
	errServerFull     = refuse(link.CodeServerFull, "the server is full")
	errAddressFull    = refuse(link.CodeAddressFull, "too many connections come from your address")
	errFalseProof     = refuse(link.CodeBadProof, "the proof does not answer this socket's challenge with the key that it named")
	errForeignProof   = refuse(link.CodeBadProof, "the proof is for an address that this server does not know as its own")
	errOtherKey       = refuse(link.CodeBadProof, "this socket has proved another key")
	errNoMatch        = refuse(link.CodeNoMatch, "no such match can be watched")
	errAudienceFull   = refuse(link.CodeAudienceFull, "there is no room for another spectator")
	errFeedTooLong    = refuse(link.CodeTooSlow, "the match has been told too often; ask for it again")
	errShuttingDown   = refuse(link.CodeShuttingDown, "the server is shutting down")
)

// watchable adds the match that a full room's players are in, unless that is "".
func (r refusal) watchable(match string) *refusal {
	r.match = match
	return &r
}

// notAdmitted passes on the words of [Config.Admit].
func notAdmitted(err error) *refusal {
	coded, _ := errors.AsType[link.Refusal](err)
	return &refusal{code: cmp.Or(coded.Code, link.CodeRefused), detail: fmt.Sprintf("%.*s", maxRefusalText, err), retryIn: coded.RetryIn}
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
	seconds := int((r.retryIn + time.Second - 1) / time.Second)
	return link.Message{Type: link.TypeError, Code: r.code, Detail: r.detail, RetryIn: seconds, Match: r.match}.Encode()
}
