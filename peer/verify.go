package peer

import (
	"fmt"
	"io"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/record"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// A Verdict is what a record proves.
type Verdict string

// The verdicts.
const (
	Valid      Verdict = "valid"      // the winner won fairly
	Unfinished Verdict = "unfinished" // sound as far as it goes
	Cheat      Verdict = "cheat"      // signed proof of a Violation
	Corrupt    Verdict = "corrupt"    // damaged or edited; it blames nobody
)

// A Report is the judgement of one record. All of it follows from signed bytes;
// a corrupt record has only a verdict and a detail.
type Report struct {
	Verdict Verdict `json:"verdict"`
	Detail  string  `json:"detail"` // in one line of English
	Outcome
	Owing [2]bool `json:"owing"` // who owed the next message of an unfinished record
}

// ErrNotRecord is returned, with a corrupt verdict, for bytes that do not even
// begin like a record.
var ErrNotRecord = record.ErrNotRecord

// Verify judges a record, of which it reads at most a megabyte. The error is
// r's, or [ErrNotRecord].
func Verify(r io.Reader) (Report, error) {
	report, _, err := verify(r)
	return report, err
}

func verify(r io.Reader) (Report, *ledger, error) {
	nothing := Outcome{Winner: game.Nobody, Reason: ReasonUnfinished}
	corrupt := func(err error) Report { return Report{Verdict: Corrupt, Detail: err.Error(), Outcome: nothing} }

	file, err := io.ReadAll(io.LimitReader(r, record.MaxSize+1))
	if err != nil {
		return corrupt(err), nil, err
	}
	contents, err := readRecord(file, game.Nobody)
	if err == ErrNotRecord { //nolint:errorlint // it is never wrapped
		return corrupt(err), nil, err
	}
	if err == nil {
		err = contents.addAll(nil)
	}
	if err != nil {
		return corrupt(err), nil, nil
	}
	l := contents.ledger
	if l == nil {
		return Report{Unfinished, "it ends before both players have said hello", nothing, [2]bool{true, true}}, nil, nil
	}
	if !l.finished() {
		l.violation = l.audit() // of a seed that came alone
	}
	return l.report(), l, nil
}

func (l *ledger) report() Report {
	r := Report{Verdict: Valid, Outcome: l.outcome()}
	switch {
	case r.Reason == ReasonCheat:
		r.Verdict, r.Detail = Cheat, r.Violation.String()
	case r.Reason == ReasonPlayed:
		r.Detail = fmt.Sprintf("seat %d won", r.Winner)
	case r.Reason == ReasonResigned && l.closed:
		r.Detail = fmt.Sprintf("seat %d resigned", r.Winner.Other())
	default:
		r.Verdict, r.Winner, r.Reason = Unfinished, game.Nobody, ReasonUnfinished
		r.Owing = [2]bool{l.owed(0) != "", l.owed(1) != ""}
		switch {
		case !r.Owing[1]:
			r.Detail = fmt.Sprintf("seat 0 owed the next message (%s)", l.owed(0))
		case !r.Owing[0]:
			r.Detail = fmt.Sprintf("seat 1 owed the next message (%s)", l.owed(1))
		default:
			r.Detail = fmt.Sprintf("both seats owed the next message (%s)", l.owed(0))
		}
	}
	return r
}

// recordContents is a record whose every frame and signature holds.
type recordContents struct {
	ledger   *ledger // nil unless both hellos are there
	messages []*message
	whole    int // the file's size without a cut tail
}

func readRecord(file []byte, trusted game.Seat) (c recordContents, err error) {
	bodies, whole, err := record.Split(file)
	if err != nil {
		return c, err
	}
	c.whole = whole
	var hellos [2]*hello
	var signatures wire.Batch
	for i, body := range bodies {
		frame, err := wire.Parse(body)
		switch {
		case err != nil:
		case i < len(hellos):
			if hellos[i], err = readHello(frame); err == nil && i == 1 {
				c.ledger, err = newLedger(hellos, trusted)
			}
		default:
			var m *message
			if m, err = c.ledger.decode(frame); err == nil {
				signatures.Add(frame, hellos[m.Seat].Key, c.ledger.match)
				c.messages = append(c.messages, m)
			}
		}
		if err != nil {
			return recordContents{}, fmt.Errorf("frame %d: %w", i, err)
		}
	}
	if !signatures.Holds() {
		return recordContents{}, errFalseSignature
	}
	return c, nil
}

// addAll gives the messages to the ledger, up to the first violation, and calls
// added, if set, after each.
func (c recordContents) addAll(added func()) error {
	for i, m := range c.messages {
		if c.ledger.violation != nil {
			break
		}
		if err := c.ledger.add(m); err != nil {
			return fmt.Errorf("frame %d: %w", i+len(c.ledger.hellos), err)
		}
		if added != nil {
			added()
		}
	}
	return nil
}
