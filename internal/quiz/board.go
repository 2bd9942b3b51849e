// Package quiz keeps the score of a real quiz in the Z format, for any number
// of players. Start with [New]. The rules themselves are package z's.
package quiz

import (
	"slices"
	"strconv"

	"github.com/logic-highlow/highlow/internal/rules/z"
)

// The limits of a board.
const (
	MaxPlayers   = 1_000_000
	MaxQuestions = 5_000_000
)

// A Result is how a question ended.
type Result string

// The results.
const (
	Correct Result = "correct"
	Wrong   Result = "wrong"
	Through Result = "through" // nobody answered
)

// A Row is one question of a log. A through has no player.
type Row struct {
	Player string `json:"player"`
	Result Result `json:"result"`
}

// A Board is a quiz so far. A method that refuses leaves it as it was.
type Board struct {
	ladder z.Ladder
	race   z.Race
	seats  []seat
	seatOf map[string]int32 // by key
	log    []entry
}

type seat struct {
	Player
	runner z.Runner
	clears []int // the question on which each stage was cleared
}

const nobody = -1

// An entry is a question, with all that it changed as it was before.
type entry struct {
	seat    int32
	correct bool
	turn    z.Turn
	race    z.Race
	runner  z.Runner
}

// New returns a board without players. A nil ladder is the standard one.
func New(ladder z.Ladder) *Board {
	if ladder == nil {
		ladder = z.Standard
	}
	return &Board{ladder: ladder, seatOf: map[string]int32{}}
}

// Ladder returns the stages.
func (b *Board) Ladder() z.Ladder { return b.ladder }

// Asked returns the number of questions that have a result.
func (b *Board) Asked() int { return len(b.log) }

// Seat gives a player the next seat, on stage 1.
func (b *Board) Seat(p Player) error {
	p, err := p.tidied()
	if err != nil {
		return err
	}
	k := key(p.Name)
	switch _, taken := b.seatOf[k]; {
	case taken:
		return Refuse(RepeatedName, p.Name)
	case len(b.seats) == MaxPlayers:
		return Refuse(ManyPlayers, strconv.Itoa(MaxPlayers))
	}
	b.seatOf[k] = int32(len(b.seats))
	b.seats = append(b.seats, seat{Player: p})
	return nil
}

// Unseat takes away a player who has not answered. Those behind move up a seat.
func (b *Board) Unseat(name string) error {
	at, seated := b.find(name)
	if !seated {
		return Refuse(UnknownPlayer, name)
	}
	rest := New(b.ladder)
	for i, s := range b.seats {
		if i != int(at) {
			_ = rest.Seat(s.Player) // it was accepted before
		}
	}
	for i := range b.log {
		if rest.Add(b.Row(i+1)) != nil {
			return Refuse(Answered, name)
		}
	}
	*b = *rest
	return nil
}

// Silent returns the names of those who have not answered, in seating order.
func (b *Board) Silent() []string {
	answered := make([]bool, len(b.seats))
	for _, e := range b.log {
		if e.seat != nobody {
			answered[e.seat] = true
		}
	}
	silent := []string{}
	for i, s := range b.seats {
		if !answered[i] {
			silent = append(silent, s.Name)
		}
	}
	return silent
}

// Has reports whether somebody of that name is seated.
func (b *Board) Has(name string) bool {
	_, seated := b.find(name)
	return seated
}

func (b *Board) find(name string) (at int32, seated bool) {
	if at, seated = b.seatOf[name]; !seated { // most names are their own key
		at, seated = b.seatOf[key(name)]
	}
	return at, seated
}

// Players returns the players in seating order.
func (b *Board) Players() []Player {
	players := make([]Player, len(b.seats))
	for i, s := range b.seats {
		players[i] = s.Player
	}
	return players
}

// Add ends the next question.
func (b *Board) Add(row Row) error {
	switch {
	case len(b.log) == MaxQuestions:
		return Refuse(ManyQuestions, strconv.Itoa(MaxQuestions))
	case row.Result == Through && row.Player != "":
		return Refuse(NamedThrough, row.Player)
	case row.Result == Through:
		b.log = append(b.log, entry{seat: nobody, race: b.race})
		b.race.Through()
		return nil
	case row.Result == "":
		return Refuse(NoResult, "")
	case row.Result != Correct && row.Result != Wrong:
		return Refuse(UnknownResult, string(row.Result))
	case row.Player == "":
		return Refuse(NoPlayer, "")
	}
	return b.answer(row.Player, row.Result == Correct)
}

func (b *Board) answer(name string, correct bool) error {
	at, seated := b.find(name)
	if !seated {
		return Refuse(UnknownPlayer, name)
	}
	s := &b.seats[at]
	if status := b.ladder.Standing(b.race, s.runner).Status; status != z.Playing {
		return Refuse(Code(status.String()), s.Name)
	}
	e := entry{seat: at, correct: correct, race: b.race, runner: s.runner}
	e.turn = b.ladder.Answer(&b.race, &s.runner, correct)
	b.log = append(b.log, e)
	if e.turn == z.Cleared {
		s.clears = append(s.clears, len(b.log))
	}
	return nil
}

// Undo takes back the last question, if there is one.
func (b *Board) Undo() {
	if len(b.log) == 0 {
		return
	}
	e := b.log[len(b.log)-1]
	b.log, b.race = b.log[:len(b.log)-1], e.race
	if e.seat == nobody {
		return
	}
	s := &b.seats[e.seat]
	s.runner = e.runner
	if e.turn == z.Cleared {
		s.clears = slices.Clip(s.clears[:len(s.clears)-1]) // standings given out may share it
	}
}

// Row returns a question, counted from 1.
func (b *Board) Row(question int) Row {
	switch e := b.log[question-1]; {
	case e.seat == nobody:
		return Row{Result: Through}
	case e.correct:
		return Row{b.seats[e.seat].Name, Correct}
	default:
		return Row{b.seats[e.seat].Name, Wrong}
	}
}
