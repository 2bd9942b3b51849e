package game

import "slices"

// Knowledge is what one seat has been told beyond the public [State]. A copy
// is independent of its original.
type Knowledge struct {
	seat    Seat
	looks   Layout // since those slots were last shuffled
	audited Layout
	sealed  [2]bool
	events  []Event // since the last view; never written in place once shared
}

// NewKnowledge returns what seat knows before a match: nothing.
func NewKnowledge(seat Seat) Knowledge { return Knowledge{seat: seat} }

// Observe takes in events, and keeps them for the next view. It passes over the
// other seat's private ones.
func (k *Knowledge) Observe(events ...Event) {
	// Always a new array, with room for these events, as a copy may share the old.
	k.events = k.learn(slices.Grow(slices.Clip(k.events), len(events)), events)
}

// learn takes in events, and appends to told those that the seat may know.
func (k *Knowledge) learn(told, events []Event) []Event {
	for i := range events {
		e := &events[i]
		switch e.Kind {
		case EventSaw:
			if e.Seat != k.seat {
				continue
			}
			k.looks.overlay(e.Cards)
		case EventSealed:
			k.sealed[e.Seat] = true
		case EventOffered, EventDeckBegan:
			k.looks, k.audited, k.sealed = Layout{}, Layout{}, [2]bool{}
		case EventScrambled:
			k.looks = k.looks.Only(^e.Slots)
		case EventAudited:
			k.audited = e.Cards
		default:
		}
		told = append(told, *e)
	}
	return told
}
