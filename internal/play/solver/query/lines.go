package query

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/logic-highlow/highlow/internal/base/hint"
)

const maxLine = 64 << 10

type answer struct {
	Win  float64  `json:"win"`
	High float64  `json:"high"`
	Low  float64  `json:"low"`
	Fold *float64 `json:"fold,omitempty"`
}

// AnswerLines writes a line of values for each position that it reads, and stops
// at the first that is impossible. It answers before it waits for more, so that
// a program can talk to it.
func AnswerLines(r io.Reader, w io.Writer) (err error) {
	out := bufio.NewWriter(w)
	defer func() { err = errors.Join(err, out.Flush()) }()
	// PowerShell writes a byte order mark, or UTF-16.
	lines := bufio.NewScanner(transform.NewReader(flushingReader{r, out}, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxLine)
	encoder := json.NewEncoder(out)

	number := 1
	for ; lines.Scan(); number++ {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		p, err := parse(lines.Bytes())
		if err != nil {
			return hint.With(fmt.Errorf("line %d: %w", number, err), `"highlow solve --help" shows a position`)
		}
		values := p.Solve()
		a := answer{Win: p.Win(), High: values.High, Low: values.Low}
		if p.Pot > 0 {
			a.Fold = &values.Fold
		}
		if err := encoder.Encode(a); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d: longer than %d bytes", number, maxLine)
	}
	return lines.Err()
}

type flushingReader struct {
	io.Reader
	out *bufio.Writer
}

func (r flushingReader) Read(p []byte) (int, error) {
	if err := r.out.Flush(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}
