package score

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/quiz/sheet"
)

// Stdin is the path of standard input.
const Stdin = "-"

const maxFileBytes = 256 << 20

var errTooLarge = hint.With(fmt.Errorf("larger than %d MiB", maxFileBytes>>20), "a log needs only its player and result columns")

// ParseEncoding takes any name that a browser knows for an encoding, and returns its usual one.
func ParseEncoding(name string) (string, error) {
	if strings.EqualFold(name, "cp932") { // as Windows and Python call it
		return sheet.ShiftJIS, nil
	}
	e, err := htmlindex.Get(name)
	if err != nil || e == encoding.Replacement {
		return "", errors.New("want an encoding such as utf-8, shift_jis, windows-1252, euc-jp, gbk or euc-kr")
	}
	return htmlindex.Name(e)
}

func nameOf(path string) string {
	if path == Stdin {
		return "standard input"
	}
	return path
}

func (j Job) readText(path string) (string, error) {
	file, err := j.readFile(path)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return "", hint.With(failed.Err, "name a file, or %s for standard input", Stdin)
	} else if err != nil {
		return "", err
	}
	text, err := decode(file, sheet.EncodingOf(file, j.Encoding, j.doubtsOf(path)))
	if err == nil && isHTML(text) {
		return cellsOfHTML(text)
	}
	return text, err
}

// decode leaves U+FFFD for bytes that are no text, which is refused in its row.
func decode(file, name string) (string, error) {
	if name == sheet.UTF8 {
		return file, nil
	}
	e, err := htmlindex.Get(name)
	if err != nil {
		return "", err
	}
	return readAll(e.NewDecoder().Reader(strings.NewReader(file)), int64(len(file)))
}

func (j Job) readFile(path string) (string, error) {
	in := j.Stdin
	if path != Stdin {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		defer func() { _ = file.Close() }()
		in = file
	}
	var size int64
	if file, ok := in.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			size = info.Size()
		}
	}
	return readAll(in, size)
}

// readAll makes room for the expected size at once, or refuses it unread.
func readAll(in io.Reader, expected int64) (string, error) {
	if expected > maxFileBytes {
		return "", errTooLarge
	}
	var text strings.Builder
	text.Grow(int(expected))
	if n, err := io.Copy(&text, io.LimitReader(in, maxFileBytes+1)); err != nil {
		return "", err
	} else if n > maxFileBytes {
		return "", errTooLarge
	}
	return text.String(), nil
}
