// Package golden compares what a test makes with a file in the repository.
package golden

import (
	"flag"
	"os"
	"strings"
	"testing"
)

// Update is the flag that has tests rewrite their files.
var Update = flag.Bool("update", false, "rewrite the golden files; docs/compatibility.md says when that is right")

// Read returns a file's text.
func Read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Check fails the test at the first line in which got differs from the file.
// With -update it writes the file instead.
func Check(t testing.TB, path, got string) {
	t.Helper()
	if *Update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	const end = "\n(the end)"
	want, have := strings.Split(Read(t, path)+end, "\n"), strings.Split(got+end, "\n")
	for i := range min(len(want), len(have)) {
		if want[i] != have[i] {
			t.Fatalf("%s:%d has\n\t%s\nbut now there is\n\t%s\nIf that is meant, run the test with -update and read the diff.", path, i+1, want[i], have[i])
		}
	}
}
