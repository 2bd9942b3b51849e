// Package narrate tells a match in words, in English or Japanese.
//
// A [Narrator] makes one line of one event, for a screen's log. A [Transcript]
// lays those lines out as a whole match. Neither knows any item by name: what
// they say of one comes from package game. Every screen and command has its
// [Result] worded here.
package narrate

import (
	"fmt"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
)

// A Narrator describes events. Its zero value speaks English.
type Narrator struct {
	Lang   string    // "ja", or anything else for English
	Names  [2]string // by seat
	Format game.Format
	Draft  draft.Style

	view     *game.View // the latest, if it is known
	timedOut bool       // the match's resignation was a clock's
}

// Line returns e as one line without a line break, or "" if it is not worth one.
func (n Narrator) Line(e game.Event) string {
	key := "log.event." + e.Kind.String()
	switch {
	case e.Kind == game.EventOffered:
		return n.say("log.offered", "items", n.items(e.Offer[:]))
	case e.Kind == game.EventActed:
		return n.action(n.name(e.Seat), e.Action)
	case e.Kind == game.EventBust:
		return n.bust(e)
	case e.Kind == game.EventAudited:
		return n.audit(e)
	case e.Kind == game.EventSetWon:
		return n.setWon(e)
	case e.Kind == game.EventRanked:
		return n.ranking(e.Seat)
	case e.Kind == game.EventResigned && n.timedOut:
		key = "log.timedOut"
	case e.Kind == game.EventDeckBegan && n.Format == game.FormatZ:
		key = "log.zDeck"
	case e.Kind == game.EventWrong && e.Number == 0:
		key = "log.uncountedMiss"
	case e.Kind == game.EventCleared && e.Number == game.WinningStage:
		key = "log.lastStage"
	}
	// Each text takes the values that its kind of event has.
	places, contents := n.slots(e.Slots, e.Cards)
	return n.say(key, "name", n.name(e.Seat), "item", e.Item.Name(), "card", e.Card, "number", e.Number,
		"points", n.points(e.Points), "correct", e.Score[0], "wrong", e.Score[1],
		"places", n.list(places), "contents", n.list(contents), "count", len(places))
}

func (n Narrator) action(name string, a game.Action) string {
	if a.Target != 0 {
		return n.say("log.aimed", "name", name, "item", a.Item.Name(), "target", a.Target.Label(n.Lang))
	}
	return n.say("log.action."+a.Kind.String(), "name", name, "item", a.Item.Name(), "items", n.items(a.Ranking[:]))
}

func (n Narrator) bust(e game.Event) string {
	line, opponent := n.say("log.bust", "card", e.Card), n.name(e.Seat.Other())
	if e.Item != 0 && e.Number > 0 {
		line = n.then(line, n.say("log.potKept", "item", e.Item.Name(), "pot", e.Number, "name", opponent))
	}
	switch {
	case e.Points > 0:
		return n.then(line, n.say("log.potGiven", "name", opponent, "points", n.points(e.Points)))
	case e.Number == 0:
		return n.then(line, n.say("log.potEmpty"))
	}
	return line
}

// audit tells only the Void: cards that a set's end left in the deck are noise.
func (n Narrator) audit(e game.Event) string {
	var hidden []string
	for slot := range e.Slots.All() {
		if slot >= game.DeckSize && e.Cards[slot] != 0 {
			hidden = append(hidden, fmt.Sprint(e.Cards[slot]))
		}
	}
	if len(hidden) == 0 {
		return ""
	}
	return n.say("log.void", "cards", n.list(hidden))
}

func (n Narrator) setWon(e game.Event) string {
	name, high, low := n.name(e.Seat), max(e.Score[0], e.Score[1]), min(e.Score[0], e.Score[1])
	if high == low {
		return n.say("log.setLevel."+n.Draft.String(), "name", name, "number", e.Number, "score", high)
	}
	return n.say("log.setWon", "name", name, "number", e.Number, "high", high, "low", low)
}
