package sheet

import (
	"strconv"

	"github.com/logic-highlow/highlow/internal/quiz"
)

// A roll seats the players of a file whose log tells them apart by something other
// than a name that is fit to show.
type roll struct {
	*quiz.Board
	warn   Warn
	nameOf map[string]string // by what the log calls them
	number int               // that was last added to a name
}

func newRoll(warn Warn) *roll {
	return &roll{Board: quiz.New(nil), warn: warn, nameOf: map[string]string{}}
}

// seat adds the seat's number to a name that is empty or taken; or a higher one, if
// that is taken too.
func (r *roll) seat(id string, p quiz.Player) error {
	p.Name = quiz.Legible(p.Name)
	if p.Name == "" || r.Has(p.Name) {
		start := []rune(p.Name)
		start = start[:min(len(start), quiz.MaxRunes-len(" (1000000)"))]
		for p.Name == "" || r.Has(p.Name) {
			r.number = max(r.number, len(r.nameOf)) + 1
			p.Name = quiz.Tidy(string(start) + " (" + strconv.Itoa(r.number) + ")")
		}
		r.warn.of(Renamed, p.Name)
	}
	r.nameOf[id] = p.Name
	return r.Seat(p)
}
