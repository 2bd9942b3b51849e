package master

import (
	"bytes"
	"crypto/sha256"
	"testing"

	"github.com/logic-highlow/highlow/internal/play/master/values"
	"github.com/logic-highlow/highlow/internal/play/model"
)

// An input cuts the real file short and patches it. Its checksum is then mended, which no
// fuzzer would get past. What is taken has the right header and size, and can be written again.
func FuzzValues(f *testing.F) {
	file := must(values.Files.ReadFile(values.Name(model.Rules)))
	whole := file[:len(file)-sha256.Size]
	f.Add(uint32(0), uint32(0), header)
	f.Add(uint32(1), uint32(0), []byte{})
	f.Add(uint32(0), uint32(len(header)+16), []byte{1, 2, 3, 4})
	f.Fuzz(func(t *testing.T, cut, at uint32, patch []byte) {
		body := bytes.Clone(whole[:len(whole)-int(cut%uint32(len(whole)))])
		copy(body[at%uint32(len(body)):], patch)
		sum := sha256.Sum256(body)
		v, err := Parse(append(body, sum[:]...))
		if err != nil {
			return
		}
		if len(body) != len(whole) || !bytes.HasPrefix(v.File(), body[:len(header)+16]) || !bytes.HasPrefix(body, header) {
			t.Errorf("took %d bytes that begin %q", len(body), body[:len(header)])
		}
	})
}
