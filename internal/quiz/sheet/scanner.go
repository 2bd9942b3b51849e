package sheet

import (
	"slices"
	"strings"

	"github.com/logic-highlow/highlow/internal/quiz"
)

const (
	maxColumns   = 16384     // as in a spreadsheet
	maxCellBytes = 128 << 10 // more than a spreadsheet's cell holds
	maxRows      = 4 * quiz.MaxQuestions
	headBytes    = 1 << 20

	padding = " \u00a0\u3000"
	fence   = "```" // with which Markdown sets text off
)

var (
	commas     = []string{",", "、", "，"}
	delimiters = []string{",", "\t", ";", "、", "，", "|"}
)

// head returns the part of a text from which its form is told.
func head(text string) string { return text[:min(len(text), headBytes)] }

// unwrapped takes off a byte order mark and a fence, and keeps the rows' numbers.
func unwrapped(text string) string {
	text = strings.TrimPrefix(text, byteOrderMark)
	if end := strings.IndexAny(head(text), "\r\n"); end >= 0 && strings.HasPrefix(text, fence) && !strings.ContainsAny(text[:end], ",\t;") {
		return strings.TrimSuffix(strings.TrimRight(text[end:], " \r\n"), fence)
	}
	return text
}

// A scanner splits text into rows of tidy cells. Unlike encoding/csv it counts
// rows as a spreadsheet does, and takes spaces around quotes and any line end.
type scanner struct {
	rest         string
	delimiter    string
	lenient      bool // a quote that is not closed is text, as it is in a title or in pasted cells
	firstTelling int  // the column from which a row must have something
	row          int
	seen         int // rows that next has stopped at
	cells        []string
	err          error
}

// next moves to the next row that says something.
func (s *scanner) next() bool {
	for s.rest != "" && s.err == nil {
		if s.row++; s.row > maxRows {
			s.fail("too many rows")
		}
		s.cells = s.cells[:0]
		for more := true; more && s.err == nil; more = s.skipSeparator() {
			s.cells = append(s.cells, quiz.Tidy(s.scanCell()))
			if len(s.cells) > maxColumns {
				s.fail("too many cells")
			}
		}
		if s.err == nil && s.filledFrom(s.firstTelling) && !s.isMarkup() {
			s.seen++
			return true
		}
	}
	return false
}

// isMarkup holds for Markdown's fences and rules, and for Excel's note of the delimiter.
func (s *scanner) isMarkup() bool {
	if s.delimiter == "|" && strings.Contains(s.cell(1), "--") {
		return strings.Trim(strings.Join(s.cells, ""), "-:") == ""
	}
	first := s.cells[0]
	return !s.filledFrom(1) && (strings.HasPrefix(first, fence) || first == "---" || s.row == 1 && strings.HasPrefix(fold(first), "sep="))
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
	return text == "" || text[0] == '\n' || text[0] == '\r' || text[0] == s.delimiter[0] && strings.HasPrefix(text, s.delimiter)
}

// skipSeparator reports whether the row has another cell.
func (s *scanner) skipSeparator() (more bool) {
	if rest, cut := strings.CutPrefix(s.rest, "\r\n"); cut || rest == "" {
		s.rest = rest
		return false
	}
	if s.rest, more = strings.CutPrefix(s.rest, s.delimiter); !more {
		s.rest = s.rest[1:]
	}
	return more
}

// scanCell takes quotes that do not enclose the whole cell for part of its text.
func (s *scanner) scanCell() (cell string) {
	if s.endsCell(s.rest) {
		return ""
	}
	inside, quoted := strings.CutPrefix(strings.TrimLeft(s.rest, padding), `"`)
	if quoted {
		cell, after, closed := unquote(inside)
		if after = strings.TrimLeft(after, padding); closed && s.endsCell(after) {
			s.rest = after
			return cell
		}
	}
	end := 0
	for end <= maxCellBytes && !s.endsCell(s.rest[end:]) {
		end++
	}
	cell, s.rest = s.rest[:end], s.rest[end:]
	if end > maxCellBytes {
		s.fail("a cell is longer than 128 KiB")
	} else if quoted && !s.lenient && strings.Count(cell, `"`)%2 == 1 {
		s.fail("a quote is not closed")
	}
	return cell
}

// unquote splits text at the first quote that is not doubled.
func unquote(text string) (cell, after string, closed bool) {
	for end := 0; ; end += 2 {
		i := strings.IndexByte(text[end:], '"')
		if i < 0 || end+i > maxCellBytes {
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
	// The row must end in the head, but a quote that opens there may close beyond it.
	ahead := text[:min(len(text), headBytes+2*maxCellBytes)]
	for _, delimiter := range delimiters {
		s := &scanner{rest: ahead, delimiter: delimiter, lenient: true}
		for s.seen <= maxTitleRows && s.next() && len(ahead)-len(s.rest) <= headBytes && (found == nil || s.row < found.row) {
			if wanted(s) {
				found, s.rest = s, text[len(ahead)-len(s.rest):]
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

// beStrict refuses unclosed quotes from here on, unless the cells were pasted.
func (s *scanner) beStrict() { s.lenient = s.delimiter == "\t" }
