package z

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// play runs a log such as "Ao Bx -" for the players A, B and C, and returns
// them in ranking order, each as name, stage, correct, wrong and status.
func play(t *testing.T, ladder Ladder, log string) string {
	t.Helper()
	var race Race
	var runners [3]Runner
	for row := range strings.FieldsSeq(log) {
		if row == "-" {
			race.Through()
			continue
		}
		runner := &runners[row[0]-'A']
		if status := ladder.Standing(race, *runner).Status; status != Playing {
			t.Fatalf("%c answers while %v", row[0], status)
		}
		ladder.Answer(&race, runner, row[1] == 'o')
	}
	order := []int{0, 1, 2}
	slices.SortStableFunc(order, func(a, b int) int {
		return Compare(ladder.Standing(race, runners[a]), ladder.Standing(race, runners[b]))
	})
	var rows []string
	for _, i := range order {
		s := ladder.Standing(race, runners[i])
		rows = append(rows, strings.TrimSuffix(fmt.Sprintf("%c%d %d-%d %v", 'A'+i, s.Stage, s.Correct, s.Wrong, s.Status), " playing"))
	}
	return strings.Join(rows, ", ")
}

func TestTheStandardLadder(t *testing.T) {
	const toStage3, toWin = "Ao Ao Ao ", "Ao Ao Ao Ao Ao Ao Ao Ao Ao Ao "
	for name, c := range map[string][2]string{
		"seating decides at the start":     {"", "A1 0-0, B1 0-0, C1 0-0"},
		"one answer clears stage 1":        {"Co", "C2 0-0, A1 0-0, B1 0-0"},
		"a rest is not counted or demoted": {"Ax", "A1 0-0 resting, B1 0-0, C1 0-0"},
		"a through ends a rest":            {"Ax -", "A1 0-0, B1 0-0, C1 0-0"},
		"so does another's miss":           {"Ax Bx", "A1 0-0, B1 0-0 resting, C1 0-0"},
		"out keeps the counts":             {"Ao Ao Ax", "A2 1-1 out, B1 0-0, C1 0-0"},
		"a through revives nobody":         {"Ao Ax - -", "A2 0-1 out, B1 0-0, C1 0-0"},
		"a clear revives and wipes":        {"Ao Ao Ax Bo", "A2 0-0, B2 0-0, C1 0-0"},
		"stage 3 allows one miss":          {toStage3 + "Ax", "A3 0-1, B1 0-0, C1 0-0"},
		"and not two":                      {toStage3 + "Ax Ax", "A3 0-2 out, B1 0-0, C1 0-0"},
		"stage 4 allows two":               {toStage3 + toStage3 + "Ax Ax", "A4 0-2, B1 0-0, C1 0-0"},
		"a win resets too":                 {"Bo " + toWin[3:] + "Bo Ao", "A5 0-0 won, B2 0-0, C1 0-0"},
		"winners keep their order":         {strings.ReplaceAll(toWin, "A", "C") + toWin + "Bo", "C5 0-0 won, A5 0-0 won, B2 0-0"},
		"more correct answers rank higher": {"Ao Bo Bo", "B2 1-0, A2 0-0, C1 0-0"},
		"then the earlier correct answer":  {"Bo Ao Bx", "B2 0-1 out, A2 0-0, C1 0-0"},
	} {
		if got := play(t, Standard, c[0]); got != c[1] {
			t.Errorf("%s: %s\n got %s\nwant %s", name, c[0], got, c[1])
		}
	}
}

func TestOtherLadders(t *testing.T) {
	for _, c := range [][3]string{
		{"2:rest", "Bo Bx -", "B1 1-0, A1 0-0, C1 0-0"},
		{"2:rest", "Bo Bo", "B2 0-0 won, A1 0-0, C1 0-0"},
		{"1:3, 1:REST", "Ax Ax Bx", "C1 0-0, B1 0-1, A1 0-2"},
	} {
		ladder, err := ParseLadder(c[0])
		if err != nil {
			t.Fatal(err)
		}
		if got := play(t, ladder, c[1]); got != c[2] {
			t.Errorf("%s: %s\n got %s\nwant %s", c[0], c[1], got, c[2])
		}
	}
}

func TestABadLadderNamesItsFault(t *testing.T) {
	for text, want := range map[string]string{
		"": "stage 1", "1": "stage 1", "1:rest,": "stage 2", "0:1": "stage 1", "1:1,2:0": "stage 2", "100:1": "stage 1",
		"1:1:1": "stage 1", "rest:1": "stage 1", strings.Repeat("1:1,", MaxStages) + "1:1": "at most 20",
	} {
		if _, err := ParseLadder(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParseLadder(f *testing.F) {
	f.Add(Standard.String())
	f.Fuzz(func(t *testing.T, text string) {
		if ladder, err := ParseLadder(text); err == nil {
			if again, _ := ParseLadder(ladder.String()); !slices.Equal(ladder, again) {
				t.Errorf("%v was read back as %v", ladder, again)
			}
		}
	})
}
