package ledger

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"fmt"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/deck"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// A Message is a wire.Message whose signature holds. Only [Ledger.Check] and
// [Ledger.Sign] make one.
type Message struct {
	wire.Message
	Frame []byte // as sent
	Acked int    // how many of the opponent's messages its history holds, once it is added
	id    digest.Hash
}

func (m *Message) seat() game.Seat     { return game.Seat(m.Seat) }
func (m *Message) origin() deck.Origin { return deck.Origin{Seat: m.Seat, Number: m.Number} }

func (m *Message) breaks(rule, detail string) *Violation {
	return &Violation{m.seat(), m.Number, rule, detail}
}

// A Chain is one seat's messages, in order.
type Chain []*Message

// HasMet reports whether the chain acknowledges any message of the opponent's.
func (c Chain) HasMet() bool { return len(c) > 0 && c[len(c)-1].Acked > 0 }

// head returns the ID of the last message, or zero.
func (c Chain) head() digest.Hash {
	if len(c) == 0 {
		return digest.Hash{}
	}
	return c[len(c)-1].id
}

// Holds reports whether the chain has exactly this message.
func (c Chain) Holds(m *Message) bool { return m.Number < len(c) && c[m.Number].id == m.id }

// lengthAt returns the chain's length when id was its head.
func (c Chain) lengthAt(id digest.Hash) (length int, ok bool) {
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
	errConvicted      = errors.New("a message follows the proof of a cheat")
	errUnknownHistory = errors.New("a message names a history that is not there")
)

// Check decodes a message frame and checks its signature. Whatever fails
// here proves nothing about anyone.
func (l *Ledger) Check(frame wire.Frame) (*Message, error) {
	m, err := l.decode(frame)
	if err == nil && !l.repeats(m) && !frame.SignedBy(l.hellos[m.Seat].Key, l.match) {
		return nil, errFalseSignature
	}
	return m, err
}

// repeats reports whether these very bytes have been checked before.
func (l *Ledger) repeats(m *Message) bool {
	own := l.chains[m.Seat]
	return own.Holds(m) && bytes.Equal(own[m.Number].Frame, m.Frame)
}

// CheckAll is [Ledger.Check] for many frames, whose signatures are quicker checked
// at once. An error numbers the frames from first.
func (l *Ledger) CheckAll(frames []wire.Frame, first int) ([]*Message, error) {
	if len(frames) == 1 {
		if m, err := l.Check(frames[0]); err == nil {
			return []*Message{m}, nil
		}
	}
	var messages []*Message
	var signatures wire.Batch
	for i, frame := range frames {
		m, err := l.decode(frame)
		if err != nil {
			return nil, fmt.Errorf("frame %d: %w", first+i, err)
		}
		signatures.Add(frame, l.hellos[m.Seat].Key, l.match)
		messages = append(messages, m)
	}
	if !signatures.Holds() {
		return nil, errFalseSignature
	}
	return messages, nil
}

// Vouch is [Ledger.Check] that leaves the signature to [Ledger.CheckVouched]. Until
// then, nothing that follows from the message is proved.
func (l *Ledger) Vouch(frame wire.Frame) (*Message, error) {
	m, err := l.decode(frame)
	if err == nil {
		l.vouched.Add(frame, l.hellos[m.Seat].Key, l.match)
	}
	return m, err
}

// CheckVouched checks those signatures together. After an error, the ledger is of no use.
func (l *Ledger) CheckVouched() error {
	vouched := l.vouched
	if l.vouched = (wire.Batch{}); !vouched.Holds() {
		return errFalseSignature
	}
	return nil
}

// Sign is for a peer's own messages, whose signatures need no checking. It keeps nothing.
func (l *Ledger) Sign(body wire.Message, key ed25519.PrivateKey) *Message {
	frame := wire.Sign(&body, key, l.match)
	return &Message{Message: body, id: frame.ID(l.match), Frame: frame.Bytes()}
}

// decode leaves the signature to its caller.
func (l *Ledger) decode(frame wire.Frame) (*Message, error) {
	m := &Message{id: frame.ID(l.match), Frame: frame.Bytes()}
	if err := frame.Decode(&m.Message); err != nil {
		return nil, err
	}
	if m.Seat != 0 && m.Seat != 1 || m.Number < 0 {
		return nil, errors.New("a message has no seat or no number")
	}
	return m, nil
}

// Add judges the next message and records it. One that breaks the protocol is no
// error: it decides the [Outcome]. After an error the message has had no effect.
func (l *Ledger) Add(m *Message) error {
	if err := l.add(m); err != nil {
		return err
	}
	l.keep(m.Frame)
	return nil
}

func (l *Ledger) add(m *Message) error {
	own := l.chains[m.Seat]
	switch {
	case own.Holds(m):
		return errRepeated
	case l.violation != nil:
		return errConvicted
	case m.Number < len(own):
		l.violation = m.breaks(Equivocation, "two different messages have this number")
		return nil
	}
	var known bool
	m.Acked, known = l.chains[1-m.Seat].lengthAt(m.Ack)
	if !known || m.Number > len(own) || m.Prev != own.head() {
		return errUnknownHistory
	}
	if m.Number > 0 && m.Acked < own[m.Number-1].Acked {
		l.violation = m.breaks(OutOfTurn, "it takes back an acknowledgement")
	} else {
		l.violation = l.judge(m)
	}
	// A faulty message joins no chain, as it may be too long for a proof to quote.
	if v := l.violation; v == nil || v.Seat != m.seat() || v.Message != m.Number {
		l.chains[m.Seat] = append(own, m)
	}
	return nil
}
