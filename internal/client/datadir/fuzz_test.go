package datadir

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/golden"
)

// Whatever is read as a key or a match is written so that it reads the same.
func FuzzFiles(f *testing.F) {
	for _, path := range []string{"testdata/key.v1", "testdata/match.v1", "testdata/match.v2"} {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if key, err := decodeKey(data); err == nil {
			if again, err := decodeKey(encodeKey(key)); err != nil || !key.Equal(again) {
				t.Errorf("the key changed: %v", err)
			}
		}
		pending, err := decodeMatch(data)
		if err != nil {
			return
		}
		written, err := encodeMatch(*pending)
		if err != nil {
			return // it is then never resumed
		}
		again, err := decodeMatch(written)
		check(t, err)
		if rewritten, _ := encodeMatch(*again); !bytes.Equal(rewritten, written) || !bytes.Equal(again.Saved.Record, pending.Saved.Record) {
			t.Errorf("%q became %q", written, rewritten)
		}
	})
}

// No note can name another file than its own record, which would be sent to a server.
func FuzzUnsent(f *testing.F) {
	f.Add(golden.Read(f, "testdata/unsent.v1"))
	f.Add("\ufeffhighlow unsent 1\r\n" + `{"Path":"key","-":"key","note":"key","rematch":-1}`)
	records := Records{dir: f.TempDir()}
	path, note := filepath.Join(records.dir, "a.hlr"), filepath.Join(records.dir, unsentDir, "a.hlr"+unsentExtension)
	f.Fuzz(func(t *testing.T, text string) {
		check(t, os.MkdirAll(filepath.Dir(note), dirMode))
		check(t, os.WriteFile(note, []byte(text), 0o600))
		for _, u := range records.Unsent() {
			if u.Path != path || u.note != note {
				t.Errorf("it is read as %+v", u)
			}
		}
	})
}
