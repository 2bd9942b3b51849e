package ledger_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/record"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
	"github.com/logic-highlow/highlow/internal/testing/golden"
)

// Package peer tries every cheat on the ledger. These tests use it as an onlooker does.

const published = "../../../peer/testdata/records/"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// watch begins a published record's match, and returns the frames still to come.
func watch(file []byte) (*ledger.Ledger, []wire.Frame) {
	var frames []wire.Frame
	for _, body := range must(record.Split(file)) {
		frames = append(frames, must(wire.Parse(body)))
	}
	hellos := [2]*ledger.Hello{must(ledger.ReadHello(frames[0])), must(ledger.ReadHello(frames[1]))}
	return must(ledger.New(hellos, game.Nobody)), frames[2:]
}

func add(l *ledger.Ledger, frame wire.Frame) error {
	m, err := l.Check(frame)
	if err != nil {
		return err
	}
	return l.Add(m)
}

func TestAnOnlookerComesToThePublishedVerdicts(t *testing.T) {
	var list []struct {
		File, Verdict, Rule string
		Winner              game.Seat
		Owing               [2]bool
	}
	if err := json.Unmarshal([]byte(golden.Read(t, published+"verdicts.json")), &list); err != nil || len(list) == 0 {
		t.Fatal(len(list), err)
	}
	for _, want := range list {
		if want.Verdict == "corrupt" {
			continue
		}
		file := []byte(golden.Read(t, published+want.File))
		l, frames := watch(file)
		for i, frame := range frames {
			if err := add(l, frame); err != nil && l.Outcome().Reason != ledger.Cheat {
				t.Fatalf("%s, frame %d: %v", want.File, i, err)
			}
		}
		l.Audit()
		o, owing := l.Outcome(), [2]bool{l.Account(0).Owes != "", l.Account(1).Owes != ""}
		switch {
		case !bytes.HasPrefix(file, l.Record()) || want.Verdict == "valid" && len(file) != len(l.Record()):
			t.Errorf("%s: the ledger keeps another record", want.File)
		case want.Verdict == "unfinished":
			if o.Proven || owing != want.Owing {
				t.Errorf("%s: proven %t, owing %v", want.File, o.Proven, owing)
			}
		case !o.Proven || o.Winner != want.Winner || (o.Violation != nil) != (want.Verdict == "cheat") || o.Violation != nil && o.Violation.Rule != want.Rule:
			t.Errorf("%s: proven %t, winner %d, violation %v", want.File, o.Proven, o.Winner, o.Violation)
		}
	}
}

func TestAFrameThatProvesNothingChangesNothing(t *testing.T) {
	l, frames := watch([]byte(golden.Read(t, published+"valid-played.hlr")))
	for i, frame := range frames {
		account, size, wait := l.Account(0), len(l.Record()), l.View().Wait
		forged := frame
		forged.Signature = bytes.Repeat([]byte{1}, len(frame.Signature))
		useless := map[string]wire.Frame{"a false signature": forged, "a hello": l.View().Hellos[0].Frame}
		if i > 0 {
			useless["a repeat"] = frames[i-1]
		}
		if i+4 < len(frames) {
			useless["one from the future"] = frames[i+4]
		}
		for name, frame := range useless {
			if add(l, frame) == nil || l.Account(0) != account || len(l.Record()) != size || l.View().Wait != wait {
				t.Fatalf("before frame %d, %s is taken", i, name)
			}
		}
		if err := add(l, frame); err != nil {
			t.Fatal(err)
		}
	}
	if v := l.View(); !v.Finished || v.State.Phase() != game.PhaseOver {
		t.Errorf("it ends in phase %v", v.State.Phase())
	}
}

// The honest message that the cheat stood in for must not wipe the conviction.
func TestNothingIsAddedAfterACheat(t *testing.T) {
	l, frames := watch([]byte(golden.Read(t, published+"cheat-malformed.hlr")))
	for _, frame := range frames {
		_ = add(l, frame)
	}
	convicted := l.Outcome().Violation
	_, honest := watch([]byte(golden.Read(t, published+"valid-played.hlr")))
	tried := 0
	for _, frame := range honest {
		if m, err := l.Check(frame); err == nil {
			if tried++; l.Add(m) == nil || l.Outcome().Violation != convicted {
				t.Fatalf("seat %d's message %d is taken", m.Seat, m.Number)
			}
		}
	}
	if convicted == nil || tried == 0 {
		t.Fatalf("violation %v, and %d messages tried", convicted, tried)
	}
}
