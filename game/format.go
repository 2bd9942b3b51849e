package game

import "github.com/logic-highlow/highlow/internal/rules"

// A format turns calls into a winner. Drafts, decks, calls and items are the
// same in every format.
//
// States pass by value: a pointer handed to an interface would move every
// caller's State to the heap, and searches copy millions of them.
type format interface {
	// pool names the items that a draft may offer.
	pool() rules.Pools
	// turnOfPick counts the turns of an alternating draft, from 0, when taken items are gone.
	turnOfPick(taken int) int
	// beginRound runs after a ready check, once the round has its opener.
	beginRound(s State, log *Log) State
	// deckOpener returns who moves first in the deck about to begin.
	deckOpener(s State) Seat
	// beginPlay runs once the deck's first card is turned.
	beginPlay(s State) State
	// declining names the format's way not to call, which the next two handle.
	declining() ActionKind
	checkDecline(s State) error
	decline(s State, log *Log) State
	// settleCall scores the card just turned, and plays on or ends the deck.
	settleCall(s State, card Card, right bool, log *Log) State
	// closeDeck runs after an audit, and leads to a deck, a round or the end.
	closeDeck(s State, log *Log) State
	// appendStanding appends the format's own part of the state's bytes.
	appendStanding(b []byte, s State) []byte
}

var formats = [...]format{FormatSets: setsFormat{}, FormatZ: zFormat{}}

func (s *State) format() format { return formats[s.settings.Format] }
