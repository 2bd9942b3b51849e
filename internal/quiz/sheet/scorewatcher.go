package sheet

import (
	"slices"
	"strconv"
	"strings"

	"github.com/logic-highlow/highlow/internal/quiz"
)

// The columns of Score Watcher's copied log, which has no header.
const (
	copiedNumber = iota
	copiedName
	copiedMark
)

func questionOf(s *scanner) int {
	n, _ := strconv.Atoi(strings.TrimSuffix(fold(s.cell(copiedNumber)), "."))
	return n
}

func isCopiedRow(s *scanner) bool {
	_, known := resultOf(s.cell(copiedMark))
	return known && questionOf(s) > 0
}

// readCopied takes the order from the numbers, which must run up from 1 or down to it.
func readCopied(s *scanner, setup Setup) (*quiz.Board, error) {
	type line struct {
		quiz.Row
		row, question int
	}
	var lines []line
	for s.next() {
		if lines == nil && questionOf(s) == 0 {
			if _, known := resultOf(s.cell(copiedMark)); !known {
				continue // a title
			}
		}
		if n := len(lines); n > 0 && questionOf(s) == lines[n-1].question {
			return nil, s.refuse(quiz.Malformed, "log: the question has no number of its own")
		}
		if len(lines) == quiz.MaxQuestions {
			return nil, s.refuse(quiz.ManyQuestions, strconv.Itoa(quiz.MaxQuestions))
		}
		lines = append(lines, line{rowOf(s.cell(copiedName), s.cell(copiedMark)), s.row, questionOf(s)})
	}
	if s.err != nil {
		return nil, s.err
	}
	if lines[0].question > lines[len(lines)-1].question {
		slices.Reverse(lines)
	}
	board, err := newScorer(setup)
	if err != nil {
		return nil, err
	}
	for i, l := range lines {
		if l.question != i+1 {
			return nil, quiz.InRow(l.row, quiz.Refuse(quiz.Numbering, strconv.Itoa(i+1)))
		}
		if err := board.score(l.Row); err != nil {
			return nil, quiz.InRow(l.row, err)
		}
	}
	return board.Board, nil
}
