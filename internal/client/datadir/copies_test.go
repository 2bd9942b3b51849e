package datadir

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// copiesOf returns a text as editors and shells save it again.
func copiesOf(t *testing.T, text string) []string {
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	check(t, err)
	return []string{
		wide, "\ufeff" + text, strings.TrimSpace(text), "\n" + text + "\n",
		strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", " \n"),
	}
}

func TestCopiedKeyIsTheSameKey(t *testing.T) {
	golden := read(t, "testdata/key.v1")
	for _, text := range copiesOf(t, string(golden)) {
		if key, err := decodeKey([]byte(text)); err != nil || !bytes.Equal(key.Seed(), counting) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestCopiedSecretIsTheSameSecret(t *testing.T) {
	path := filepath.Join(t.TempDir(), "secret")
	secretIn := func(content string) (string, error) {
		check(t, os.WriteFile(path, []byte(content), 0o600))
		secret, err := ReadSecret(path)
		return string(secret), err
	}
	want := strings.Repeat("5e", minSecret)
	for _, text := range copiesOf(t, want+"\n") {
		if got, err := secretIn(text); got != want {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
	binary := " " + string(counting) + "\n"
	if got, err := secretIn(binary); got != binary {
		t.Errorf("random bytes became %q, %v", got, err)
	}
	_, err := secretIn(strings.Repeat(" \n", minSecret))
	wantRefusal(t, err, "only 0 bytes")
}

func TestRestoredFilesAreMadePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such modes")
	}
	dir := t.TempDir()
	files := map[string]string{"key": "testdata/key.v1", "match": "testdata/match.v1", "secret": "testdata/key.v1"}
	for name, source := range files {
		check(t, os.WriteFile(filepath.Join(dir, name), read(t, source), 0o600))
		check(t, os.Chmod(filepath.Join(dir, name), 0o644))
	}
	_, err := open(t, dir).Pending()
	check(t, err)
	_, err = Secret(dir)
	check(t, err)
	for name := range files {
		info, err := os.Stat(filepath.Join(dir, name))
		if check(t, err); info.Mode() != 0o600 {
			t.Errorf("%s has mode %v", name, info.Mode())
		}
	}
}
