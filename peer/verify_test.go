package peer

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/record"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
	"github.com/logic-highlow/highlow/internal/testing/golden"
)

func finishedRecord(t testing.TB) []byte {
	d := startDuel(t, 1, oneSet)
	d.playOut()
	return d.sides[0].saved.Record
}

func framesOf(t testing.TB, file []byte) [][]byte {
	frames, err := record.Split(bytes.Clone(file))
	if err != nil {
		t.Fatal(err)
	}
	return frames
}

func fileOf(frames [][]byte) []byte {
	file := []byte(record.Header)
	for _, frame := range frames {
		file = record.Append(file, frame)
	}
	return file
}

func TestGoldenRecordStillVerifies(t *testing.T) {
	checkGoldenRecord(t, "record-v1.hlr", Settings{})
}

func TestGoldenZRecordStillVerifies(t *testing.T) {
	checkGoldenRecord(t, "record-v1-z.hlr", Settings{Settings: game.Settings{Format: game.FormatZ}})
}

func checkGoldenRecord(t *testing.T, name string, settings Settings) {
	t.Parallel()
	path := filepath.Join("testdata", name)
	if golden.Writable(path) {
		d := startDuel(t, 3, settings)
		d.playOut()
		report, _ := json.MarshalIndent(d.agreed(), "", "  ")
		if err := errors.Join(os.WriteFile(path, d.sides[0].saved.Record, 0o644), os.WriteFile(path+".json", report, 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	want, err := os.ReadFile(path + ".json")
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := json.MarshalIndent(mustVerify(t, file), "", "  "); !bytes.Equal(got, want) {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestAnyChangedByteIsCorrupt(t *testing.T) {
	t.Parallel()
	file := finishedRecord(t)
	rng := rand.New(rand.NewPCG(1, 0))
	for i, was := range file {
		file[i] ^= byte(1 + rng.IntN(255))
		if report, _ := Verify(bytes.NewReader(file)); report.Verdict != Corrupt {
			t.Fatalf("byte %d changed: %s", i, report.Verdict)
		}
		file[i] = was
	}
}

func TestEditWithMendedChecksumsIsCorrupt(t *testing.T) {
	t.Parallel()
	// Both hellos and the first messages; the cost grows with the square.
	frames := framesOf(t, finishedRecord(t))[:4]
	for n, frame := range frames {
		for i := range frame {
			frame[i] ^= 1 << (i % 8)
			if report := mustVerify(t, fileOf(frames)); report.Verdict != Corrupt {
				t.Fatalf("frame %d, byte %d changed: %s", n, i, report.Verdict)
			}
			frame[i] ^= 1 << (i % 8)
		}
	}
}

func TestRecordCutAnywhereOpens(t *testing.T) {
	t.Parallel()
	file := finishedRecord(t)
	whole := mustVerify(t, file)
	for size := 0; size < len(file); size += 1 + size/40 {
		switch report := mustVerify(t, file[:size]); {
		case report.Verdict == Unfinished && report.Owing != [2]bool{} && report.Winner == game.Nobody:
		case report.Verdict == Valid && sameOutcome(report.Outcome, whole.Outcome):
		default:
			t.Fatalf("cut at %d: %+v", size, report)
		}
	}
}

func TestReorderingBlamesNobody(t *testing.T) {
	t.Parallel()
	frames := framesOf(t, finishedRecord(t))[:40]
	for i := range len(frames) - 1 {
		swapped := slices.Clone(frames)
		swapped[i], swapped[i+1] = swapped[i+1], swapped[i]
		for name, edited := range map[string][][]byte{
			"swapped":  swapped,
			"dropped":  slices.Delete(slices.Clone(frames), i, i+1),
			"repeated": slices.Insert(slices.Clone(frames), i, frames[i]),
		} {
			if report := mustVerify(t, fileOf(edited)); report.Verdict == Cheat || report.Verdict == Valid {
				t.Errorf("frame %d %s: %s", i, name, report.Detail)
			}
		}
	}
}

func TestSplicedHistoryIsCorrupt(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, oneSet)
	caller := d.chooser()
	at := len(framesOf(t, d.sides[caller].saved.Record))
	d.do(caller, Command{Kind: CommandAct, Action: game.Action{Kind: game.High}})
	call, _ := d.queued(caller)
	d.deliverAll()

	// The caller signs the other call, and keeps the honest answer to the first.
	frames := framesOf(t, d.sides[caller].saved.Record)
	call.Action = "low"
	frames[at] = d.sign(caller, call)
	if report := mustVerify(t, fileOf(frames)); report.Verdict != Corrupt {
		t.Errorf("%s: %s", report.Verdict, report.Detail)
	}
}

func TestLateResignationLeavesTheResult(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, oneSet)
	d.playOut()
	want := d.agreed()
	for _, s := range d.sides {
		s.say(wire.Message{Kind: wire.Resign})
		if got := mustVerify(t, s.Record()); got.Verdict != Valid || !sameOutcome(got.Outcome, want.Outcome) {
			t.Errorf("%+v", got)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, record.Header), nil }

func TestFilesThatAreNoRecord(t *testing.T) {
	t.Parallel()
	if report, err := Verify(strings.NewReader("# highlow\n")); !errors.Is(err, ErrNotRecord) || report.Verdict != Corrupt {
		t.Errorf("text: %s, %v", report.Verdict, err)
	}
	if report, err := Verify(endless{}); err != nil || report.Verdict != Corrupt {
		t.Errorf("an endless file: %s, %v", report.Verdict, err)
	}
}
