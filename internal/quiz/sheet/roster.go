package sheet

import (
	"errors"
	"slices"
	"strings"

	"github.com/logic-highlow/highlow/internal/base/spreadsheet"
	"github.com/logic-highlow/highlow/internal/quiz"
	"github.com/logic-highlow/highlow/internal/rules/z"
)

// ReadRoster reads players in seating order: from a table with a header, from a
// list as people type one, or from a log that has its own.
func ReadRoster(text string, warn Warn) ([]quiz.Player, error) {
	text = unwrapped(text)
	if strings.HasPrefix(text, zipSignature) || isJSON(text) || find(text, isSignature) != nil {
		board, err := ReadLog(text, Setup{Warn: warn})
		if err != nil {
			return nil, err
		}
		return playersOf(board)
	}
	header := find(text, isRosterHeader)
	if header == nil {
		return readList(scanner{rest: text}, false, warn)
	}
	c := columnsOf(header)
	titled := header.seen > 1 && c.nameOnly()
	if !header.filledFrom(1) {
		return readList(*header, titled, warn)
	}
	players, err := seatRows(header, c.player)
	if titled && err == nil {
		warn.of(Title, players[0].Name)
	}
	return players, err
}

// ReadLogOrRoster starts a board from whichever of the two text is. The ladder
// serves only if text has no stages of its own.
func ReadLogOrRoster(text string, ladder z.Ladder, warn Warn) (*quiz.Board, error) {
	board, err := ReadLog(text, Setup{Ladder: ladder, Warn: warn, ownLadderWins: true})
	if refusal, _ := errors.AsType[quiz.Refusal](err); refusal.Code != quiz.NoHeader || find(text, isQuestion) != nil {
		return board, err
	}
	players, err := ReadRoster(text, warn)
	if err != nil {
		return nil, err
	}
	seated, err := newScorer(Setup{Players: players, Ladder: ladder})
	return seated.Board, err
}

// ReadNames reads players from one line, with commas between them.
func ReadNames(line string) ([]quiz.Player, error) {
	s, board := &scanner{rest: line, delimiter: ",", lenient: true}, quiz.New(nil)
	if !strings.Contains(line, ",") {
		s.delimiter = commonest(line, commas)
	}
	for more := true; more; more = s.skipSeparator() || s.rest != "" {
		if err := board.Seat(quiz.Player{Name: spreadsheet.Unguard(quiz.Tidy(s.scanCell()))}); err != nil {
			return nil, err
		}
	}
	return board.Players(), nil
}

// isQuestion tells a log that lost its header from a roster, in which a dash may be a note.
func isQuestion(s *scanner) bool {
	_, known := resultOf(s.cell(1))
	return known && s.cell(1) != "-"
}

func seatRows(s *scanner, playerIn func(*scanner) quiz.Player) ([]quiz.Player, error) {
	board := quiz.New(nil)
	for s.beStrict(); s.next(); {
		s.err = quiz.InRow(s.row, board.Seat(playerIn(s)))
	}
	if s.err != nil {
		return nil, s.err
	}
	return playersOf(board)
}

func playersOf(board *quiz.Board) ([]quiz.Player, error) {
	if players := board.Players(); len(players) > 0 {
		return players, nil
	}
	return nil, quiz.Refuse(quiz.NoPlayers, "")
}

// columns say where a row has a player. One that is missing is -1.
type columns struct{ name, note, belong int }

func columnsOf(header *scanner) columns {
	return columns{column(header.cells, nameTitles), column(header.cells, noteTitles), column(header.cells, belongTitles)}
}

func (c columns) player(s *scanner) quiz.Player {
	return quiz.Player{Name: spreadsheet.Unguard(s.cell(c.name)), Note: spreadsheet.Unguard(s.cell(c.note)), Belong: spreadsheet.Unguard(s.cell(c.belong))}
}

func (c columns) nameOnly() bool { return c.note < 0 && c.belong < 0 }

// isRosterHeader does not go by a lone title that could be somebody's note; nor, below
// the first row, by one that could be somebody's name, since those above would be lost.
func isRosterHeader(s *scanner) bool {
	c := columnsOf(s)
	if c.name < 0 || !c.nameOnly() {
		return c.name >= 0
	}
	title := titleOf(s.cells[c.name])
	if slices.Contains(roleTitles, title) && !slices.Contains(numberTitles, titleOf(s.cell(c.name-1))) {
		return false
	}
	return s.seen == 1 || !slices.Contains(nameLikeTitles, title)
}
