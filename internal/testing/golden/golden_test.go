package golden

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReleasedFilesAreUnchanged(t *testing.T) {
	for line := range strings.Lines(releasedSums) {
		want, path, _ := strings.Cut(strings.TrimSpace(line), "  ")
		if got := fmt.Sprintf("%x", sha256.Sum256([]byte(Read(t, filepath.Join("../../..", path))))); got != want {
			t.Errorf("%s is released, and has been changed", path)
		}
	}
}

// A quiet test notes a failure, and goes on.
type quiet struct {
	testing.TB
	failed bool
}

func (q *quiet) Fatalf(string, ...any) { q.failed = true }

func TestUpdateDoesNotReachAReleasedFile(t *testing.T) {
	defer func(was bool) { *update = was }(*update)
	*update = true
	dir := filepath.Join(t.TempDir(), "game", "testdata")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Dir(dir))
	for path, want := range map[string]string{"testdata/views-v1.jsonl": "old", "testdata/views-v9.jsonl": "new"} {
		if err := os.WriteFile(path, []byte("old"), 0o644); err != nil {
			t.Fatal(err)
		}
		q := &quiet{TB: t}
		if Check(q, path, "new"); Read(t, path) != want || q.failed != (want == "old") {
			t.Errorf("%s holds %q, and the check failed: %v", path, Read(t, path), q.failed)
		}
	}
}
