package datadir

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAWriteClearsWhatACrashedOneLeft(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, ".writing-match"), []byte("an old secret"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := replaceFile(filepath.Join(dir, "match"), []byte("new")); err != nil {
		t.Fatal(err)
	}
	if files, _ := os.ReadDir(dir); len(files) != 1 || files[0].Name() != "match" {
		t.Errorf("the directory holds %v", files)
	}
}
