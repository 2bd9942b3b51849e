package wire

import (
	"bytes"
	"crypto/ed25519"
	"reflect"
	"testing"

	"github.com/logic-highlow/highlow/internal/protocol/digest"
)

var (
	key    = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	public = digest.Hash(key.Public().(ed25519.PublicKey))
	sample = Message{Seat: 1, Number: 300, Prev: digest.Hash{1}, Kind: Pass, Value: make([]byte, 32), Points: make([]byte, 320)}
)

func TestSignatureCoversTypeScopeAndBody(t *testing.T) {
	scope := digest.Hash{7}
	frame, err := Parse(Sign(&sample, key, scope).Bytes())
	var got Message
	if err != nil || frame.Decode(&got) != nil || !reflect.DeepEqual(got, sample) || !frame.SignedBy(public, scope) {
		t.Fatalf("%+v, %v", got, err)
	}
	retyped, shortened := frame, frame
	retyped.Type, shortened.Body = TypeProof, frame.Body[1:]
	if frame.SignedBy(public, digest.Hash{8}) || retyped.SignedBy(public, scope) || shortened.SignedBy(public, scope) {
		t.Error("the signature holds for something else")
	}
}

func TestLargestFrameFits(t *testing.T) {
	proof := Sign(&Proof{Last: Sign(&sample, key, digest.Hash{}).Bytes()}, key, digest.Hash{})
	if size := len(proof.Bytes()); size > 700 {
		t.Errorf("%d bytes", size)
	}
}

var hostile = map[string][]byte{
	"empty":            {},
	"a huge array":     {0xdd, 0xff, 0xff, 0xff, 0xff},
	"a huge binary":    {0x93, 0xa1, 'x', 0xc6, 0xff, 0xff, 0xff, 0xff},
	"a huge string":    {0x93, 0xdb, 0x7f, 0xff, 0xff, 0xff},
	"deep nesting":     append([]byte{0x93}, bytes.Repeat([]byte{0x91}, 1000)...),
	"a map":            {0x81, 0xa1, 'x', 0x01},
	"nil for a binary": {0x93, 0xa1, 'x', 0xc0, 0xc4, 0},
	"a padded length":  {0x93, 0xd9, 1, 'x', 0xc4, 0, 0xc4, 0},
	"a fourth field":   {0x94, 0xa1, 'x', 0xc4, 0, 0xc4, 0, 1},
	"trailing bytes":   {0x93, 0xa1, 'x', 0xc4, 0, 0xc4, 0, 1},
	"too long":         Frame{Body: make([]byte, MaxFrame)}.Bytes(),
}

func TestHostileBytesAreRefused(t *testing.T) {
	if _, err := Parse([]byte{0x93, 0xa1, 'x', 0xc4, 0, 0xc4, 0}); err != nil {
		t.Fatalf("the frame that the others are made from: %v", err)
	}
	for name, data := range hostile {
		if _, err := Parse(data); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

// Whatever is accepted has one encoding.
func FuzzDecode(f *testing.F) {
	for _, data := range hostile {
		f.Add(data)
	}
	f.Add(Sign(&sample, key, digest.Hash{}).Bytes())
	for _, body := range []Body{&sample, &Hello{}, &Proof{}, &Note{}} {
		f.Add(marshal(body.fields()...))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if frame, err := Parse(data); err == nil && !bytes.Equal(frame.Bytes(), data) {
			t.Errorf("%x encodes as %x", data, frame.Bytes())
		}
		for _, body := range []Body{&Message{}, &Hello{}, &Proof{}, &Note{}} {
			frame := Frame{Type: body.frameType(), Body: data}
			if frame.Decode(body) == nil && !bytes.Equal(marshal(body.fields()...), data) {
				t.Errorf("%x encodes back differently as a %s", data, frame.Type)
			}
		}
	})
}
