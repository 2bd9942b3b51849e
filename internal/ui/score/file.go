package score

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/quiz/sheet"
)

// Stdin is the path of standard input.
const Stdin = "-"

const maxFileBytes = 256 << 20

var encodings = map[string]encoding.Encoding{
	sheet.UTF16LE:  unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	sheet.UTF16BE:  unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	sheet.ShiftJIS: japanese.ShiftJIS,
	sheet.Western:  charmap.Windows1252,
}

func nameOf(path string) string {
	if path == Stdin {
		return "standard input"
	}
	return path
}

// readText leaves U+FFFD for bytes that are no text, which is refused in its row.
func (j Job) readText(path string) (string, error) {
	data, err := j.readBytes(path)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return "", hint.With(failed.Err, "name a file, or %s for standard input", Stdin)
	} else if err != nil {
		return "", err
	}
	name := sheet.EncodingOf(data)
	if name == sheet.Western {
		j.Warn(nameOf(path) + ` was read as Windows-1252; if a name looks wrong, save it as "CSV UTF-8"`)
	}
	if e := encodings[name]; e != nil {
		data, err = e.NewDecoder().Bytes(data)
	}
	return string(data), err
}

func (j Job) readBytes(path string) ([]byte, error) {
	in := j.Stdin
	if path != Stdin {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
		in = file
	}
	data, err := io.ReadAll(io.LimitReader(in, maxFileBytes+1))
	if len(data) > maxFileBytes {
		return nil, hint.With(fmt.Errorf("larger than %d MiB", maxFileBytes>>20), "a log needs only its player and result columns")
	}
	return data, err
}
