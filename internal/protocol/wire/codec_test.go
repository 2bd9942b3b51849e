package wire

import (
	"bytes"
	"math"
	"strings"
	"testing"

	"github.com/vmihailenco/msgpack/v5"
)

func FuzzCodecAgreesWithALibrary(f *testing.F) {
	for bit := range 32 {
		for _, n := range []int64{1 << bit, 1<<bit - 1, -1 << bit, -1<<bit - 1} {
			f.Add(n, bit%2 == 0, strings.Repeat("x", int(n&0x1ff)), make([]byte, (n+1)&0x1ff), uint8(bit))
		}
	}
	f.Fuzz(func(t *testing.T, number int64, flag bool, text string, binary []byte, more uint8) {
		n := int(number)
		fields, values := []any{&n, &flag, &text, &binary}, []any{n, flag, text, append([]byte{}, binary...)}
		for range more % 20 {
			fields, values = append(fields, new(int)), append(values, 0)
		}
		want, err := msgpack.Marshal(values)
		if got := marshal(fields...); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("wrote %x, and the library %x (%v)", got, want, err)
		}
		n, flag, text, binary = 0, false, "", nil
		fits := len(want) <= MaxFrame && number >= math.MinInt32 && number <= math.MaxInt32
		if err := unmarshal(want, fields...); (err == nil) != fits {
			t.Fatalf("reading %x: %v", want, err)
		}
		for cut := range min(len(want), 20) {
			if unmarshal(want[:len(want)-1-cut], fields...) == nil {
				t.Fatalf("read %x without its last %d bytes", want, cut+1)
			}
		}
	})
}

// A later version may write its hello less strictly, and must still be told from garbage.
func TestVersionsAreReadFromAnyFormOfInteger(t *testing.T) {
	body := []byte{0xdc, 0, 3, 0xcf, 0, 0, 0, 0, 0, 0, 0, 2, 0xd3, 0, 0, 0, 0, 0, 0, 0, 7, 0x80}
	if got := (Frame{Type: TypeHello, Body: body}).Versions(); got != (Versions{2, 7}) {
		t.Errorf("got %v", got)
	}
}
