package main

import (
	"bytes"
	"io"
	"log"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/logic-highlow/highlow/internal/play/master"
)

var quiet = log.New(io.Discard, "", 0)

func trained(t *testing.T, seed string) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "values")
	if err := run([]string{"-steps", "20", "-seed", seed, "-o", path}, nil, quiet); err != nil {
		t.Fatal(err)
	}
	file, err := os.ReadFile(path)
	if err == nil {
		_, err = master.Parse(file)
	}
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestTheSeedDecidesTheValues(t *testing.T) {
	if once := trained(t, "1"); !bytes.Equal(once, trained(t, "1")) || bytes.Equal(once, trained(t, "2")) {
		t.Error("one seed gave two files, or two seeds one")
	}
}

func TestAFileThatCannotBeWrittenIsRefusedAtOnce(t *testing.T) {
	if run([]string{"-o", filepath.Join(t.TempDir(), "missing", "values")}, nil, quiet) == nil {
		t.Error("no error")
	}
}

// Untrained, it is the master with a deeper search, so a duel must come out near even.
func TestAChallengerStartsLevelWithTheMaster(t *testing.T) {
	if testing.Short() {
		t.Skip("long sweeps are left out with -short")
	}
	values, err := master.Learned()
	if err != nil {
		t.Fatal(err)
	}
	for _, z := range []bool{false, true} {
		if got := newChallenger(values, z, 1).learn(3, quiet).measure(40, us, them); math.Abs(got.share-0.5) > 0.07 || got.err > 0.03 {
			t.Errorf("in %s it wins %v", formatName(z), got)
		}
	}
}
