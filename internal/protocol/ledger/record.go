package ledger

import (
	"errors"
	"fmt"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/record"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// Record returns the file that holds both hellos and every message added. It only grows.
func (l *Ledger) Record() []byte { return slices.Clip(l.record) }

// Read follows a record up to its first violation, and calls added, if set, after
// each message. The ledger is nil if the record ends before its second hello.
// It shares file's memory.
func Read(file []byte, trusted game.Seat, added func(*Ledger, *Message)) (*Ledger, error) {
	l, messages, err := checkRecord(file, trusted)
	for i, m := range messages {
		if l.violation != nil {
			break
		}
		if err := l.Add(m); err != nil {
			return nil, fmt.Errorf("frame %d: %w", i+len(l.hellos), err)
		}
		if added != nil {
			added(l, m)
		}
	}
	return l, err
}

// checkRecord is [Ledger.Check] for all of a record, whose signatures are quicker checked at once.
func checkRecord(file []byte, trusted game.Seat) (l *Ledger, messages []*Message, err error) {
	bodies, err := record.Split(file)
	if err != nil {
		return nil, nil, err
	}
	var frames []wire.Frame // not made in advance, as a hostile file can hold 80,000 empty bodies
	for i, body := range bodies {
		frame, err := wire.Parse(body)
		if err != nil {
			return nil, nil, fmt.Errorf("frame %d: %w", i, err)
		}
		frames = append(frames, frame)
	}
	if l, err = begin(frames[:min(len(frames), 2)], trusted); l == nil {
		return nil, nil, err
	}
	var signatures wire.Batch
	for i := len(l.hellos); i < len(frames); i++ {
		m, err := l.decode(frames[i])
		if err != nil {
			return nil, nil, fmt.Errorf("frame %d: %w", i, err)
		}
		signatures.Add(frames[i], l.hellos[m.Seat].Key, l.match)
		messages = append(messages, m)
	}
	if !signatures.Holds() {
		return nil, nil, errFalseSignature
	}
	return l, messages, nil
}

func begin(frames []wire.Frame, trusted game.Seat) (l *Ledger, err error) {
	// No release writes such a record, so it is damaged, and not merely newer.
	if len(frames) == 2 && frames[0].Versions() != frames[1].Versions() {
		return nil, errors.New("the two hellos name different versions")
	}
	var hellos [2]*Hello
	for i, frame := range frames {
		if hellos[i], err = ReadHello(frame); err != nil {
			return nil, err
		}
	}
	if len(frames) < 2 {
		return nil, nil
	}
	return New(hellos, trusted)
}
