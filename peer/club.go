package peer

import (
	"bytes"
	"encoding/json"
	"errors"
	"time"

	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/reserve"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
)

// receiptTime is how long a rated match waits for its ruling, which the club must store first.
const receiptTime = 5 * time.Second

// A Club is what a server's club says of a match. It is all the server's word.
type Club struct {
	Present bool `json:"-"`     // the server keeps one
	Rated   bool `json:"rated"` // the match is meant to count
	// Counted says that it does, and that the club has stored it.
	Counted bool `json:"counted"`
	// Why is one word for why the match does not count, if this seat asked that it
	// should. docs/referee.md lists them.
	Why    string  `json:"why,omitzero"`
	Cards  [2]Card `json:"cards,omitzero"`  // by seat, in a rated match, soon after the peers meet
	Guests [2]bool `json:"guests,omitzero"` // the seat's name is another key's
	// Tournament is the id of the one that the match belongs to. Such a match has no rematch.
	Tournament string `json:"tournament,omitzero"`
}

// A Card is a player's standing in the format of a match. Once that is counted, it includes it.
type Card struct {
	Name        string `json:"name"`
	Rating      int    `json:"rating"`
	Error       int    `json:"error"`
	Provisional bool   `json:"provisional"`
	Matches     int    `json:"matches"`
	Wins        int    `json:"wins"`   // against this opponent
	Change      int    `json:"change"` // of the rating, by this match
}

// Unsent is what it takes, beside the record, to give a club a result later.
// docs/club-api.md says how.
type Unsent struct {
	Pairing string `json:"pairing"`
	Rematch int    `json:"rematch"`
}

const (
	whyPending = "pending"
	whyAborted = string(ruling.Aborted)
	whyLimit   = "limit"
)

var errUnbound = errors.New("a hello does not belong to the rated pairing")

func (r *refereeing) rated() bool { return r.pairing != nil && r.pairing.Rated }

func (r *refereeing) watchable() bool { return r.pairing != nil && r.pairing.Watchable() }

// checkEntrant refuses to sit down under another key than the one that was proved.
func (s *session) checkEntrant() error {
	if r := &s.referee; r.rated() && !bytes.Equal(r.pairing.Players[s.seat].Key, s.hello.Key[:]) {
		return errors.New("a rated match must be played with the key that was proved to the server")
	}
	return nil
}

// checkTerms keeps an opponent from slipping out of a rated match by its hello.
func (s *session) checkTerms(hellos [2]*ledger.Hello) error {
	if r := &s.referee; r.rated() && !r.pairing.Binds(hellos, r.rematch) {
		return errUnbound
	}
	return nil
}

func (s *session) hearClub(data []byte) {
	var said Club
	if !s.referee.rated() || json.Unmarshal(data, &said) != nil {
		return
	}
	for seat, card := range said.Cards {
		said.Cards[seat].Name = names.Clean(card.Name, "")
	}
	s.referee.club = said
}

// unsent reports whether the record proves a result that the club may lack.
func (s *session) unsent() bool {
	r := &s.referee
	return r.rated() && s.result != nil && s.result.Proven && !s.calledOff() &&
		(r.ruling == nil || r.ruling.OutrankedBy(s.ledger.Outcome()) || r.club.Why == whyLimit)
}

// calledOff reports whether a match that has a result ended too soon to count.
func (s *session) calledOff() bool {
	return s.ledger != nil && s.result.Reason == ReasonResigned && !s.ledger.View().Begun()
}

func (s *session) club() Club {
	r := &s.referee
	if r.pairing == nil || !r.pairing.Club {
		return Club{}
	}
	c := Club{Present: true, Rated: r.rated(), Why: r.pairing.Players[s.seat].Why, Cards: r.club.Cards, Tournament: r.pairing.Table.Tournament}
	for seat, entrant := range r.pairing.Players {
		c.Guests[seat] = entrant.Guest || entrant.Key != nil && s.ledger != nil && !bytes.Equal(entrant.Key, s.ledger.View().Hellos[seat].Key[:])
	}
	switch {
	case !c.Rated || s.result == nil:
	case s.calledOff():
		c.Why = whyAborted
	case !s.unsent():
		c.Counted, c.Why = r.club.Counted && s.result.Refereed, r.club.Why
	case s.done || s.reached(s.timing.ended.Add(reserve.Patience)):
		c.Why = whyPending
	}
	return c
}

// noteClub keeps the result up to date with what the club has said.
func (s *session) noteClub() {
	if s.result == nil {
		return
	}
	var unsent Unsent
	if s.unsent() {
		unsent = Unsent{s.referee.pairing.Line, s.referee.rematch}
	}
	if c := s.club(); c != s.result.Club || unsent != s.result.Unsent {
		noted := *s.result // the screen may hold the one before
		noted.Club, noted.Unsent = c, unsent
		s.result, s.screen.pending = &noted, true
	}
}
