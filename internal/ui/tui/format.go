package tui

import "github.com/logic-highlow/highlow/game"

// A format is what differs between the formats of a match. The screens ask
// [story.format], and name none.
type format interface {
	terms() terms
	readyTitle() string
	progress(deck int) string // deck is 0 during a draft
	standing() string         // both players', in the whole match
	status() string           // "" where it is enough to say whose turn it is
	position() (stake string, players []string)

	// Only the full screen asks for these.
	marks(seat game.Seat, atTable bool) (track, bar string) // beside a name, and opposite it
	stake() (label, number string)                          // what lies beside the Void
	declineButton() string
	flash() string // marks what the last move did, if it was weighty
}

// terms are the rules in which a format differs, as a player is told them.
type terms struct {
	goal, rules, leader, pickHelp string
	itemLimitKey                  string // of the catalogue, since a remark outlives a change of language
	youOpen, theyOpen             string // after the draft
	decline                       string // the move that is not a call; its first letter is its key
}

func (s *story) format() format {
	if s.View.Race != nil {
		return zFormat{s}
	}
	return setsFormat{s}
}
