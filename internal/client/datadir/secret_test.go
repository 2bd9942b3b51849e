package datadir

import (
	"encoding/hex"
	"path/filepath"
	"regexp"
	"testing"
)

func TestSecretFormat(t *testing.T) {
	// The secret is the text itself, and not the bytes that it spells.
	if got, err := ReadSecret("testdata/secret.v1"); err != nil || string(got) != hex.EncodeToString(counting) {
		t.Errorf("read %q, %v", got, err)
	}
	dir := t.TempDir()
	_, err := Secret(dir)
	check(t, err)
	if got := read(t, filepath.Join(dir, "secret")); !regexp.MustCompile(`^[0-9a-f]{64}\n$`).Match(got) {
		t.Errorf("wrote %q", got)
	}
}
