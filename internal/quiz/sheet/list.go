package sheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/logic-highlow/highlow/internal/base/spreadsheet"
	"github.com/logic-highlow/highlow/internal/quiz"
)

// readList reads on from start, where no header says what the cells are: their
// shape decides. Titled says whether a title has been passed over.
func readList(start scanner, titled bool, warn Warn) ([]quiz.Player, error) {
	start.delimiter, start.lenient = "\t", true
	if !strings.Contains(head(start.rest), "\t") { // which no name holds
		start.delimiter = commonest(head(start.rest), append([]string{";"}, commas...))
	}
	shape, below := shapeOf(start), start
	if !shape.isListed() && below.next() {
		if rest := shapeOf(below); rest.isListed() && rest.rows > 1 {
			start, shape, titled = below, rest, true
		}
	}
	if shape.isRowOfNames() {
		return seatCells(shape.first, warn)
	}

	c, seated := shape.columns(), 0
	if shape.numbered {
		start.firstTelling = 1 // a number alone is a seat that nobody took
	}
	var extra, joined string
	players, err := seatRows(&start, func(s *scanner) quiz.Player {
		p := c.player(s)
		if seated++; shape.marked {
			p.Name, _ = cutMarker(p.Name, seated)
		}
		extra = cmp.Or(extra, s.cell(c.belong+1))
		if joined == "" && len(s.cells) == 1 && strings.ContainsAny(strings.ReplaceAll(p.Name, s.delimiter, ""), ",、，") {
			joined = p.Name
		}
		return p
	})
	if err != nil {
		return nil, err
	}
	if titled {
		warn.of(Title, players[0].Name)
	}
	if shape.numbered {
		warn.of(Numbered, shape.first[0])
	}
	if extra != "" {
		warn.of(ExtraCell, quiz.Shorten(extra))
	}
	if joined != "" {
		warn.of(OneName, quiz.Shorten(joined))
	}
	return players, nil
}

func seatCells(cells []string, warn Warn) ([]quiz.Player, error) {
	board := quiz.New(nil)
	for _, cell := range cells {
		if err := board.Seat(quiz.Player{Name: spreadsheet.Unguard(cell)}); err != nil {
			return nil, err
		}
	}
	warn.of(OneRow, strconv.Itoa(len(cells)))
	return playersOf(board)
}

// A shape is what holds for every row of a list.
type shape struct {
	rows     int
	first    []string // the first row's cells that are not empty
	numbered bool     // a number stands before the name, in a cell of its own
	ranked   bool     // a rank does, such as 24th
	marked   bool     // the name starts with a bullet, or with its place in the list
}

func shapeOf(s scanner) shape {
	all, named := shape{numbered: true, ranked: true, marked: true}, false
	for (all.rows < 2 || all.numbered || all.ranked || all.marked) && all.rows <= quiz.MaxPlayers && s.next() {
		if all.rows++; all.rows == 1 {
			all.first = slices.DeleteFunc(slices.Clone(s.cells), func(cell string) bool { return cell == "" })
		}
		named = named || s.cell(1) != "" && !isNumber(s.cell(1)) && !isRank(s.cell(1))
		_, marked := cutMarker(s.cell(0), all.rows)
		all.numbered = all.numbered && isNumber(s.cell(0))
		all.ranked = all.ranked && isRank(s.cell(0))
		all.marked = all.marked && marked
	}
	all.numbered, all.ranked, all.marked = all.numbered && named, all.ranked && named, all.marked && all.rows > 1
	return all
}

func (s shape) isListed() bool { return s.numbered || s.ranked || s.marked }

// isRowOfNames takes a lone row for several players, since nobody holds a quiz for
// one; unless it has what only a note would be.
func (s shape) isRowOfNames() bool {
	return s.rows == 1 && len(s.first) > 1 && !s.isListed() && !slices.ContainsFunc(s.first, isRank) &&
		(isNumber(s.first[0]) || !slices.ContainsFunc(s.first, isNumber))
}

func (s shape) columns() columns {
	switch {
	case s.numbered:
		return columns{name: 1, note: 2, belong: 3}
	case s.ranked:
		return columns{name: 1, note: 0, belong: 2}
	}
	return columns{name: 0, note: 1, belong: 2}
}

// endsNumber reports whether a cell is a number with one of the endings.
func endsNumber(cell string, endings ...string) bool {
	number := strings.TrimLeft(strings.TrimPrefix(fold(cell), "no."), "#( ")
	ending := strings.TrimLeft(number, "0123456789")
	return len(number) > len(ending) && len(cell) < quiz.MaxRunes && slices.Contains(endings, ending)
}

func isNumber(cell string) bool { return endsNumber(cell, "", ".", ")", "番") }
func isRank(cell string) bool   { return endsNumber(cell, "st", "nd", "rd", "th", "位") }

// cutMarker takes the bullet or the number off the nth item of a list.
func cutMarker(item string, n int) (name string, marked bool) {
	number := strconv.Itoa(n)
	markers := []string{"- ", "* ", "•", "・", number + ".", number + ")", "(" + number + ")", number + ":"}
	if n <= 20 {
		markers = append(markers, string('①'+rune(n-1)))
	}
	for _, marker := range markers {
		for end := range item {
			if end > 3*len(marker) { // its length in full width
				break
			}
			if fold(item[:end]) == marker && !isNumber(item[end:]) {
				return item[end:], true
			}
		}
	}
	return item, false
}

// commonest returns the delimiter that text has most of outside quotes, or else a comma.
func commonest(text string, candidates []string) string {
	counts, quoted := make([]int, len(candidates)), false
	for _, r := range text {
		if r == '"' || r == '\n' {
			quoted = r == '"' && !quoted
		} else if i := slices.Index(candidates, string(r)); i >= 0 && !quoted {
			counts[i]++
		}
	}
	most := slices.Max(counts)
	if counts[slices.Index(candidates, ",")] == most {
		return ","
	}
	return candidates[slices.Index(counts, most)]
}
