package narrate

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
)

// Stakes says what a player should know of a match's rating, beyond its figures. It is
// "" while there is nothing, and between the first ready check and the end.
func (n Narrator) Stakes(c peer.Club, seat game.Seat, ended bool) string {
	switch opponent := c.Cards[seat.Other()]; {
	case c.Why != "" && (!ended || c.Rated):
		return cmp.Or(n.say("stakes.why."+c.Why), n.say("stakes.unrated"))
	case c.Rated && opponent.Provisional && !c.Cards[seat].Provisional && (!ended || c.Counted):
		return n.say("stakes.newcomer", "name", opponent.Name)
	}
	return ""
}

// Rating returns a card's figure, with a question mark while it is provisional.
func Rating(c peer.Card) string {
	if c.Provisional {
		return strconv.Itoa(c.Rating) + "?"
	}
	return strconv.Itoa(c.Rating)
}

// NewRating returns that of a match that has been counted, with its change.
func NewRating(c peer.Card) string { return fmt.Sprintf("%s (%+d)", Rating(c), c.Change) }
