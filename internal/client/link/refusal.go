package link

import (
	"fmt"

	"github.com/logic-highlow/highlow/internal/base/hint"
)

// A Code names the reason for which a server ends a socket.
type Code string

// The codes of a [TypeError] message.
const (
	CodeBadMessage   Code = "bad_message"
	CodeBadRoom      Code = "bad_room"
	CodeBadSettings  Code = "bad_settings"
	CodeBadTicket    Code = "bad_ticket"
	CodeNoRoom       Code = "no_room"
	CodeRoomFull     Code = "room_full"
	CodeReplaced     Code = "replaced"
	CodeTooLarge     Code = "too_large"
	CodeTooFast      Code = "too_fast"
	CodeTooSlow      Code = "too_slow"
	CodeNoHello      Code = "no_hello"
	CodeServerFull   Code = "server_full"
	CodeAddressFull  Code = "address_full"
	CodeShuttingDown Code = "shutting_down"
	CodeNoAnswer     Code = "no_answer"
	CodeRefused      Code = "refused"
)

// final reports whether asking again would be refused again.
func (c Code) final() bool {
	switch c {
	case CodeBadRoom, CodeBadSettings, CodeBadTicket, CodeNoRoom, CodeRoomFull, CodeReplaced, CodeRefused:
		return true
	}
	return false
}

// A Refusal is the error for a [TypeError] message.
type Refusal struct {
	Code Code
	text string
}

func (r Refusal) Error() string { return r.text }

// refusal words a server's error for a player. A server's own words may hold
// anything, so they are shown only quoted.
func refusal(m Message, room string) error {
	explain := func(text, advice string) error { return hint.With(Refusal{m.Code, text}, "%s", advice) }
	switch m.Code {
	case CodeNoRoom:
		return explain(fmt.Sprintf("no room %q", room), "check the code, or ask your friend for a new one")
	case CodeRoomFull:
		return explain(fmt.Sprintf("room %q is full", room), "two players are in it; choose another code")
	case CodeBadTicket:
		return explain("the server does not accept this match's ticket", "the ticket is too old or from another server; start a new match")
	case CodeReplaced:
		return explain("a newer connection took over this seat", "go on in the other window or process")
	case CodeServerFull:
		return explain("the server is full", "try again in a minute")
	case CodeAddressFull:
		return explain("too many players are connected from your network", "try again in a minute, or ask the host to raise --max-clients-per-address")
	case CodeTooFast:
		return explain("the server had too many tries in a short time", "wait a minute, then try again")
	case CodeTooSlow, CodeNoHello, CodeNoAnswer:
		return explain("the connection to the server could not keep up", "check your network, and try again")
	case CodeRefused:
		return explain(fmt.Sprintf("the server does not admit this player: %.200q", m.Detail), "ask its host")
	case CodeShuttingDown:
		return explain("the server is shutting down", "try again in a minute")
	}
	return explain(fmt.Sprintf("the server refused: %.40q, %.200q", m.Code, m.Detail), "check that this program and the server are up to date")
}
