package board

import (
	"testing"
	"time"
)

func TestEachAbortDoublesTheWait(t *testing.T) {
	var p Player
	now := time.Unix(1_800_000_000, 0)
	for _, want := range []time.Duration{0, 0, 30, 60, 120, 240, 480, 960, 960} {
		if p.NoteAbort(now); p.Cooling(now) != want*time.Second || p.Cooling(now.Add(want*time.Second)) != 0 {
			t.Fatalf("abort %d costs %v", p.Aborts, p.Cooling(now))
		}
		now = now.Add(want * time.Second)
	}
	now = now.Add(abortMemory)
	if p.NoteAbort(now); p.Cooling(now) != 0 {
		t.Error("they are not forgotten")
	}
}
