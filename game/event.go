package game

import "github.com/logic-highlow/highlow/draft"

// An Event is one thing that happened. Its kind says which fields it uses.
type Event struct {
	Kind   EventKind         `json:"kind"`
	Seat   Seat              `json:"seat"` // or Nobody
	Action Action            `json:"action,omitzero"`
	Item   Item              `json:"item,omitzero"`
	Card   Card              `json:"card,omitzero"`
	Points int8              `json:"points,omitzero"`
	Number int8              `json:"number,omitzero"`
	Score  [2]int8           `json:"score,omitzero"`
	Slots  Slots             `json:"slots,omitzero"`
	Cards  Layout            `json:"cards,omitzero"`
	Offer  draft.Offer[Item] `json:"offer,omitzero"`
}

// EventKind tells the [Event]s apart. Its text form is its name in snake case,
// such as "set_began".
type EventKind uint8

// The kinds of [Event]. The dealer reports EventSealed and EventSaw, and the
// rules all others. Only EventSaw is private.
const (
	EventSealed    EventKind = iota + 1 // Seat is ready, or has locked in its ranking
	EventSetBegan                       // set Number, which Seat opens
	EventOffered                        // Offer
	EventClaimed                        // Seat drafted Item
	EventContested                      // both claimed Item, and chance gave it to Seat
	EventFilled                         // chance gave Item to Seat, whose list had run out
	EventDeckBegan                      // deck Number, in which Seat moves first
	EventTurned                         // Card is the deck's first
	EventActed                          // Seat took Action: a ranking, a call, a fold, a push or an item
	EventHit                            // Card made Seat's call right: Points more make a pot of Number
	EventBust                           // Card cost Seat a pot of Number; the opponent got Points; Item, if any, shielded the pot
	EventBanked                         // Points more give Seat a score of Number
	EventLooked                         // Seat alone saw Slots
	EventSaw                            // Seat's look showed Cards in Slots
	EventExposed                        // Seat turned Cards in Slots face up
	EventSwapped                        // Seat made Card the base; the old one is in Cards, at Slots
	EventScrambled                      // Seat had Slots shuffled
	EventAudited                        // the deck was fair; Slots held Cards, which are zero if a seed is missing
	EventSetWon                         // Seat won set Number with Score
	EventResigned                       // by Seat
	EventMatchWon                       // by Seat

	// Of the Z format alone.

	EventRoundBegan // draft Number, after which Seat has first refusal
	EventCorrect    // Card gave Seat correct answer Number of their stage
	EventWrong      // Card gave Seat wrong answer Number, or 0 where misses are not counted
	EventRests      // Seat sits out the next question
	EventOut        // Seat is out
	EventCleared    // Seat reached stage Number
	EventWiped      // that clear cost Seat the correct and wrong answers in Score
	EventReturned   // that clear brought Seat back in
	EventRevived    // both were out, so both are back with no counts
	EventThrough    // nobody could answer, and Card was turned
	EventRanked     // the decks ran out with Seat ahead
)

var eventNames = []string{
	"none", "sealed", "set_began", "offered", "claimed", "contested", "filled", "deck_began", "turned",
	"acted", "hit", "bust", "banked", "looked", "saw", "exposed", "swapped", "scrambled", "audited",
	"set_won", "resigned", "match_won",
	"round_began", "correct", "wrong", "rests", "out", "cleared", "wiped", "returned", "revived", "through", "ranked",
}

func (k EventKind) String() string { return nameOf(eventNames, k, "event") }

// MarshalText implements [encoding.TextMarshaler].
func (k EventKind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (k *EventKind) UnmarshalText(text []byte) error { return parseName(eventNames, k, "event", text) }

// A Log collects public events. A nil *Log discards them.
type Log []Event

func (l *Log) add(e Event) {
	if l != nil {
		*l = append(*l, e)
	}
}
