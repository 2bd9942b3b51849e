package digest

import (
	"slices"
	"testing"
)

// The expected values are those in docs/protocol.md, computed with Python's
// hashlib and hmac.
func TestPublishedValues(t *testing.T) {
	key := Sum("example", []byte("abc"), Int(7))
	if got := key.String(); got != "e596aa915ca93db08336963837d1d02937f8c72074c80a746b4a6f67006c2271" {
		t.Errorf("Sum = %s", got)
	}
	if got := Derive(key[:], "hello").String(); got != "b6359c4a7518e34c1b998d75860d079f2f3f55b47c33748ac7a4a73bc073abbf" {
		t.Errorf("Derive = %s", got)
	}
	stream := NewStream(key)
	var draws []int
	for range 8 {
		draws = append(draws, stream.IntN(10))
	}
	if !slices.Equal(draws, []int{8, 2, 0, 0, 8, 9, 4, 8}) {
		t.Errorf("draws = %v", draws)
	}
}

func TestFieldsCannotRunTogether(t *testing.T) {
	if Sum("a", []byte("bc"), []byte("d")) == Sum("a", []byte("b"), []byte("cd")) || Sum("a", []byte("b")) == Sum("ab") {
		t.Error("two lists of fields share a hash")
	}
}
