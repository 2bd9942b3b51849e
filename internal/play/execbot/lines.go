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

// A line is one line of the program's output.
type line struct {
	number  int64 // from 1
	text    string
	unasked bool // it arrived before the question of its number was put
	endless bool
}

// readLines delivers output until it ends or has a line that no question could
// excuse, so a flood is never read.
func readLines(output io.Reader, asked *atomic.Int64) <-chan line {
	lines := make(chan line, 2) // an answer, and the surplus after it
	go func() {
		defer close(lines)
		reader := bufio.NewReaderSize(output, maxLine)
		var askedByThen int64
		for number := int64(1); ; number++ {
			arrivedEarlier := reader.Buffered() > 0
			text, err := reader.ReadSlice('\n')
			if len(text) == 0 {
				return
			}
			if !arrivedEarlier {
				askedByThen = asked.Load()
			}
			l := line{number, strings.TrimSpace(string(text)), number > askedByThen, errors.Is(err, bufio.ErrBufferFull)}
			if lines <- l; l.unasked || err != nil {
				return
			}
		}
	}()
	return lines
}
