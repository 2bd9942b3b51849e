package wire

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/logic-highlow/highlow/internal/protocol/digest"
)

// Everything on the wire is one flat msgpack array of integers, booleans,
// strings and binaries, given here as pointers to its fields.
//
// The library's own Unmarshal allocates whatever length the bytes declare and
// recurses as deep as they nest. So fields are read one by one: nothing nests,
// and each length is checked against the bytes left before it is believed.

func marshal(fields ...any) []byte {
	buf := bytes.NewBuffer(make([]byte, 0, 256))
	enc := msgpack.GetEncoder()
	defer msgpack.PutEncoder(enc)
	enc.Reset(buf)

	err := enc.EncodeArrayLen(len(fields))
	for _, field := range fields {
		err = errors.Join(err, encodeField(enc, field))
	}
	if err != nil {
		panic(err) // a bytes.Buffer takes every write
	}
	return buf.Bytes()
}

func encodeField(enc *msgpack.Encoder, field any) error {
	switch f := field.(type) {
	case *int:
		return enc.EncodeInt(int64(*f))
	case *bool:
		return enc.EncodeBool(*f)
	case *string:
		return enc.EncodeString(*f)
	case *digest.Hash:
		return enc.EncodeBytes(f[:])
	case *[]byte:
		if *f == nil {
			return enc.EncodeBytesLen(0) // not msgpack's nil
		}
		return enc.EncodeBytes(*f)
	}
	panic("wire: unknown type of field")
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
	r := reader{data, bytes.NewReader(data), msgpack.GetDecoder()}
	defer msgpack.PutDecoder(r.dec)
	r.dec.Reset(r.rest)

	if n, err := r.dec.DecodeArrayLen(); err != nil || n < len(fields) {
		return fmt.Errorf("not an array of %d fields", len(fields))
	}
	for i, field := range fields {
		if err := r.decodeField(field); err != nil {
			return fmt.Errorf("field %d: %w", i, err)
		}
	}
	return nil
}

type reader struct {
	data []byte
	rest *bytes.Reader
	dec  *msgpack.Decoder
}

func (r reader) decodeField(field any) (err error) {
	switch f := field.(type) {
	case *int:
		*f, err = r.integer()
	case *bool:
		*f, err = r.dec.DecodeBool()
	case *string:
		var b []byte
		b, err = r.bytes()
		*f = string(b)
	case *digest.Hash:
		var b []byte
		if b, err = r.bytes(); err == nil && copy(f[:], b) != len(b) {
			err = errors.New("too long for a hash")
		}
	case *[]byte:
		*f, err = r.bytes()
	}
	return err
}

func (r reader) integer() (int, error) {
	n, err := r.dec.DecodeInt64()
	if n < math.MinInt32 || n > math.MaxInt32 {
		return 0, errors.New("number out of range")
	}
	return int(n), err
}

// bytes returns a part of the input, not a copy.
func (r reader) bytes() ([]byte, error) {
	n, err := r.dec.DecodeBytesLen()
	if err != nil || n == 0 {
		return nil, err
	}
	if n < 0 || n > r.rest.Len() {
		return nil, errors.New("longer than the bytes that are left")
	}
	start := len(r.data) - r.rest.Len()
	r.rest.Reset(r.data[start+n:])
	return r.data[start : start+n : start+n], nil
}
