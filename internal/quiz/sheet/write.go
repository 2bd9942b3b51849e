package sheet

import (
	"strconv"
	"strings"

	"github.com/logic-highlow/highlow/internal/quiz"
)

// A writer makes CSV that Excel opens as UTF-8, and in which it computes nothing.
type writer struct{ strings.Builder }

func (w *writer) row(cells ...string) {
	if w.Len() == 0 {
		w.WriteString(byteOrderMark)
	}
	for i, cell := range cells {
		if i > 0 {
			w.WriteByte(',')
		}
		if cell = guard(cell); strings.ContainsAny(cell, ",;\t\"") {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		w.WriteString(cell)
	}
	w.WriteString("\r\n")
}

// Standings returns the ranking as CSV, with a column for the question on which
// each stage was cleared.
func Standings(b *quiz.Board) string {
	var w writer
	header := []string{"rank", "name", "stage", "correct", "wrong", "status", "text", "note", "belong"}
	for i := range b.Ladder() {
		header = append(header, "cleared_"+strconv.Itoa(i+1))
	}
	w.row(header...)
	for _, s := range b.Standings() {
		cells := append(make([]string, 0, len(header)), strconv.Itoa(s.Rank), s.Name, strconv.Itoa(s.Stage),
			strconv.Itoa(s.Correct), strconv.Itoa(s.Wrong), s.Status.String(), s.Text, s.Note, s.Belong)
		for _, question := range s.Clears {
			cells = append(cells, strconv.Itoa(question))
		}
		w.row(cells[:len(header)]...)
	}
	return w.String()
}
