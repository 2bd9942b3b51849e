// Package sheet reads logs and rosters as quiz hosts save them, and writes
// tables that are safe in a spreadsheet. Start with [ReadLog]. Whatever it
// refuses, it refuses with a [quiz.Refusal].
package sheet

import (
	"slices"
	"strings"

	"github.com/logic-highlow/highlow/internal/quiz"
	"github.com/logic-highlow/highlow/internal/rules/z"
)

const zipSignature = "PK\x03\x04" // with which a workbook starts

// A Setup is what a log is scored with. Any part may be nil.
type Setup struct {
	Players []quiz.Player // without them, seating follows first appearance
	Ladder  z.Ladder
	Warn    Warn

	ownLadderWins bool
}

// ReadLog scores a table with a header, a scoreboard from [Save], or Score
// Watcher's copied log or JSON export. What is given replaces the file's own.
func ReadLog(text string, given Setup) (*quiz.Board, error) {
	text = unwrapped(text)
	switch {
	case strings.HasPrefix(text, zipSignature):
		return nil, quiz.Refuse(quiz.Workbook, "")
	case isJSON(text):
		return readExport(text, given)
	}
	if s := find(text, isSignature); s != nil {
		return readSaved(s, given)
	}
	if s := find(text, isHeader); s != nil {
		if err := refuseRowsAbove(s, text); err != nil {
			return nil, err
		}
		return readTable(s, given, nil)
	}
	if s := find(text, isCopiedRow); s != nil {
		return readCopied(s.restarted(text), given)
	}
	return nil, quiz.InRow(1, quiz.Refuse(quiz.NoHeader, ""))
}

// or fills in what is not given.
func (given Setup) or(own Setup) Setup {
	if given.Players == nil {
		given.Players = own.Players
	}
	switch {
	case own.Ladder == nil:
	case given.Ladder == nil || slices.Equal(given.Ladder, own.Ladder):
		given.Ladder = own.Ladder
	case given.ownLadderWins:
		given.Ladder = own.Ladder
		given.Warn.of(OwnStages, own.Ladder.String())
	default:
		given.Warn.of(OtherStages, own.Ladder.String())
	}
	return given
}

// A scorer fills a board.
type scorer struct {
	*quiz.Board
	open bool // to players who are not seated yet
}

func newScorer(setup Setup) (scorer, error) {
	s := scorer{quiz.New(setup.Ladder), setup.Players == nil}
	for _, p := range setup.Players {
		if err := s.Seat(p); err != nil {
			return s, err
		}
	}
	return s, nil
}

func (s scorer) score(row quiz.Row) error {
	if s.open && row.Player != "" && !s.Has(row.Player) {
		if err := s.Seat(quiz.Player{Name: row.Player}); err != nil {
			return err
		}
	}
	return s.Add(row)
}

func isHeader(s *scanner) bool {
	return column(s.cells, playerTitles) >= 0 && column(s.cells, resultTitles) >= 0
}

// refuseRowsAbove keeps questions from being passed over as a title.
func refuseRowsAbove(header *scanner, text string) error {
	result := column(header.cells, resultTitles)
	for s := header.restarted(text); s.next() && s.row < header.row; {
		if _, known := resultOf(s.cell(result)); known {
			return s.refuse(quiz.NoHeader, "")
		}
	}
	return nil
}

// readTable reads on from a header. Players who were seated under another name are in renamed.
func readTable(s *scanner, setup Setup, renamed map[string]string) (*quiz.Board, error) {
	player, result, width := column(s.cells, playerTitles), column(s.cells, resultTitles), len(s.cells)
	for _, i := range []int{player, result} {
		if slices.ContainsFunc(s.cells[i+1:], func(cell string) bool { return fold(cell) == fold(s.cells[i]) }) {
			return nil, s.refuse(quiz.Malformed, "header: two columns are called "+s.cells[i])
		}
	}
	board, err := newScorer(setup)
	if err != nil {
		return nil, err
	}
	var unasked error // rows with only a number or a question may end a log, but not interrupt it
	for s.beStrict(); s.next(); {
		switch row := rowOf(s.cell(player), s.cell(result)); {
		case row == quiz.Row{}:
			if unasked == nil {
				unasked = s.refuse(quiz.NoResult, "")
			}
		case unasked != nil:
			return nil, unasked
		case s.filledFrom(width):
			s.fail("more cells than the header has")
		default:
			if name, ok := renamed[row.Player]; ok {
				row.Player = name
			}
			s.err = quiz.InRow(s.row, board.score(row))
		}
	}
	if s.err != nil {
		return nil, s.err
	}
	return board.Board, nil
}
