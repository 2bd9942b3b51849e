package datadir

import (
	"crypto/ed25519"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/peer"
)

func TestAnUnsentResultWaitsUntilItIsDone(t *testing.T) {
	records, err := OpenRecords(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	result := peer.Result{Outcome: peer.Outcome{Match: "abcd"}, Record: []byte("record"), Unsent: peer.Unsent{Pairing: `{"version":1} c2lnbmVk`, Rematch: 2}}
	path, err := records.Keep(result, time.Now())
	waiting := records.Unsent()
	if err != nil || len(waiting) != 1 || waiting[0].Unsent != result.Unsent || waiting[0].Path != path {
		t.Fatalf("%+v, %v", waiting, err)
	}
	golden.Check(t, "testdata/unsent.v1", golden.Read(t, waiting[0].note))
	if waiting[0].Done([]byte("ruling")); records.Unsent() != nil || golden.Read(t, RulingBeside(path)) != "ruling" {
		t.Error("it is not done")
	}
}

func TestImportingAKeyLosesNothing(t *testing.T) {
	dir := t.TempDir()
	_, other, _ := ed25519.GenerateKey(nil)
	p, err := OpenProfile(dir)
	if err != nil {
		t.Fatal(err)
	}
	before := golden.Read(t, keyIn(dir))
	if shown, err := Key(dir); err != nil || !shown.Equal(p.Key()) {
		t.Errorf("while it is in use: %v", err)
	}
	_, inUse := ImportKey(dir, other)
	_, _ = p.Close(), os.WriteFile(p.MatchFile(), nil, 0o600)
	_, inMatch := ImportKey(dir, other)
	_ = os.Remove(filepath.Join(dir, "match"))
	former, err := ImportKey(dir, other)
	if now, _ := Key(dir); inUse == nil || inMatch == nil || err != nil || !now.Equal(other) || golden.Read(t, former) != before {
		t.Errorf("in use: %v; in a match: %v; then: %v", inUse, inMatch, err)
	}
}
