package tournament

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/golden"
)

// Clubs keep their events for good, so those in testdata must go on meaning the same.
// Each file has a plan, and then an event on every line.
func TestStoredEventsGiveTheSameStandings(t *testing.T) {
	for _, system := range Systems {
		path := "testdata/" + string(system)
		lines := json.NewDecoder(strings.NewReader(golden.Read(t, path+".jsonl")))
		lines.DisallowUnknownFields()
		var plan Plan
		if err := lines.Decode(&plan); err != nil {
			t.Fatal(err)
		}
		replay := New(plan)
		var out strings.Builder
		for line := 2; lines.More(); line++ {
			var e Event
			if err := lines.Decode(&e); err != nil {
				t.Fatal(err)
			}
			if err := replay.Apply(e); err != nil {
				fmt.Fprintf(&out, "line %d: %v\n", line, err)
			}
		}
		for r, round := range replay.Rounds() {
			for _, table := range round {
				fmt.Fprintf(&out, "round %d, table %d: %v %s %q\n", r+1, table.Number, table.Players, table.Reason, table.Winner)
			}
		}
		fmt.Fprintln(&out, replay.State(), replay.TieBreaks())
		for _, s := range replay.Standings() {
			fmt.Fprintf(&out, "%d. %s, %s: %d %v %v\n", s.Rank, s.Player, s.Status, s.Points, s.TieBreaks, s.Results)
		}
		golden.Check(t, path+".txt", out.String())
	}
}
