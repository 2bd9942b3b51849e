package peer

import (
	"errors"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/deck"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// A message is a wire.Message whose signature holds.
type message struct {
	wire.Message
	id    digest.Hash
	frame []byte // as sent
	acked int    // how many of the opponent's messages its history holds
}

func (m *message) seat() game.Seat     { return game.Seat(m.Seat) }
func (m *message) origin() deck.Origin { return deck.Origin{Seat: m.Seat, Number: m.Number} }

func (m *message) breaks(rule, detail string) *Violation {
	return &Violation{m.seat(), m.Number, rule, detail}
}

// A chain is one seat's messages, in order.
type chain []*message

// head returns the ID of the last message, or zero.
func (c chain) head() digest.Hash {
	if len(c) == 0 {
		return digest.Hash{}
	}
	return c[len(c)-1].id
}

// holds reports whether the chain has exactly this message.
func (c chain) holds(m *message) bool { return m.Number < len(c) && c[m.Number].id == m.id }

// lengthAt returns the chain's length when id was its head.
func (c chain) lengthAt(id digest.Hash) (length int, ok bool) {
	for i, m := range slices.Backward(c) {
		if m.id == id {
			return i + 1, true
		}
	}
	return 0, id == digest.Hash{}
}

var (
	errFalseSignature = errors.New("a message has a false signature")
	errRepeated       = errors.New("a message is repeated")
	errUnknownHistory = errors.New("a message names a history that is not there")
)

// authenticate decodes a message frame and checks its signature. Whatever fails
// here proves nothing about anyone.
func (l *ledger) authenticate(frame wire.Frame) (*message, error) {
	m, err := l.decode(frame)
	if err == nil && !frame.SignedBy(l.hellos[m.Seat].Key, l.match) {
		return nil, errFalseSignature
	}
	return m, err
}

// decode leaves the signature to its caller.
func (l *ledger) decode(frame wire.Frame) (*message, error) {
	m := &message{id: frame.ID(l.match), frame: frame.Bytes()}
	if err := frame.Decode(&m.Message); err != nil {
		return nil, err
	}
	if m.Seat != 0 && m.Seat != 1 || m.Number < 0 {
		return nil, errors.New("a message has no seat or no number")
	}
	return m, nil
}

// add judges the next message, and sets l.violation if it breaks the protocol.
// After an error the message has had no effect, and must not be recorded.
func (l *ledger) add(m *message) error {
	own := l.chains[m.Seat]
	if own.holds(m) {
		return errRepeated
	}
	if m.Number < len(own) {
		l.violation = m.breaks(ruleEquivocation, "two different messages have this number")
		return nil
	}
	var known bool
	m.acked, known = l.chains[1-m.Seat].lengthAt(m.Ack)
	if !known || m.Number > len(own) || m.Prev != own.head() {
		return errUnknownHistory
	}
	if m.Number > 0 && m.acked < own[m.Number-1].acked {
		l.violation = m.breaks(ruleOutOfTurn, "it takes back an acknowledgement")
	} else {
		l.violation = l.judge(m)
	}
	// A faulty message joins no chain, as it may be too long for a proof to quote.
	if v := l.violation; v == nil || v.Seat != m.seat() || v.Message != m.Number {
		l.chains[m.Seat] = append(own, m)
	}
	return nil
}
