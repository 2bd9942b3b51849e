package sheet

import (
	"strconv"
	"strings"

	"github.com/logic-highlow/highlow/internal/base/spreadsheet"
	"github.com/logic-highlow/highlow/internal/quiz"
	"github.com/logic-highlow/highlow/internal/rules/z"
)

const (
	signature = "highlow scoreboard"
	version   = 1
)

// Save returns a whole board: a log, with its stages and seats above the header.
// A stage has two cells because a spreadsheet would make a time of "2:1".
func Save(b *quiz.Board) string {
	var w spreadsheet.Writer
	w.Row(signature, strconv.Itoa(version))
	for stage := range strings.SplitSeq(b.Ladder().String(), ",") {
		correct, misses, _ := strings.Cut(stage, ":")
		w.Row("stage", correct, misses)
	}
	for _, p := range b.Players() {
		w.Row("seat", p.Name, p.Note, p.Belong)
	}
	w.Row("player", "result")
	for i := range b.Asked() {
		row := b.Row(i + 1)
		w.Row(row.Player, string(row.Result))
	}
	return w.String()
}

// Load reads what [Save] wrote, and nothing else.
func Load(saved string) (*quiz.Board, error) {
	s := find(saved, isSignature)
	if s == nil {
		return nil, quiz.Refuse(quiz.Malformed, "scoreboard: its first row is missing")
	}
	return readSaved(s, Setup{})
}

func isSignature(s *scanner) bool {
	_, isResult := resultOf(s.cell(1))
	return fold(s.cell(0)) == signature && s.cell(1) != "" && !isResult
}

// readSaved reads on from the signature.
func readSaved(s *scanner, given Setup) (*quiz.Board, error) {
	switch n, _ := strconv.Atoi(s.cell(1)); {
	case n > version:
		return nil, s.refuse(quiz.Newer, s.cell(1))
	case n != version:
		return nil, s.refuse(quiz.Malformed, "scoreboard: it has no version")
	}
	var own Setup
	seats := newRoll(given.Warn)
	for s.beStrict(); s.next(); {
		switch kind := fold(s.cell(0)); {
		case kind == "seat":
			s.err = quiz.InRow(s.row, seatSaved(seats, columns{1, 2, 3}.player(s)))
		case kind == "stage":
			own.Ladder, s.err = withStage(own.Ladder, s)
		case isHeader(s):
			own.Players = seats.Players()
			return readTable(s, given.or(own), seats.nameOf)
		default:
			return nil, s.refuse(quiz.NoHeader, "")
		}
	}
	if s.err != nil {
		return nil, s.err
	}
	return nil, s.refuse(quiz.NoHeader, "")
}

// seatSaved finds room for the names that earlier releases allowed, which may
// show nothing, or look just like another.
func seatSaved(seats *roll, p quiz.Player) error {
	if p.Name == "" {
		return quiz.Refuse(quiz.EmptyName, "")
	}
	if _, repeated := seats.nameOf[p.Name]; repeated {
		return quiz.Refuse(quiz.RepeatedName, p.Name)
	}
	return seats.seat(p.Name, p)
}

func withStage(ladder z.Ladder, s *scanner) (z.Ladder, error) {
	ladder, err := z.ParseLadder(strings.TrimPrefix(ladder.String()+","+s.cell(1)+":"+s.cell(2), ","))
	if err != nil {
		return nil, s.refuse(quiz.BadStages, err.Error())
	}
	return ladder, nil
}
