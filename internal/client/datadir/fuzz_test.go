package datadir

import (
	"bytes"
	"os"
	"testing"
)

// Whatever is read as a key or a match is written so that it reads the same.
func FuzzFiles(f *testing.F) {
	for _, path := range []string{"testdata/key.v1", "testdata/match.v1"} {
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
