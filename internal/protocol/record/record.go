// Package record frames the append-only file that holds a match.
//
//	file  = "highlow record 1\n" frame...
//	frame = length crc(length) body crc(body)
//
// Numbers are four bytes, big-endian. The length has a checksum of its own so
// that a damaged one cannot pass for a file that was cut short.
package record

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"

	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

const magic = "highlow record "

// Header begins every record, and gives the format's version.
const Header = magic + "1\n"

// MaxSize is far above the longest match, which takes about 150 kB.
const MaxSize = 1 << 20

const word = 4

// ErrNotRecord is returned for bytes that do not begin like a record.
var ErrNotRecord = errors.New("not a highlow record")

// ErrNewer matches, by [errors.Is], the errors for what only a later release can read.
var ErrNewer = errors.New("made by a newer highlow")

// Append adds one frame to a file's bytes.
func Append(file, body []byte) []byte {
	length := binary.BigEndian.AppendUint32(nil, uint32(len(body)))
	return appendChecked(appendChecked(file, length), body)
}

func appendChecked(file, part []byte) []byte {
	return binary.BigEndian.AppendUint32(append(file, part...), crc32.ChecksumIEEE(part))
}

// Split returns the bodies of the file's whole frames. A file cut anywhere is no
// error; a damaged one is.
func Split(file []byte) (bodies [][]byte, err error) {
	switch {
	case bytes.HasPrefix([]byte(Header), file) && len(file) < len(Header):
		return nil, nil
	case !bytes.HasPrefix(file, []byte(magic)):
		return nil, ErrNotRecord
	case !bytes.HasPrefix(file, []byte(Header)):
		return nil, otherHeader(file[len(magic):])
	case len(file) > MaxSize:
		return nil, fmt.Errorf("larger than any record (%d bytes)", MaxSize)
	}
	whole := len(Header)
	for {
		rest := file[whole:]
		if len(rest) < 2*word {
			return bodies, nil
		}
		if !intact(rest[:2*word]) {
			return nil, fmt.Errorf("the length of frame %d, at byte %d, is damaged", len(bodies), whole)
		}
		size := int64(binary.BigEndian.Uint32(rest)) + 3*word
		if length := size - 3*word; length > wire.MaxFrame {
			return nil, fmt.Errorf("frame %d, at byte %d, claims %d bytes, more than any has", len(bodies), whole, length)
		}
		if size > int64(len(rest)) {
			return bodies, nil
		}
		if !intact(rest[2*word : size]) {
			return nil, fmt.Errorf("frame %d, at byte %d, is damaged", len(bodies), whole)
		}
		bodies = append(bodies, rest[2*word:size-word])
		whole += int(size)
	}
}

// otherHeader tells a later version's header from a damaged one.
func otherHeader(rest []byte) error {
	digits, _, whole := bytes.Cut(rest, []byte("\n"))
	if version, err := strconv.ParseUint(string(digits), 10, 31); whole && err == nil && version > 1 {
		return fmt.Errorf("%w, as a record of version %d", ErrNewer, version)
	}
	return errors.New("the header is damaged")
}

// intact reports whether checked ends in the checksum of the rest of it.
func intact(checked []byte) bool {
	part := checked[:len(checked)-word]
	return crc32.ChecksumIEEE(part) == binary.BigEndian.Uint32(checked[len(part):])
}
