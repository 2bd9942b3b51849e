package tournament

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/golden"
)

// A stored event is taken or changes nothing, and a tournament asks only for what it takes.
func FuzzStoredEvents(f *testing.F) {
	for _, system := range Systems {
		lines := strings.SplitAfter(golden.Read(f, "testdata/"+string(system)+".jsonl"), "\n")
		f.Add(strings.Join(lines, ""))
		f.Add(strings.Join(lines[:14], ""))
	}
	f.Fuzz(func(t *testing.T, lines string) {
		first, events, _ := strings.Cut(lines, "\n")
		var plan Plan
		_ = json.Unmarshal([]byte(first), &plan) // the rest is still worth a try
		plan, err := plan.Checked()
		if err != nil {
			return
		}
		replay := New(plan)
		before := snap(replay)
		for line := range strings.Lines(events) {
			var e Event
			_ = json.Unmarshal([]byte(line), &e) // as a club reads it
			foretold, err := replay.Check(e), replay.Apply(e)
			after := snap(replay)
			if !errors.Is(err, foretold) || err != nil && !reflect.DeepEqual(after, before) {
				t.Fatalf("%s: Check gives %v and Apply %v, from\n%+v to\n%+v", line, foretold, err, before, after)
			}
			before = after
			for _, now := range []int64{e.Time, e.Time + 3600} {
				if next, due := replay.Next(now, Sight{}); due && replay.Check(next) != nil {
					t.Fatalf("after %s it asks for %+v: %v", line, next, replay.Check(next))
				}
			}
		}
	})
}
