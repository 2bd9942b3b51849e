package sheet

import (
	"errors"
	"strings"

	"github.com/logic-highlow/highlow/internal/quiz"
	"github.com/logic-highlow/highlow/internal/rules/z"
)

// ReadRoster reads players in seating order, a row each. Without a header the
// columns are name, text and belong.
func ReadRoster(text string) ([]quiz.Player, error) {
	text = strings.TrimPrefix(text, byteOrderMark)
	if strings.HasPrefix(text, zipSignature) || isJSON(text) || find(text, isSignature) != nil {
		board, err := ReadLog(text, Setup{})
		if err != nil {
			return nil, err
		}
		return playersOf(board)
	}
	name, note, belong := 0, 1, 2
	s := find(text, isRosterHeader)
	if s != nil {
		name, note, belong = column(s.cells, nameTitles), column(s.cells, noteTitles), column(s.cells, belongTitles)
	} else {
		s = &scanner{rest: text, delimiter: commonestDelimiter(text)}
	}
	board := quiz.New(nil)
	for s.beStrict(); s.next(); {
		if s.row > 1 || fold(s.cells[0]) != "sep=" { // Excel's note of the delimiter
			s.err = quiz.InRow(s.row, board.Seat(s.player(name, note, belong)))
		}
	}
	if s.err != nil {
		return nil, s.err
	}
	return playersOf(board)
}

// ReadLogOrRoster starts a board from whichever of the two text is.
func ReadLogOrRoster(text string, ladder z.Ladder) (*quiz.Board, error) {
	board, err := ReadLog(text, Setup{Ladder: ladder})
	if refusal, _ := errors.AsType[quiz.Refusal](err); refusal.Code != quiz.NoHeader || find(text, isQuestion) != nil {
		return board, err
	}
	players, err := ReadRoster(text)
	if err != nil {
		return nil, err
	}
	seated, err := newScorer(Setup{players, ladder})
	return seated.Board, err
}

// isQuestion tells a log that lost its header from a roster, in which a dash may be a note.
func isQuestion(s *scanner) bool {
	_, known := resultOf(s.cell(1))
	return known && s.cell(1) != "-"
}

func playersOf(board *quiz.Board) ([]quiz.Player, error) {
	if players := board.Players(); len(players) > 0 {
		return players, nil
	}
	return nil, quiz.Refuse(quiz.NoPlayers, "")
}

// ReadNames reads players from one line, with commas between them.
func ReadNames(line string) ([]quiz.Player, error) {
	s, board := &scanner{rest: line, delimiter: ',', lenient: true}, quiz.New(nil)
	for more := true; more; more = s.skipSeparator() || s.rest != "" {
		if err := board.Seat(quiz.Player{Name: unguard(quiz.Tidy(s.scanCell()))}); err != nil {
			return nil, err
		}
	}
	return board.Players(), nil
}

func (s *scanner) player(name, note, belong int) quiz.Player {
	return quiz.Player{Name: unguard(s.cell(name)), Note: unguard(s.cell(note)), Belong: unguard(s.cell(belong))}
}

// isRosterHeader does not take a lone "Player" below the first row for one: it
// could be somebody's name, and those above would be lost.
func isRosterHeader(s *scanner) bool {
	at := column(s.cells, nameTitles)
	return at >= 0 && (s.row == 1 || column(s.cells[at:at+1], []string{"player", "プレイヤー"}) < 0 ||
		column(s.cells, noteTitles) >= 0 || column(s.cells, belongTitles) >= 0)
}

// commonestDelimiter prefers the tab, which no name holds. It looks outside quotes only.
func commonestDelimiter(text string) byte {
	var commas, semicolons int
	quoted := false
	for i := range len(text) {
		switch c := text[i]; {
		case c == '\t':
			return c
		case c == '"':
			quoted = !quoted
		case c == ',' && !quoted:
			commas++
		case c == ';' && !quoted:
			semicolons++
		}
	}
	if semicolons > commas {
		return ';'
	}
	return ','
}
