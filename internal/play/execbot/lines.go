package execbot

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"sync/atomic"
)

// maxLine is the most bytes in a line of output, its newline included.
const maxLine = 4096

// wishForResults, as a program's first line, asks to be told how each match ends.
const wishForResults = "want results"

// A line is one line of the program's output.
type line struct {
	number  int64 // from 1
	text    string
	unasked bool // it arrived before the question that it would answer was put
	endless bool
}

// readLines delivers output until it ends or has a line that no question could
// excuse, so a flood is never read.
func readLines(output io.Reader, asked *atomic.Int64, wantsResults *atomic.Bool) <-chan line {
	lines := make(chan line, 2) // an answer, and the surplus after it
	go func() {
		defer close(lines)
		reader := bufio.NewReaderSize(output, maxLine)
		var askedByThen, answers int64
		for number := int64(1); ; number++ {
			arrivedEarlier := reader.Buffered() > 0
			text, err := reader.ReadSlice('\n')
			if len(text) == 0 {
				return
			}
			if !arrivedEarlier {
				askedByThen = asked.Load()
			}
			said := strings.TrimSpace(string(text))
			if number == 1 && strings.EqualFold(withoutMark(said), wishForResults) {
				wantsResults.Store(true)
				continue
			}
			answers++
			l := line{number, said, answers > askedByThen, errors.Is(err, bufio.ErrBufferFull)}
			if lines <- l; l.unasked || err != nil {
				return
			}
		}
	}()
	return lines
}

// withoutMark drops the byte order mark with which some Windows programs begin their output.
func withoutMark(text string) string { return strings.TrimSpace(strings.TrimPrefix(text, "\ufeff")) }
