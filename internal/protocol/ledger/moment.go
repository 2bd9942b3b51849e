package ledger

import (
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/deck"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
)

// A Moment is one public state of the match, and how it came about.
type Moment struct {
	State   game.State
	Hash    digest.Hash
	After   [2]int         // how many of each seat's messages led to it
	Actions [2]game.Action // that led to it
	Events  game.Log

	Deck   *deck.Deck // on the table, or nil
	Hidden game.Slots // its face-down slots

	dealing  *dealing
	shuffles int
}

// Cards returns the whole deck as it lay, once an audit has had both its seeds.
func (m *Moment) Cards() game.Layout { return m.dealing.cards(m.shuffles) }

// Tell gives a seat the moment's events, and what cards say of its looks.
func (m *Moment) Tell(k *game.Knowledge, cards game.Layout) {
	for _, e := range m.Events {
		if seen := cards.Only(e.Slots); e.Kind == game.EventLooked && seen != (game.Layout{}) {
			k.Observe(game.Event{Kind: game.EventSaw, Seat: e.Seat, Slots: e.Slots, Cards: seen})
		}
		k.Observe(e)
	}
}

// decided returns the match's last moment, if no card or choice stands between
// it and m.
func (m *Moment) decided() (*Moment, bool) {
	if m.State.Phase() != game.PhaseAudit {
		return m, m.State.Phase() == game.PhaseOver
	}
	last := m.successor()
	if err := last.State.Answer(game.Answer{}, &last.Events); err != nil {
		panic("ledger: the rules refused an audit: " + err.Error())
	}
	last.Hash = hashState(&last.State)
	return last, last.State.Phase() == game.PhaseOver
}

// resignedBy returns the moment after seat resigns at m.
func (m *Moment) resignedBy(seat game.Seat) *Moment {
	last := m.successor()
	if err := last.State.Resign(seat, &last.Events); err != nil {
		panic("ledger: the rules refused a resignation: " + err.Error())
	}
	last.Hash = hashState(&last.State)
	return last
}

func (m *Moment) successor() *Moment {
	next := *m
	next.Events, next.Actions = nil, [2]game.Action{}
	return &next
}
