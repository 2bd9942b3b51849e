package referee

import (
	"bytes"
	"errors"
	"slices"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/reserve"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// hellos is how many frames of a record come before its messages.
const hellos = 2

// A match is one that a seat has named: a pairing's first, or a rematch.
type match struct {
	id      string
	pairing *ruling.Pairing
	rematch int
	hellos  [2]*ledger.Hello

	// While neither seat is connected, only the record is kept.
	ledger   *ledger.Ledger
	places   map[string]int    // of each frame in the record
	messages []*ledger.Message // the record's, after its hellos
	record   []byte
	vouched  int // frames whose signatures are yet to be checked

	timers   [2]reserve.Timer
	running  [2]bool
	memo     *ruling.Memo // that a caller brought, until the timers have taken it up
	timed    bool         // the timers have begun
	lastHere [2]time.Time
	ruling   *ruling.Ruling
	late     game.Seat // whose time ran out, or game.Nobody
	held     [2]int    // how many of the record's first frames each seat has
	filing
}

// newMatch checks the hellos that frames begin with.
func newMatch(pairing *ruling.Pairing, rematch int, frames [][]byte) (*match, error) {
	parsed, err := wire.ParseAll(frames[:min(len(frames), hellos)])
	if err != nil {
		return nil, err
	}
	l, err := ledger.Begin(parsed, game.Nobody)
	switch {
	case err != nil:
		return nil, err
	case l == nil:
		return nil, errors.New("a call lacks a hello")
	case !pairing.Binds(l.View().Hellos, rematch):
		return nil, errors.New("the match does not belong to the pairing")
	}
	return &match{id: l.View().Match.String(), pairing: pairing, rematch: rematch, hellos: l.View().Hellos, ledger: l, places: map[string]int{}, late: game.Nobody}, nil
}

// add judges the frames that are new, and notes in has the place of each.
func (m *match) add(frames [][]byte, has map[int]bool) error {
	var unknown [][]byte
	for _, frame := range frames {
		if place, known := m.places[string(frame)]; known {
			has[place] = true
		} else {
			unknown = append(unknown, frame)
		}
	}
	parsed, err := wire.ParseAll(unknown)
	if err != nil {
		return err
	}
	messages, err := m.ledger.CheckAll(parsed, 0)
	if err != nil {
		return err
	}
	return m.keep(messages, has)
}

// addVouched is add for a frame that both seats have sent.
func (m *match) addVouched(data []byte, has map[int]bool) error {
	if place, known := m.places[string(data)]; known {
		has[place] = true
		return nil
	}
	frame, err := wire.Parse(data)
	if err != nil {
		return err
	}
	message, err := m.ledger.Vouch(frame)
	if err != nil {
		return err
	}
	m.vouched++
	return m.keep([]*ledger.Message{message}, has)
}

func (m *match) keep(messages []*ledger.Message, has map[int]bool) error {
	for _, message := range messages {
		if m.ledger.View().Chains[message.Seat].Holds(message) { // under another signature
			continue
		}
		place := len(m.ledger.Frames())
		if err := m.ledger.Add(message); err != nil {
			if m.ledger.Outcome().Reason == ledger.Cheat { // nothing after that counts
				return nil
			}
			return err
		}
		m.places[string(message.Frame)], has[place], m.messages = place, true, append(m.messages, message)
	}
	return nil
}

// isNamedBy reports whether a call is on this match, with nothing new to check.
func (m *match) isNamedBy(said ruling.ToReferee) bool {
	return m.ledger != nil && said.Call.Pairing == m.pairing.Line && said.Call.Rematch == m.rematch &&
		len(said.Frames) >= hellos && slices.EqualFunc(said.Frames[:hellos], m.ledger.Frames()[:hellos], bytes.Equal)
}

func (m *match) shelve() {
	if m.ledger != nil {
		m.record, m.ledger, m.places, m.messages = bytes.Clone(m.ledger.Record()), nil, nil, nil
	}
}

func (m *match) open() {
	if m.ledger != nil {
		return
	}
	l, err := ledger.Read(m.record, game.Nobody, func(_ *ledger.Ledger, message *ledger.Message) { m.messages = append(m.messages, message) })
	if err != nil {
		panic("referee: our own record cannot be read: " + err.Error())
	}
	m.ledger, m.places, m.record = l, map[string]int{}, nil
	for place, frame := range l.Frames() {
		m.places[string(frame)] = place
	}
}

// size is a measured guess: a ledger takes several times the bytes of its record.
func (m *match) size() int {
	const perMatch, ledgerFactor = 9 << 10, 9
	if m.ledger == nil {
		return perMatch + len(m.record) + len(m.unkept)
	}
	return perMatch + ledgerFactor*len(m.ledger.Record())
}
