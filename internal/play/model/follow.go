package model

import (
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/racegraph"
)

// A Reader says how likely an action is from an outlook. It never says zero.
type Reader func(theirs *Outlook, a game.Action) float64

// A Follower keeps up with a match through one seat's views, so as to read the
// opponent's choices. Where events are missing it reads nothing. The zero value is
// ready, and a copy is independent of its original.
type Follower struct {
	outlook Outlook
	keptUp  bool         // the outlook is true, up to the events
	events  []game.Event // never written in place, as a copy may share them
}

// Observe takes a view's events. Give it each view once, in order.
func (f *Follower) Observe(v *game.View) {
	for i, e := range slices.Backward(v.Events) {
		if beginsAfresh(e) {
			f.events = slices.Clone(v.Events[i:])
			return
		}
	}
	f.events = append(slices.Clip(f.events), v.Events...)
}

func beginsAfresh(e game.Event) bool {
	return e.Kind == game.EventSetBegan || e.Kind == game.EventRoundBegan && e.Number == 1
}

// Outlook returns the seat's in the view observed last, which [PositionOf] must suit.
func (f *Follower) Outlook(v *game.View, read Reader) Outlook {
	for events := f.events; len(events) > 0; {
		events = f.follow(v, events, read)
	}
	if now := PositionOf(v); !f.keptUp || f.outlook.Position != now || f.outlook.Seat != v.Seat {
		f.outlook = Outlook{Position: now, Seat: v.Seat}
	}
	f.keptUp, f.events = true, nil
	return f.outlook
}

// follow takes in the first event, with those that belong to it, and returns the rest.
func (f *Follower) follow(v *game.View, events []game.Event, read Reader) []game.Event {
	e, o := &events[0], &f.outlook
	seated := e.Seat == 0 || e.Seat == 1
	switch {
	case beginsAfresh(*e):
		start := Position{Z: e.Kind == game.EventRoundBegan, Draft: v.Settings.Draft, Turn: e.Seat, Deck: 1, Node: racegraph.Start}
		if !start.Z {
			start.TieWinner = TieWinner(start.Draft, e.Seat)
		}
		*o, f.keptUp = Outlook{Position: start, Seat: v.Seat}, seated
	case !f.keptUp:
	case e.Kind == game.EventClaimed, e.Kind == game.EventContested, e.Kind == game.EventFilled:
		if f.keptUp = seated && o.Phase == Drafting && slices.Contains(setsItems, e.Item); f.keptUp {
			o.Hands[e.Seat] |= HandOf(e.Item)
		}
	case e.Kind == game.EventDeckBegan:
		f.keptUp, o.Phase = o.Phase <= Dealing, Dealing
	case beginsMove(*e):
		n := 1
		for n < len(events) && !beginsMove(events[n]) && events[n].Kind != game.EventAudited {
			n++
		}
		// What was read in an earlier deck no longer matters.
		if slices.ContainsFunc(events, func(e game.Event) bool { return e.Kind == game.EventAudited }) {
			read = nil
		}
		f.keptUp = o.replay(events[:n], read)
		return events[n:]
	}
	return events[1:]
}

func beginsMove(e game.Event) bool {
	return e.Kind == game.EventTurned || e.Kind == game.EventThrough || e.Kind == game.EventActed && e.Action.Kind != game.Rank
}

// replay makes the move that the events tell of, if it is a possible one.
func (o *Outlook) replay(events []game.Event, read Reader) bool {
	a, next := events[0].Action, o.next()
	switch {
	case o.Phase == Dealing && a == Turn:
		next = 0
	case o.Phase != Playing, o.Chooses() == (a == Turn):
		return false
	case a != Turn && !slices.Contains(o.AppendMoves(nil), a):
		return false
	case read != nil && o.Turn == o.Seat.Other():
		o.Read(func(theirs *Outlook) float64 { return read(theirs, a) })
	}
	var cards game.Layout
	for i := range events {
		switch e := &events[i]; {
		case e.Kind == game.EventSaw, e.Kind == game.EventExposed:
			cards = e.Cards
		case e.Kind != game.EventSwapped && e.Card != 0:
			cards[next] = e.Card
		}
	}
	return o.Play(a, cards)
}
