package game

import (
	"encoding/binary"

	"github.com/logic-highlow/highlow/draft"
)

// A State is all that is public in a match at one moment. It is a small value
// without pointers: copy it to keep it, and compare it with ==.
type State struct {
	settings Settings
	phase    Phase
	turn     Seat
	winner   Seat
	resigned bool

	// A round is a draft and the decks played with its items.
	round       int8 // counts from 1
	roundOpener Seat
	offer       draft.Offer[Item]
	rankings    [2]draft.Ranking[Item] // in PhaseResolve
	items       [2]inventory

	deck       int8 // counts from 1, within a set or through a whole Z match
	deckOpener Seat
	turned     int8
	faceUp     Layout
	looked     [2]Slots // by each seat, since those slots were last shuffled

	action   Action // the call or item being resolved
	step     uint8  // of that item
	itemUsed bool   // this turn
	effects  effects

	tally tally
	race  race
}

// New returns a match that waits for its first ready check.
func New(settings Settings) (State, error) {
	if err := settings.Validate(); err != nil {
		return State{}, err
	}
	return State{
		settings: settings.WithDefaults(),
		turn:     Nobody, winner: Nobody, roundOpener: Nobody, deckOpener: Nobody,
	}, nil
}

// Phase returns the phase that the match is in.
func (s *State) Phase() Phase { return s.phase }

// Winner returns the match's winner in [PhaseOver], and [Nobody] before.
func (s *State) Winner() Seat { return s.winner }

// Sets returns the sets that each seat has won.
func (s *State) Sets() [2]int { return widen(s.tally.sets) }

func widen(pair [2]int8) [2]int { return [2]int{int(pair[0]), int(pair[1])} }

// AppendBinary appends the bytes that peers hash to compare their states. It
// never fails. Their layout is part of the rules: see docs/rules.md.
func (s *State) AppendBinary(b []byte) ([]byte, error) {
	b = append(b, byte(s.settings.Rules.Version()), byte(s.settings.Format), byte(s.settings.Draft), byte(s.settings.Sets))
	b = append(b, byte(s.phase), byte(s.turn), byte(s.winner), bit(s.resigned))

	b = append(b, byte(s.round), byte(s.roundOpener))
	b = appendBytes(b, s.offer[:])
	b = appendBytes(appendBytes(b, s.rankings[0][:]), s.rankings[1][:])
	b = appendBytes(appendBytes(b, s.items[0][:]), s.items[1][:])

	b = append(b, byte(s.deck), byte(s.deckOpener), byte(s.turned))
	b = appendBytes(b, s.faceUp[:])
	b = binary.BigEndian.AppendUint16(b, uint16(s.looked[0]))
	b = binary.BigEndian.AppendUint16(b, uint16(s.looked[1]))

	b = append(b, byte(s.action.Kind), byte(s.action.Item), byte(s.action.Target), s.step, bit(s.itemUsed))
	e := &s.effects
	b = appendBytes(b, []int8{e.shift.amount, e.shield.amount, e.stake.amount, e.trap[0].amount, e.trap[1].amount})

	return s.format().appendStanding(b, *s), nil
}

func appendBytes[T ~int8 | ~uint8](b []byte, values []T) []byte {
	for _, v := range values {
		b = append(b, byte(v))
	}
	return b
}

func bit(set bool) byte {
	if set {
		return 1
	}
	return 0
}
