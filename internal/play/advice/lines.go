package advice

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/parallel"
	"github.com/logic-highlow/highlow/internal/base/textfile"
)

const (
	// maxLine has room for a view with all the events of the longest match.
	maxLine = 256 << 10
	// linesAhead lets the other cores go on while one has a hard view.
	linesAhead = 64
)

type answer struct {
	Best   *game.Action `json:"best"`
	Values []float64    `json:"values"`
}

// AnswerLines writes a line of advice for each view that it reads, and stops at the
// first that is impossible. It holds back no answer, so a program can talk to it.
func AnswerLines(r io.Reader, w io.Writer, level string) error {
	for line := range parallel.Map(textfile.Lines(r, maxLine), linesAhead, func(line textfile.Line) textfile.Line {
		if line.Err != nil {
			return line
		}
		text, err := answerLine(line.Text, level)
		if err != nil {
			err = hint.With(fmt.Errorf("line %d: %w", line.Number, err), `give whole views, one a line, as a bot reads them or "highlow arena --log" writes them`)
		}
		return textfile.Line{Text: text, Err: err}
	}) {
		if line.Err != nil {
			return line.Err
		}
		if _, err := w.Write(append(line.Text, '\n')); err != nil {
			return err
		}
	}
	return nil
}

func answerLine(text []byte, level string) ([]byte, error) {
	v, err := parse(text)
	if err != nil {
		return nil, err
	}
	if len(v.Legal) == 0 {
		return json.Marshal(answer{Values: []float64{}})
	}
	best, values, err := On(level, v)
	if err != nil {
		return nil, err
	}
	const digits = 1e6 // beyond which machines differ
	for i, value := range values {
		values[i] = math.Round(value*digits) / digits
	}
	return json.Marshal(answer{&best, values})
}

// parse reads an object that is a view, or has one as "view".
func parse(text []byte) (*game.View, error) {
	var line struct {
		game.View
		Inner *game.View `json:"view"`
	}
	if err := json.Unmarshal(text, &line); err != nil {
		return nil, textfile.ExplainJSON(err, "view")
	}
	v := &line.View
	if line.Inner != nil {
		v = line.Inner
	}
	if v.Legal == nil {
		return nil, errors.New(`it is no view, as it has no "legal"`)
	}
	return v, nil
}
