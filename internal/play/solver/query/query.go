// Package query reads positions as people write them, and answers them.
package query

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/textfile"
	"github.com/logic-highlow/highlow/internal/play/solver"
)

const (
	goal  = game.PointsPerSet
	calls = game.DeckSize - 1 // in a deck
)

// A query is a position as people write it. Every field is required: a missing
// one, read as zero, would silently ask about another position.
type query struct {
	Deck          *int  `json:"deck"`
	Seen          []int `json:"seen"` // this deck's turned cards, the base last
	Pot           *int  `json:"pot"`
	Score         *int  `json:"score"`
	OpponentScore *int  `json:"opponent_score"`
	OpenedSet     *bool `json:"opened_set"`
	OpenedDeck    *bool `json:"opened_deck"`
}

// parse reads a JSON object that is a position, or has one as "position".
func parse(text []byte) (solver.Position, error) {
	var line struct {
		query
		Position *query `json:"position"`
	}
	if err := json.Unmarshal(text, &line); err != nil {
		return solver.Position{}, textfile.ExplainJSON(err, "position")
	}
	q := &line.query
	if line.Position != nil {
		q = line.Position
	}
	if name := q.missing(); name != "" {
		return solver.Position{}, fmt.Errorf("the position has no %q", name)
	}
	if err := q.checkCards(); err != nil {
		return solver.Position{}, err
	}
	if err := q.checkStanding(); err != nil {
		return solver.Position{}, err
	}
	return q.position(), nil
}

func (q *query) missing() string {
	absent := []bool{
		q.Deck == nil, q.Seen == nil, q.Pot == nil, q.Score == nil,
		q.OpponentScore == nil, q.OpenedSet == nil, q.OpenedDeck == nil,
	}
	if i := slices.Index(absent, true); i >= 0 {
		return []string{"deck", "seen", "pot", "score", "opponent_score", "opened_set", "opened_deck"}[i]
	}
	return ""
}

func (q *query) checkCards() error {
	if len(q.Seen) < 1 || len(q.Seen) > calls {
		return fmt.Errorf("a player moves with 1 to %d cards seen, not %d", calls, len(q.Seen))
	}
	for i, card := range q.Seen {
		if card < 1 || card > game.NumCards {
			return fmt.Errorf("there is no card %d", card)
		}
		if slices.Contains(q.Seen[:i], card) {
			return fmt.Errorf("card %d is seen twice", card)
		}
	}
	return nil
}

func (q *query) checkStanding() error {
	deck, pot, mine, theirs, called := *q.Deck, *q.Pot, *q.Score, *q.OpponentScore, len(q.Seen)-1
	switch {
	case deck < 1 || deck > game.DecksPerSet:
		return fmt.Errorf("a set has decks 1 to %d, not %d", game.DecksPerSet, deck)
	case min(pot, mine, theirs) < 0:
		return errors.New("no score or pot is negative")
	case pot > called:
		return fmt.Errorf("a pot of %d cannot come from %d calls", pot, called)
	case theirs >= goal || mine >= goal-pot:
		return fmt.Errorf("the set is over at %d points, the pot included", goal)
	case mine+theirs+pot > calls*(deck-1)+called:
		return fmt.Errorf("%d points cannot come from %d calls", mine+theirs+pot, calls*(deck-1)+called)
	case deck == 1 && *q.OpenedSet != *q.OpenedDeck:
		return errors.New("whoever opens the set opens its first deck")
	case pot == called && !*q.OpenedDeck:
		return errors.New("the turn has not passed in this deck, so the player to move opened it")
	case called == 0 && mine > theirs:
		return errors.New("a deck is opened by whoever is behind")
	}
	return nil
}

func (q *query) position() solver.Position {
	base := q.Seen[len(q.Seen)-1]
	p := solver.Position{
		Standing: solver.Standing{
			Deck: int8(*q.Deck), Score: int8(*q.Score), OpponentScore: int8(*q.OpponentScore),
			OpenedSet: *q.OpenedSet, OpenedDeck: *q.OpenedDeck,
		},
		Pot:      int8(*q.Pot),
		Left:     int8(game.DeckSize - len(q.Seen)),
		FaceDown: int8(game.NumCards - len(q.Seen)),
		Below:    int8(base - 1),
	}
	for _, card := range q.Seen {
		if card < base {
			p.Below--
		}
	}
	return p
}
