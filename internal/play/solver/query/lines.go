package query

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/textfile"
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
	encoder := json.NewEncoder(out)
	for line := range textfile.Lines(flushingReader{r, out}, maxLine) {
		if line.Err != nil {
			return line.Err
		}
		p, err := parse(line.Text)
		if err != nil {
			return hint.With(fmt.Errorf("line %d: %w", line.Number, err), `"highlow solve --help" shows a position`)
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
	return nil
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
