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

// Frames returns the frames of the [Ledger.Record].
func (l *Ledger) Frames() [][]byte { return slices.Clip(l.frames) }

func (l *Ledger) keep(frame []byte) {
	l.record, l.frames = record.Append(l.record, frame), append(l.frames, frame)
}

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

func checkRecord(file []byte, trusted game.Seat) (l *Ledger, messages []*Message, err error) {
	bodies, err := record.Split(file)
	if err != nil {
		return nil, nil, err
	}
	frames, err := wire.ParseAll(bodies)
	if err != nil {
		return nil, nil, err
	}
	if l, err = Begin(frames[:min(len(frames), 2)], trusted); l == nil {
		return nil, nil, err
	}
	if messages, err = l.CheckAll(frames[len(l.hellos):], len(l.hellos)); err != nil {
		return nil, nil, err
	}
	return l, messages, nil
}

// Begin is [New] for the frames of two hellos. With fewer, the ledger is nil.
func Begin(frames []wire.Frame, trusted game.Seat) (l *Ledger, err error) {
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
