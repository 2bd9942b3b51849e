package tournament

import (
	"errors"
	"fmt"
)

// ErrNoChange is the answer to an event that would change nothing, such as the
// second of a double tap. It is no fault, and the event need not be stored.
var ErrNoChange = errors.New("that changes nothing")

// A Refusal says why a plan or an event is impossible.
type Refusal struct {
	Why  string // one word, for programs
	Text string // for people, in English
}

func (r Refusal) Error() string { return r.Text }

// The words of [Refusal.Why].
const (
	whyTooFew     = "too_few"
	whyPast       = "past"
	whyFull       = "full"
	whyClosed     = "closed"
	whyField      = "field"
	whyRemoved    = "removed"
	whyNotEntered = "not_entered"
	whyTooOften   = "too_often"
	whyStarted    = "started"
	whyNotStarted = "not_started"
	whyFinished   = "finished"
	whyPlaying    = "playing"
	whyAdvanced   = "advanced"
	whyInvalid    = "invalid"
)

var (
	errFinished   = refuse(whyFinished, "the tournament is over")
	errNotStarted = refuse(whyNotStarted, "the tournament has not started")
	errNotEntered = refuse(whyNotEntered, "that player is not in the tournament")
	errRemoved    = refuse(whyRemoved, "the organiser has removed that player")
	errRoundIsOn  = refuse(whyPlaying, "the round is still being played")
	errNoMatch    = refuse(whyInvalid, "the round has no match")
)

func refuse(why, format string, args ...any) error {
	return Refusal{Why: why, Text: fmt.Sprintf(format, args...)}
}
