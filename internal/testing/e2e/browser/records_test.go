package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/golden"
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

func TestDroppedFilesAreEachCalledWhatTheyAre(t *testing.T) {
	t.Parallel()
	url, p, dir := startServer(t), newPlayer(t, Chromium, phone), t.TempDir()
	good := golden.Read(t, rig.Path("peer/testdata/record-v1.hlr"))
	file := func(name, content string) string {
		rig.Check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
		return filepath.Join(dir, name)
	}
	p.Open(url)
	p.Click(id("matches"))
	p.Drop(".drop-zone", file("mine-seat1.hlr", good), file("empty.hlr", ""), file("begun.hlr", good[:40]), file("cut.hlr", good[:len(good)/2]), file("notes.txt", "hello"),
		rig.Path("peer/testdata/forfeit-v1.ruling"), rig.Path("peer/testdata/forfeit-v1.hlr"), rig.Path("peer/testdata/records/cheat-false-seed.hlr"))
	row := func(number int) string { return fmt.Sprintf(".files li:nth-child(%d)", number) }
	for i, want := range []struct{ name, mark, says string }{
		{"mine-seat1.hlr", "[data-verdict=valid]", " beat "},
		{"empty.hlr", "[data-verdict=unfinished]", "This file is empty."},
		{"begun.hlr", "[data-verdict=unfinished]", "it shows no match"},
		{"cut.hlr", "[data-verdict=unfinished]", "stops before the match ends"},
		{"notes.txt", "[data-code=not_record]", "not a match record"},
		{"forfeit-v1.hlr", "[data-verdict=unfinished]", "who left"},
		{"cheat-false-seed.hlr", "[data-verdict=cheat]", "who cheated"},
	} {
		p.See(row(i+1) + " " + want.mark)
		p.Read(row(i+1), want.name)
		p.Read(row(i+1), want.says)
	}
	review := func(number int) {
		p.Click(row(number) + " a")
		p.See(".review")
		p.Press("End")
	}
	review(1)
	p.See(screen("review") + "[data-seat='1']")
	p.Click(id("back"))
	review(6)
	p.Read(".log li:last-child", "who left")
	p.Click(id("back"))
	review(7)
	p.speak("ja")
	p.Read(".log li:last-child", "シャッフル")
	if p.Has(".review [lang=en]:not([data-id=language])") {
		t.Error("the Japanese page shows English")
	}
}
