package wire

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	"github.com/logic-highlow/highlow/internal/protocol/digest"
)

// Everything on the wire is one flat msgpack array of integers, booleans,
// strings and binaries, given here as pointers to its fields.
//
// No library does this. One would believe whatever length the bytes declare, and
// add a twentieth to the browser's engine. The tests hold these few forms to one.

// A family is the forms of one kind of number or length. The least values are added
// to a tag of their own; others follow a tag in 1, 2, 4 or 8 bytes, big-endian.
type family struct {
	small      byte
	smallBelow int64
	tags       [4]byte // 0 where the family has no such form
}

var (
	naturals = family{0x00, 128, [4]byte{0xcc, 0xcd, 0xce, 0xcf}}
	texts    = family{0xa0, 32, [4]byte{0xd9, 0xda, 0xdb}}
	binaries = family{tags: [4]byte{0xc4, 0xc5, 0xc6}}
	arrays   = family{0x90, 16, [4]byte{0, 0xdc, 0xdd}}
)

const (
	tagFalse, tagTrue = 0xc2, 0xc3
	tagSigned         = 0xd0 // and the three after it, by size
	leastSmall        = -32  // from here to -1, an integer is its own tag
)

// append writes n, which is not negative, in the shortest form.
func (f *family) append(b []byte, n int64) []byte {
	if n < f.smallBelow {
		return append(b, f.small+byte(n))
	}
	form := 0
	for f.tags[form] == 0 || n>>(8<<form) != 0 {
		form++
	}
	return appendBigEndian(append(b, f.tags[form]), n, 1<<form)
}

func appendInteger(b []byte, n int64) []byte {
	switch {
	case n >= 0:
		return naturals.append(b, n)
	case n >= leastSmall:
		return append(b, byte(n))
	}
	form := 0
	for n>>(8<<form-1) != -1 {
		form++
	}
	return appendBigEndian(append(b, tagSigned+byte(form)), n, 1<<form)
}

func appendBigEndian(b []byte, n int64, size int) []byte {
	for size--; size >= 0; size-- {
		b = append(b, byte(n>>(8*size)))
	}
	return b
}

func marshal(fields ...any) []byte {
	b := arrays.append(make([]byte, 0, 256), int64(len(fields)))
	for _, field := range fields {
		switch f := field.(type) {
		case *int:
			b = appendInteger(b, int64(*f))
		case *bool:
			if b = append(b, tagFalse); *f {
				b[len(b)-1] = tagTrue
			}
		case *string:
			b = append(texts.append(b, int64(len(*f))), *f...)
		case *digest.Hash:
			b = append(binaries.append(b, int64(len(f))), f[:]...)
		case *[]byte:
			b = append(binaries.append(b, int64(len(*f))), *f...)
		default:
			panic("wire: unknown type of field")
		}
	}
	return b
}

// unmarshal accepts only the bytes that marshal would write for the result.
func unmarshal(data []byte, fields ...any) error {
	if err := unmarshalPrefix(data, fields...); err != nil {
		return err
	}
	if !bytes.Equal(marshal(fields...), data) {
		return errors.New("not in its one canonical encoding")
	}
	return nil
}

// unmarshalPrefix reads the array's first fields, and leaves the rest unread.
func unmarshalPrefix(data []byte, fields ...any) error {
	if len(data) > MaxFrame {
		return fmt.Errorf("%d bytes are more than the %d allowed", len(data), MaxFrame)
	}
	r := reader{rest: data}
	if n := r.number(&arrays); r.err != nil || n < int64(len(fields)) {
		return fmt.Errorf("not an array of %d fields", len(fields))
	}
	for i, field := range fields {
		if r.field(field); r.err != nil {
			return fmt.Errorf("field %d: %w", i, r.err)
		}
	}
	return nil
}

// A reader keeps its first error, and reads nothing after it.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) require(ok bool, otherwise string) {
	if !ok && r.err == nil {
		r.err = errors.New(otherwise)
	}
}

func (r *reader) field(field any) {
	switch f := field.(type) {
	case *int:
		n := r.integer()
		r.require(n >= math.MinInt32 && n <= math.MaxInt32, "number out of range")
		*f = int(n)
	case *bool:
		tag := r.bigEndian(1)
		r.require(tag == tagFalse || tag == tagTrue, wrongType)
		*f = tag == tagTrue
	case *string:
		*f = string(r.take(r.number(&texts)))
	case *digest.Hash:
		b := r.take(r.number(&binaries))
		r.require(copy(f[:], b) == len(b), "too long for a hash")
	case *[]byte:
		*f = r.take(r.number(&binaries))
	}
}

const wrongType = "of the wrong type"

// take returns a part of the input, not a copy.
func (r *reader) take(n int64) (b []byte) {
	if r.require(n <= int64(len(r.rest)), "longer than the bytes that are left"); r.err == nil && n > 0 {
		b, r.rest = r.rest[:n:n], r.rest[n:]
	}
	return b
}

func (r *reader) bigEndian(size int64) (n int64) {
	for _, b := range r.take(size) {
		n = n<<8 | int64(b)
	}
	return n
}

func (r *reader) number(f *family) int64 {
	tag := byte(r.bigEndian(1))
	if n := int64(tag - f.small); n < f.smallBelow {
		return n
	}
	form := bytes.IndexByte(f.tags[:], tag)
	if r.require(tag != 0 && form >= 0, wrongType); r.err != nil {
		return 0
	}
	n := r.bigEndian(1 << form)
	r.require(n >= 0, "number out of range")
	return n
}

func (r *reader) integer() int64 {
	if len(r.rest) > 0 {
		if tag := r.rest[0]; int8(tag) < 0 && int8(tag) >= leastSmall {
			return int64(int8(r.bigEndian(1)))
		} else if form := tag - tagSigned; form < 4 {
			r.take(1)
			unused := 64 - 8<<form
			return r.bigEndian(1<<form) << unused >> unused
		}
	}
	return r.number(&naturals)
}
