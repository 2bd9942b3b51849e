package sheet

import (
	"slices"
	"strings"

	"github.com/logic-highlow/highlow/internal/quiz"
)

const (
	delimiters = ",\t;"
	maxColumns = 16384 // as in a spreadsheet
	padding    = " \u00a0\u3000"
)

// A scanner splits text into rows of tidy cells. Unlike encoding/csv it counts
// rows as a spreadsheet does, and takes spaces around quotes and any line end.
type scanner struct {
	rest      string
	delimiter byte
	lenient   bool // a stray quote is text, as it is in a title or in pasted cells
	row       int
	cells     []string
	err       error
}

// next moves to the next row that is not empty.
func (s *scanner) next() bool {
	for s.rest != "" && s.err == nil {
		s.row++
		s.cells = s.cells[:0]
		for more := true; more && s.err == nil; more = s.skipSeparator() {
			s.cells = append(s.cells, quiz.Tidy(s.scanCell()))
			if len(s.cells) > maxColumns {
				s.fail("too many cells")
			}
		}
		if s.err == nil && s.filledFrom(0) {
			return true
		}
	}
	return false
}

func (s *scanner) fail(why string) { s.err = s.refuse(quiz.Malformed, "CSV: "+why) }

func (s *scanner) refuse(code quiz.Code, subject string) error {
	return quiz.InRow(s.row, quiz.Refuse(code, subject))
}

// cell returns "" for a column that the row does not have.
func (s *scanner) cell(column int) string {
	if column < 0 || column >= len(s.cells) {
		return ""
	}
	return s.cells[column]
}

func (s *scanner) filledFrom(column int) bool {
	return column < len(s.cells) && slices.ContainsFunc(s.cells[column:], func(cell string) bool { return cell != "" })
}

func (s *scanner) endsCell(text string) bool {
	return text == "" || text[0] == s.delimiter || text[0] == '\n' || text[0] == '\r'
}

// skipSeparator reports whether the row has another cell.
func (s *scanner) skipSeparator() (more bool) {
	if rest, cut := strings.CutPrefix(s.rest, "\r\n"); cut || rest == "" {
		s.rest = rest
		return false
	}
	more, s.rest = s.rest[0] == s.delimiter, s.rest[1:]
	return more
}

func (s *scanner) scanCell() (cell string) {
	if inside, quoted := strings.CutPrefix(strings.TrimLeft(s.rest, padding), `"`); quoted {
		cell, after, closed := unquote(inside)
		if after = strings.TrimLeft(after, padding); closed && s.endsCell(after) {
			s.rest = after
			return cell
		}
	}
	end := 0
	for !s.endsCell(s.rest[end:]) {
		end++
	}
	cell, s.rest = s.rest[:end], s.rest[end:]
	if !s.lenient && strings.Contains(cell, `"`) {
		s.fail("a quote is not closed, or is inside a cell without quotes")
	}
	return cell
}

// unquote splits text at the first quote that is not doubled.
func unquote(text string) (cell, after string, closed bool) {
	for end := 0; ; end += 2 {
		i := strings.IndexByte(text[end:], '"')
		if i < 0 {
			return "", "", false
		}
		if end += i; !strings.HasPrefix(text[end:], `""`) {
			return strings.ReplaceAll(text[:end], `""`, `"`), text[end+1:], true
		}
	}
}

// maxTitleRows is how many rows with text may stand above a header.
const maxTitleRows = 50

// find returns a scanner on the first row that is wanted, under whichever
// delimiter gives the earliest; or nil.
func find(text string, wanted func(*scanner) bool) (found *scanner) {
	for _, delimiter := range []byte(delimiters) {
		s := &scanner{rest: text, delimiter: delimiter, lenient: true}
		for seen := 0; seen <= maxTitleRows && s.next() && (found == nil || s.row < found.row); seen++ {
			if wanted(s) {
				found = s
				break
			}
		}
	}
	return found
}

// restarted returns a scanner like s, at the start of text.
func (s *scanner) restarted(text string) *scanner {
	return &scanner{rest: text, delimiter: s.delimiter, lenient: true}
}

// beStrict refuses stray quotes from here on, unless the cells were pasted.
func (s *scanner) beStrict() { s.lenient = s.delimiter == '\t' }
