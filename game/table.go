package game

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
)

// A Player chooses for one seat. It is asked only when the view has legal
// actions, and ctx ends when its clock runs out.
type Player interface {
	Choose(ctx context.Context, v View) (Action, error)
}

// PlayerFunc makes a [Player] of a function.
type PlayerFunc func(ctx context.Context, v View) (Action, error)

// Choose calls f.
func (f PlayerFunc) Choose(ctx context.Context, v View) (Action, error) { return f(ctx, v) }

// A Table deals a local match from a seed, for practice, tests and bots. One
// seed gives the same offers and deals however the players play.
type Table struct {
	// OnStep, if set, is called after each step of the match, the dealer's
	// included, so that a screen can take a view of every one.
	OnStep func()

	seed      uint64
	state     State
	cards     Layout
	shuffles  uint64 // in this deck
	sealed    [2]Action
	knowledge [2]Knowledge
	chance    seededChance
	log       Log    // that some seat has not been told
	told      [2]int // how much of it each seat has
}

// NewTable returns a table that waits for both seats to be ready.
func NewTable(settings Settings, seed uint64) (*Table, error) {
	state, err := New(settings)
	if err != nil {
		return nil, err
	}
	return &Table{seed: seed, state: state, knowledge: [2]Knowledge{NewKnowledge(0), NewKnowledge(1)}}, nil
}

// Clone returns an independent copy, to return to later. It keeps OnStep.
func (t *Table) Clone() *Table {
	clone := *t
	clone.log = append(Log(nil), t.log...)
	return &clone
}

// State returns the match's public state.
func (t *Table) State() State { return t.state }

// Cards returns the latest deck as it was last shuffled, for a review. It is
// what no player may know.
func (t *Table) Cards() Layout { return t.cards }

// View returns seat's view, with the events since its last.
func (t *Table) View(seat Seat) View {
	var v View
	t.ViewInto(&v, seat)
	return v
}

// ViewInto is like [Table.View], but writes over v and its lists, which saves
// allocating them in a loop that keeps no view.
func (t *Table) ViewInto(v *View, seat Seat) {
	if v.Legal == nil {
		*v = blankView()
	}
	k, news := &t.knowledge[seat], t.log[t.told[seat]:]
	v.Events = k.learn(slices.Grow(v.Events[:0], len(news)), news)
	k.describe(v, &t.state)

	t.told[seat] = len(t.log)
	if both := t.told[seat.Other()]; both > 0 {
		t.log = t.log[:copy(t.log, t.log[both:])]
		t.told[0], t.told[1] = t.told[0]-both, t.told[1]-both
	}
}

// Awaits reports whether seat has a choice to make.
func (t *Table) Awaits(seat Seat) bool {
	switch phase := t.state.phase; {
	case !seat.valid():
		return false
	case phase.sealed():
		return t.sealed[seat].Kind == 0
	default:
		return (phase == PhasePick || phase == PhasePlay) && t.state.turn == seat
	}
}

// Apply takes seat's action, and deals on until a player must choose again.
func (t *Table) Apply(seat Seat, a Action) error {
	if t.state.phase.sealed() {
		if err := t.seal(seat, a); err != nil {
			return err
		}
	} else if err := t.state.Apply(seat, a, &t.log); err != nil {
		return err
	}
	t.stepped()
	for t.deal() {
		t.stepped()
	}
	return nil
}

// Resign ends the match in favour of seat's opponent.
func (t *Table) Resign(seat Seat) error {
	if err := t.state.Resign(seat, &t.log); err != nil {
		return err
	}
	t.stepped()
	return nil
}

// Play has two players finish the match, and returns the winner.
func (t *Table) Play(ctx context.Context, players [2]Player) (Seat, error) {
	for t.state.phase != PhaseOver {
		if err := ctx.Err(); err != nil {
			return Nobody, err
		}
		seat := Seat(0)
		if !t.Awaits(seat) {
			seat = 1
		}
		action, err := players[seat].Choose(ctx, t.View(seat))
		if err != nil {
			return Nobody, fmt.Errorf("seat %d: %w", seat, err)
		}
		if err := t.Apply(seat, action); err != nil {
			return Nobody, fmt.Errorf("seat %d cannot %v: %w", seat, action, err)
		}
	}
	return t.state.winner, nil
}

func (t *Table) stepped() {
	if t.OnStep != nil {
		t.OnStep()
	}
}

func (t *Table) seal(seat Seat, a Action) error {
	if err := t.state.Check(seat, a); err != nil {
		return err
	}
	if !t.Awaits(seat) {
		return refusal("that choice is already sealed")
	}
	t.sealed[seat] = a
	t.log.add(Event{Kind: EventSealed, Seat: seat})
	return nil
}

// deal answers one need, and reports false if that is up to a player.
func (t *Table) deal() bool {
	var answer Answer
	need := t.state.Need()
	switch need.Kind {
	case NeedNothing, NeedAction:
		return false
	case NeedSealed:
		if t.Awaits(0) || t.Awaits(1) {
			return false
		}
		answer.Actions, t.sealed = t.sealed, [2]Action{}
	case NeedChance:
		t.shuffles = 0
		answer.Chance = t.reseed()
	case NeedShuffle:
		t.shuffle(need.Slots)
	case NeedOpen, NeedAudit:
		answer.Cards = t.cards
	case NeedLook:
		t.log.add(Event{Kind: EventSaw, Seat: need.Seat, Slots: need.Slots, Cards: t.cards.Only(need.Slots)})
	}
	if err := t.state.Answer(answer, &t.log); err != nil {
		panic("game: the table's own answer was refused: " + err.Error())
	}
	return true
}

func (t *Table) shuffle(slots Slots) {
	t.shuffles++
	if slots == allSlots {
		t.cards, t.shuffles = Layout{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, 0
	}
	chance := t.reseed()
	places := make([]int, 0, NumCards)
	for slot := range slots.All() {
		places = append(places, slot)
		other := places[chance.IntN(len(places))]
		t.cards[slot], t.cards[other] = t.cards[other], t.cards[slot]
	}
}

// reseed gives each draft and shuffle draws of its own, so that what was played
// before cannot change them.
func (t *Table) reseed() *seededChance {
	s := &t.state
	occasion := uint64(s.round)<<24 | uint64(s.deck)<<16 | uint64(s.phase)<<8 | t.shuffles
	if s.phase == PhaseOffer {
		occasion = uint64(s.round) << 24 // the last set's length must not count
	}
	const spread = 0x9e3779b97f4a7c15 // odd, so that near seeds and occasions end far apart
	t.chance.pcg.Seed(t.seed*spread, (occasion+1)*spread)
	return &t.chance
}

// seededChance does its own reduction, which math/rand does not promise to keep.
type seededChance struct{ pcg rand.PCG }

// IntN has a bias of at most n in 2^64.
func (c *seededChance) IntN(n int) int { return int(c.pcg.Uint64() % uint64(n)) }
