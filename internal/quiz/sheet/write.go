package sheet

import (
	"strconv"

	"github.com/logic-highlow/highlow/internal/base/spreadsheet"
	"github.com/logic-highlow/highlow/internal/quiz"
)

// Standings returns the ranking as CSV, with a column for the question on which
// each stage was cleared.
func Standings(b *quiz.Board) string {
	var w spreadsheet.Writer
	header := []string{"rank", "name", "stage", "correct", "wrong", "status", "text", "note", "belong"}
	for i := range b.Ladder() {
		header = append(header, "cleared_"+strconv.Itoa(i+1))
	}
	w.Row(header...)
	for _, s := range b.Standings() {
		cells := append(make([]string, 0, len(header)), strconv.Itoa(s.Rank), s.Name, strconv.Itoa(s.Stage),
			strconv.Itoa(s.Correct), strconv.Itoa(s.Wrong), s.Status.String(), s.Text, s.Note, s.Belong)
		for _, question := range s.Clears {
			cells = append(cells, strconv.Itoa(question))
		}
		w.Row(cells[:len(header)]...)
	}
	return w.String()
}
