package quiz

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/rules/z"
)

// play seats A to D, and adds a row for each letter: a capital is correct, a
// small one wrong, and a dot a through.
func play(t *testing.T, ladder z.Ladder, log string) (*Board, error) {
	t.Helper()
	b := New(ladder)
	for _, name := range "ABCD" {
		if err := b.Seat(Player{Name: string(name)}); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range log {
		if err := b.Add(rowFor(string(c))); err != nil {
			return b, err
		}
	}
	return b, nil
}

func rowFor(letter string) Row {
	switch name := strings.ToUpper(letter); letter {
	case ".":
		return Row{Result: Through}
	case name:
		return Row{name, Correct}
	default:
		return Row{name, Wrong}
	}
}

func TestStandings(t *testing.T) {
	for _, c := range []struct{ why, log, want string }{
		{"seating decides at first", "", "A Stage1 0-0, B Stage1 0-0, C Stage1 0-0, D Stage1 0-0"},
		{"a rest counts no miss and costs no rank", "a", "A 休 0-0, B Stage1 0-0, C Stage1 0-0, D Stage1 0-0"},
		{"a through ends a rest", "a.", "A Stage1 0-0, B Stage1 0-0, C Stage1 0-0, D Stage1 0-0"},
		{"out keeps both counts", "BBb.", "B 休 1-1, A Stage1 0-0, C Stage1 0-0, D Stage1 0-0"},
		{"a clear revives, and the earlier answer leads", "DDdC", "D Stage2 0-0, C Stage2 0-0, A Stage1 0-0, B Stage1 0-0"},
		{"more correct answers lead", "ABB", "B Stage2 1-0, A Stage2 0-0, C Stage1 0-0, D Stage1 0-0"},
		{"winners keep their order", "DDDDDDDDDDBBBBBBBBBBA", "D 1st 0-0, B 2nd 0-0, A Stage2 0-0, C Stage1 0-0"},
	} {
		b, err := play(t, nil, c.log)
		var got []string
		for _, s := range b.Standings() {
			got = append(got, fmt.Sprintf("%s %s %d-%d", s.Name, s.Text, s.Correct, s.Wrong))
		}
		if err != nil || strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, %v", c.why, got, err)
		}
	}
}

func TestRefusedAnswers(t *testing.T) {
	for log, want := range map[string]Code{"aA": Resting, "Aa.A": Out, "AAAAAAAAAAa": Won, "E": UnknownPlayer} {
		b, err := play(t, nil, log)
		if r, _ := errors.AsType[Refusal](err); r.Code != want || b.Asked() != len(log)-1 {
			t.Errorf("%s: %v after %d questions", log, err, b.Asked())
		}
	}
}

func TestProgressHistoryAndReset(t *testing.T) {
	b, _ := play(t, nil, "AAABCAaBcd")
	if a := b.Standings()[0]; a.ToClear != 2 || a.ToOut != 1 || !reflect.DeepEqual(a.Clears, []int{1, 3}) || b.LastReset() != nil {
		t.Errorf("got %+v and %+v", a, b.LastReset())
	}
	b, _ = play(t, nil, "AAABCAaBcdB")
	if got, want := b.LastReset(), (&Reset{"B", 2, false, []string{"A", "C"}, []string{"C", "D"}}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestUnseatingEqualsNeverSeating(t *testing.T) {
	b, _ := play(t, nil, "AC.d")
	if silent := b.Silent(); !reflect.DeepEqual(silent, []string{"B"}) {
		t.Errorf("the silent are %q", silent)
	}
	for name, want := range map[string]Code{"A": Answered, "D": Answered, "E": UnknownPlayer} {
		if r, _ := errors.AsType[Refusal](b.Unseat(name)); r.Code != want {
			t.Errorf("%s: got %q, want %s", name, r.Code, want)
		}
	}
	if err := errors.Join(b.Unseat("B"), b.Add(rowFor("C"))); err != nil || b.Has("B") {
		t.Fatalf("B stays, or %v", err)
	}
	want := New(nil)
	err := errors.Join(want.Seat(Player{Name: "A"}), want.Seat(Player{Name: "C"}), want.Seat(Player{Name: "D"}))
	for _, c := range "AC.dC" {
		err = errors.Join(err, want.Add(rowFor(string(c))))
	}
	if err != nil || !reflect.DeepEqual(b, want) {
		t.Errorf("got %+v, want %+v; %v", b, want, err)
	}
}

func TestFinishedAndStalled(t *testing.T) {
	for log, want := range map[string][2]bool{"abc": {false, false}, "Abcd.": {true, true}, "ABCD": {true, false}} {
		if b, err := play(t, z.Ladder{{Correct: 1, Misses: 1}}, log); err != nil || [2]bool{b.Finished(), b.Stalled()} != want {
			t.Errorf("%s: finished %v, stalled %v, %v", log, b.Finished(), b.Stalled(), err)
		}
	}
}

func TestOrdinals(t *testing.T) {
	for n, want := range map[int]string{1: "1st", 2: "2nd", 3: "3rd", 4: "4th", 10: "10th", 11: "11th", 13: "13th", 21: "21st", 102: "102nd", 112: "112th"} {
		if got := ordinal(n); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestUndoEqualsAShorterLog(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		b, _ := play(t, nil, "")
		log := ""
		for range 120 {
			letter := string("ABCDABCDabcd."[random.IntN(13)])
			if random.IntN(4) == 0 {
				b.Undo()
				log = log[:max(len(log)-1, 0)]
			} else if b.Add(rowFor(letter)) == nil {
				log += letter
			}
			fresh, _ := play(t, nil, log)
			if !reflect.DeepEqual(b.Standings(), fresh.Standings()) || !reflect.DeepEqual(b.LastReset(), fresh.LastReset()) {
				t.Fatalf("they differ after %s", log)
			}
		}
	}
}
