package practice

import (
	"errors"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/coach"
	"github.com/logic-highlow/highlow/internal/play/recorded"
	"github.com/logic-highlow/highlow/peer"
)

// An Exercise is one choice to get right: a puzzle, or a mistake to try again.
type Exercise struct {
	choice coach.Choice
	update peer.Update // all that its player knew then
	wrong  game.Action // what was played, or what is obvious
}

func exerciseAt(steps []peer.Step, o peer.Outcome, choice coach.Choice, wrong game.Action) Exercise {
	u := peer.Update{View: recorded.Recap(steps, choice.View.Seat), Players: o.Players, Settings: o.Settings}
	u.Settings.Clock, u.Settings.DraftClock, u.Settings.ReadyClock = peer.NoClock, peer.NoClock, peer.NoClock
	return Exercise{choice: choice, update: u, wrong: wrong}
}

// Retries returns an exercise for each of an analysis's lessons.
func Retries(m recorded.Match, a coach.Analysis) []Exercise {
	exercises := make([]Exercise, len(a.Lessons))
	for i, l := range a.Lessons {
		exercises[i] = exerciseAt(m.Steps[:l.Step+1], m.Outcome, l.Choice, a.Moves[l.Worst].Action)
	}
	return exercises
}

func (e *Exercise) seat() game.Seat { return e.update.View.Seat }

// A Task is how an exercise stands.
type Task struct {
	Puzzle     Seed        // "" for a mistake
	Played     game.Action // that mistake
	Number, Of int         // among its player's

	Tried  *coach.Move // last
	Solved bool
	Answer *coach.Advice // once it is solved, or given up
	More   bool          // another exercise follows
}

// A Drill sets exercises one after another. It never shows what came after one.
type Drill struct {
	exercise Exercise
	task     Task
	rest     []Exercise  // of the mistakes
	format   game.Format // of the puzzles
}

// Retry returns a drill of the exercises of one player, from one of them on.
func Retry(all []Exercise, first int) (*Drill, error) {
	if first < 0 || first >= len(all) {
		return nil, errors.New("there is no such mistake")
	}
	d, others := &Drill{}, func(e Exercise) bool { return e.seat() != all[first].seat() }
	d.rest = slices.DeleteFunc(slices.Clone(all[first:]), others)
	d.task.Of = len(slices.DeleteFunc(slices.Clone(all), others))
	return d, d.next()
}

// Puzzles returns an endless drill, which begins with the puzzle of a seed. A day's is
// one for everybody, and so of the standard format whatever is asked.
func Puzzles(name string, seed Seed, format game.Format) (*Drill, error) {
	d := &Drill{task: Task{Puzzle: seed, More: true}, format: format}
	if seed.IsDaily() {
		format = game.FormatSets
	}
	var err error
	d.exercise, err = puzzleOf(name, seed, format)
	return d, err
}

func (d *Drill) next() error {
	if d.task.Puzzle != "" {
		following, err := Puzzles(d.exercise.update.Players[Learner].Name, SeedOf(""), d.format)
		if err == nil {
			*d = *following
		}
		return err
	}
	d.exercise, d.rest = d.rest[0], d.rest[1:]
	d.task = Task{Played: d.exercise.wrong, Number: d.task.Of - len(d.rest), Of: d.task.Of, More: len(d.rest) > 0}
	return nil
}

// Do carries out a command. One that does not fit the moment changes nothing.
func (d *Drill) Do(c peer.Command) error {
	e, t := &d.exercise, &d.task
	switch {
	case c.Kind == CommandNext && t.More:
		return d.next()
	case t.Answer != nil:
	case c.Kind == CommandHint:
		t.Tried, t.Answer = nil, new(e.choice.Advise(e.wrong))
	case c.Kind == peer.CommandAct && e.update.View.Allows(c.Action):
		const nearEnough = 0.01
		t.Tried = new(e.choice.Judge(c.Action))
		if t.Solved = t.Tried.Cost <= min(nearEnough, e.choice.Judge(e.wrong).Cost/2); t.Solved {
			t.Answer = new(e.choice.Advise(e.wrong))
		}
	}
	return nil
}

// Frame returns what to show now.
func (d *Drill) Frame() Frame {
	f := Frame{Update: d.exercise.update, Anew: true, Task: new(d.task), CanHint: d.task.Answer == nil}
	if d.task.Answer != nil {
		f.View.Legal = []game.Action{}
	}
	return f
}

// RetryAll returns a drill of all of one player's mistakes, the worst first.
func RetryAll(m recorded.Match, a coach.Analysis, seat game.Seat) (*Drill, error) {
	first := slices.IndexFunc(a.Lessons, func(l coach.Lesson) bool { return l.Seat == seat })
	if first < 0 {
		return nil, errors.New("the coach found no mistake to retry")
	}
	return Retry(Retries(m, a), first)
}
