package link

import (
	"fmt"
	"time"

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
	CodeNoHouse      Code = "no_house"

	// For a spectator.
	CodeNoMatch      Code = "no_match"
	CodeAudienceFull Code = "audience_full"
)

// The codes of a server's club.
const (
	CodeBadProof      Code = "bad_proof"
	CodeBanned        Code = "banned"
	CodeMembersOnly   Code = "members_only"
	CodeBadInvitation Code = "bad_invitation"
	CodeCooling       Code = "cooling"
	CodeNoTable       Code = "no_table" // of a tournament, that waits for this player

	// For a player who insists on rated play.
	CodeBadName   Code = "bad_name"
	CodeNameTaken Code = "name_taken"
	CodeClubDown  Code = "club_down"
	CodeClubFull  Code = "club_full"
	CodeNoClub    Code = "no_club" // which the client finds for itself
)

// clubAdvice has each of those, whose cause the server puts in words.
var clubAdvice = [...]struct {
	code   Code
	advice string
}{
	{CodeBadProof, "use the address that the server's host gives out, or ask them to set --public-url"},
	{CodeBanned, "ask the server's host"},
	{CodeMembersOnly, "ask the server's host for an invitation, and give it with --invitation"},
	{CodeBadInvitation, "ask the server's host for a new one"},
	{CodeCooling, "a private room needs no wait"},
	{CodeNoTable, "enter the tournament with --tournament"},
	{CodeBadName, "choose another with --name"},
	{CodeNameTaken, `choose another with --name; if it is yours, bring its key here with "highlow key import"`},
	{CodeClubDown, "try again in a minute, or play without --rated"},
	{CodeClubFull, "try again later, or play without --rated"},
}

// ClubAdvice returns what to try after a club's refusal, or "" for another code.
func (c Code) ClubAdvice() string {
	for _, known := range clubAdvice {
		if known.code == c {
			return known.advice
		}
	}
	return ""
}

// maxRetry bounds the wait that a server can ask for.
const maxRetry = time.Hour

// final reports whether asking again would be refused again.
func (c Code) final() bool {
	switch c {
	case CodeBadRoom, CodeBadSettings, CodeBadTicket, CodeNoRoom, CodeRoomFull, CodeReplaced, CodeRefused, CodeNoHouse:
		return true
	}
	return c.ClubAdvice() != ""
}

// A Refusal is the error for a [TypeError] message. A server's hook may return one too.
type Refusal struct {
	Code    Code
	Text    string
	RetryIn time.Duration // or 0, if waiting will not help
	Watch   string        // names the match in a full room, if that may have spectators
}

func (r Refusal) Error() string { return r.Text }

// RefusalIn returns the error for a [TypeError] message that answers no join.
func RefusalIn(m Message) error { return refusal(m, "") }

// refusal words a server's error for a player. A server's own words may hold
// anything, so they are shown only quoted.
func refusal(m Message, room string) error {
	retryIn := time.Duration(min(max(m.RetryIn, 0), int(maxRetry/time.Second))) * time.Second
	explain := func(text, advice string) error {
		return hint.With(Refusal{Code: m.Code, Text: text, RetryIn: retryIn}, "%s", advice)
	}
	if advice := m.Code.ClubAdvice(); advice != "" {
		return explain(fmt.Sprintf("the server's club says: %.200q", m.Detail), advice)
	}
	switch m.Code {
	case CodeNoRoom:
		return explain(fmt.Sprintf("no room %q", room), "check the code, or ask your friend for a new one")
	case CodeRoomFull:
		text := fmt.Sprintf("room %q is full", room)
		if IsWatchName(m.Match) {
			return hint.With(Refusal{Code: m.Code, Text: text, Watch: m.Match}, `to see its match, run "highlow watch %s" with the same --server`, m.Match)
		}
		return explain(text, "two players are in it; choose another code")
	case CodeNoMatch:
		return explain("there is no such match to watch", "it may be private, or long over; check the link and the server")
	case CodeAudienceFull:
		return explain("the match has as many spectators as it may", "try again in a minute")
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
	case CodeNoHouse:
		return explain("the server has no house bots", "ask its host to add --house-bots")
	case CodeShuttingDown:
		return explain("the server is shutting down", "try again in a minute")
	}
	return explain(fmt.Sprintf("the server refused: %.40q, %.200q", m.Code, m.Detail), "check that this program and the server are up to date")
}
