package browser

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// records returns the file of a match between two bots, and a copy with one bit changed.
func records(t *testing.T) (good, damaged string) {
	t.Helper()
	demo := rig.Start(t, "demo", "--sets", "1", "--json")
	demo.Wait(0)
	good, damaged = demo.Lines(2)[0].Record, filepath.Join(t.TempDir(), "damaged.hlr")
	data, err := os.ReadFile(good)
	rig.Check(t, err)
	data[len(data)/2] ^= 1
	rig.Check(t, os.WriteFile(damaged, data, 0o600))
	return good, damaged
}

func TestADroppedRecordIsJudgedAndReplayed(t *testing.T) {
	t.Parallel()
	url, p := startServer(t), newPlayer(t, Chromium, Options{})
	good, damaged := records(t)
	p.Open(url)
	p.Click(id("matches"))

	p.Drop(".drop-zone", good)
	if verdict := p.Attribute(id("verdict"), "data-verdict"); verdict != "valid" {
		t.Errorf("a good record is %s", verdict)
	}
	if !p.Has(".void .card.private") || p.Has(".board .card.down") {
		t.Error("the review keeps cards hidden")
	}
	p.Click(id("next"))
	p.See(screen("review") + "[data-step='1']")
	p.Click(id("last"))
	p.See(".log [data-event=match_won][aria-current=step]")

	p.Click(id("back"))
	p.Drop(".drop-zone", damaged)
	if verdict := p.Attribute(id("verdict"), "data-verdict"); verdict != "corrupt" || p.Has(".board") {
		t.Errorf("a damaged record is %s, or is replayed", verdict)
	}
}
