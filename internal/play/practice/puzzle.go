package practice

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/internal/play/coach"
	"github.com/logic-highlow/highlow/internal/play/master"
	"github.com/logic-highlow/highlow/internal/play/recorded"
)

// PuzzleSeed returns the seed that was typed or, given none, the day's: its date in UTC,
// so that everybody has the same at one time.
func PuzzleSeed(typed string, now time.Time) Seed {
	if strings.TrimSpace(typed) == "" {
		return Seed(now.UTC().Format(time.DateOnly))
	}
	return SeedOf(typed)
}

// IsDaily reports whether the seed is a date. It spares the engine the size of [time.Parse].
func (s Seed) IsDaily() bool {
	number := func(from, to int) int {
		n, _ := strconv.Atoi(string(s[from:to])) // or the date is written otherwise
		return n
	}
	return len(s) == len(time.DateOnly) &&
		time.Date(number(0, 4), time.Month(number(5, 7)), number(8, 10), 0, 0, 0, 0, time.UTC).Format(time.DateOnly) == string(s)
}

const (
	clearBy   = 0.04 // what the next best move must cost
	maxTables = 200  // a few are needed
)

// thorough is the care with which a puzzle's answer is checked.
var thorough = master.Care{Guesses: 8000, Margin: 4 * clearBy}

// puzzleOf has the master play itself, until the learner's seat faces a puzzle.
func puzzleOf(name string, seed Seed, format game.Format) (Exercise, error) {
	values, err := master.Learned()
	if err != nil {
		return Exercise{}, err
	}
	settings := game.Settings{Format: format}
	if format != game.FormatZ {
		settings.Sets = 1
	}
	rng := rand.New(rand.NewPCG(seed.Number(), 0))
	for range maxTables {
		table, err := recorded.Deal([2]recorded.Player{Learner: {Name: name}, House: houseOf("master")}, settings, rng.Uint64())
		if err != nil {
			return Exercise{}, err
		}
		s := puzzleSearch{table: table, rng: rng, minds: [2]*master.Mind{values.NewMind(), values.NewMind()}}
		if e, found := s.run(); found {
			return e, nil
		}
	}
	return Exercise{}, errors.New("that seed has no puzzle")
}

type puzzleSearch struct {
	table    *recorded.Table
	rng      *rand.Rand
	minds    [2]*master.Mind
	observed int // steps
}

func (s *puzzleSearch) run() (e Exercise, found bool) {
	for s.table.Awaits(Learner) || s.table.Awaits(House) {
		seat, steps := Learner, s.table.Steps()
		if !s.table.Awaits(seat) {
			seat = House
		}
		for ; s.observed < len(steps); s.observed++ {
			for each, mind := range s.minds {
				mind.Observe(&steps[s.observed].Views[each])
			}
		}
		v := s.table.View(seat)
		action := v.Legal[s.rng.IntN(len(v.Legal))] // so that all hands come up
		if v.Phase == game.PhasePlay {
			choice := s.weigh(&v, master.Care{})
			if action = choice.Best(); seat == Learner && isPuzzle(choice) {
				if choice = s.weigh(&v, thorough); isPuzzle(choice) {
					return exerciseAt(steps, s.table.Outcome(), choice, obvious(v)[0]), true
				}
			}
		}
		if s.table.Play(recorded.Move{Seat: seat, Action: action}) != nil {
			break
		}
	}
	return e, false
}

func (s *puzzleSearch) weigh(v *game.View, care master.Care) coach.Choice {
	s.minds[v.Seat].Care = care
	return coach.Choice{Opinion: s.minds[v.Seat].Weigh(v)}
}

func isPuzzle(c coach.Choice) bool {
	return !slices.ContainsFunc(append(obvious(*c.View), c.RunnerUp()), func(a game.Action) bool { return c.Judge(a).Cost < clearBy })
}

// obvious returns what the casual bot would play, with its items and without them, and
// any call with tempting odds.
func obvious(v game.View) []game.Action {
	const tempting = 0.6
	casual, _ := bot.New("casual", 0) // it is always there, and always has a choice here
	with, _ := casual.Choose(context.Background(), v)
	v.Items[v.Seat] = nil
	without, _ := casual.Choose(context.Background(), v)
	if max(v.Odds.High, v.Odds.Low) > tempting {
		return []game.Action{with, without, v.Odds.Likelier()}
	}
	return []game.Action{with, without}
}
