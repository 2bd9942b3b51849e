package textfile

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Line is one of a stream, or else the error that ended the stream.
type Line struct {
	Number int // from 1
	Text   []byte
	Err    error
}

// Lines yields those that are not blank, each of up to limit bytes, as soon as they come.
func Lines(r io.Reader, limit int) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		// PowerShell writes a byte order mark, or UTF-16.
		lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
		lines.Buffer(nil, limit)
		number := 1
		for ; lines.Scan(); number++ {
			if len(bytes.TrimSpace(lines.Bytes())) > 0 && !yield(Line{Number: number, Text: bytes.Clone(lines.Bytes())}) {
				return
			}
		}
		if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
			yield(Line{Err: fmt.Errorf("line %d: longer than %d bytes", number, limit)})
		} else if err != nil {
			yield(Line{Err: err})
		}
	}
}

// ExplainJSON words the error for a line that was to hold one thing, as a JSON object.
func ExplainJSON(err error, thing string) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("not a JSON object: %w, at byte %d", syntax, syntax.Offset)
	}
	switch mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); {
	case !ok:
		return err
	case mismatch.Field == "":
		return fmt.Errorf("not a JSON object: each %s goes on a line of its own, outside any list", thing)
	default:
		return fmt.Errorf("%s cannot be %.40s", mismatch.Field, mismatch.Value)
	}
}
