// Package golden compares what a test makes with a file in the repository.
//
// The files that released.sum lists are promises to users: -update leaves them
// alone, and this package's test fails if one changes.
package golden

import (
	_ "embed"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the golden files that have not been released")

// As sha256sum writes it, with paths from the module's root.
//
//go:embed released.sum
var releasedSums string

// Writable reports whether the test is to write that file, and not only read it.
func Writable(path string) bool { return *update && !released(path) }

func released(path string) bool {
	path, err := filepath.Abs(path)
	for line := range strings.Lines(releasedSums) {
		if strings.HasSuffix(filepath.ToSlash(path), "/"+strings.Fields(line)[1]) {
			return true
		}
	}
	return err != nil
}

// Read returns a file's text.
func Read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// Check fails the test at the first line in which got differs from the file,
// which it first writes if that is [Writable]. A released file cannot follow
// the code, so it is checked as by [Covers].
func Check(t testing.TB, path, got string) {
	t.Helper()
	compare(t, path, got, released(path))
}

// Covers is like [Check], but got may have more fields in its JSON, and more columns in CSV.
func Covers(t testing.TB, path, got string) {
	t.Helper()
	compare(t, path, got, true)
}

func compare(t testing.TB, path, got string, mayGrow bool) {
	t.Helper()
	if Writable(path) {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	advice := "If that is meant, run the test with -update and read the diff."
	if released(path) {
		advice = "The file is released. Undo the change, or give the format a new version and a new file."
	}
	text := Read(t, path)
	var old, now any
	if mayGrow && decodes(text, &old) && decodes(got, &now) {
		if fault := Lacks(now, old); fault != "" {
			t.Fatalf("%s: %s\n%s", path, fault, advice)
		}
		return
	}
	const end = "\n(the end)"
	want, have := strings.Split(text+end, "\n"), strings.Split(got+end, "\n")
	for i := range min(len(want), len(have)) {
		if want[i] != have[i] && (!mayGrow || lineLacks(path, have[i], want[i]) != "") {
			t.Fatalf("%s:%d has\n\t%s\nbut now there is\n\t%s\n%s", path, i+1, want[i], have[i], advice)
		}
	}
}
