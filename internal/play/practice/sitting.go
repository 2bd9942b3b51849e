package practice

import (
	"errors"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/coach"
	"github.com/logic-highlow/highlow/internal/play/playout"
	"github.com/logic-highlow/highlow/internal/play/recorded"
	"github.com/logic-highlow/highlow/peer"
)

// The commands that only practice has.
const (
	CommandUndo peer.CommandKind = "undo"
	CommandHint peer.CommandKind = "hint" // in a drill, it gives up and shows the answer
	CommandNext peer.CommandKind = "next" // in a drill
)

// A Frame is one moment, for a screen that also shows online matches.
type Frame struct {
	peer.Update
	Anew    bool // its events replace all earlier ones
	Seed    Seed // "" online
	CanUndo bool
	CanHint bool
	Hint    *coach.Advice // asked for, in this position
	Task    *Task         // in a drill
}

// A Sitting shows the learner a match and its rematches, and takes their commands.
type Sitting struct {
	*Match
	Show  func(Frame)
	shown int // steps
}

// Do carries out a command, or shows why not.
func (s *Sitting) Do(c peer.Command) {
	if err := s.do(c); err != nil {
		f := s.present(nil)
		f.Refused = err.Error()
		s.Show(f)
	}
}

func (s *Sitting) do(c peer.Command) error {
	defer s.showSteps()
	switch c.Kind {
	case peer.CommandAct:
		return s.Act(c.Action)
	case playout.Command:
		defer s.ShowAnew()
		return s.PlayOut()
	case CommandHint:
		return s.hint()
	case peer.CommandResign:
		return s.Resign()
	case peer.CommandEmote:
		if !slices.Contains(peer.Emotes(), c.Emote) {
			return errors.New("there is no such emote")
		}
		f := s.present(nil)
		f.Emotes[Learner] = c.Emote
		s.Show(f)
	case peer.CommandRematch:
		next, err := New(Config{Name: s.config.Name, Level: s.config.Level, Settings: s.config.Settings, Seed: SeedOf("")})
		if err != nil {
			return err
		}
		s.Match = next
		s.ShowAnew()
	case CommandUndo:
		if s.CanUndo() {
			s.Undo()
			s.ShowAnew()
		}
	}
	return nil
}

func (s *Sitting) hint() error {
	f := s.present(nil)
	if !f.CanHint {
		return errors.New("there is no choice to make")
	}
	choice, err := coach.Consider(recorded.Recap(s.table.Steps(), Learner))
	if err == nil {
		f.Hint = new(choice.Hint())
		s.Show(f)
	}
	return err
}

// ShowAnew shows the whole match so far as one frame. A sitting begins with it.
func (s *Sitting) ShowAnew() {
	f := s.present(recorded.Recap(s.table.Steps(), Learner).Events)
	f.Anew, s.shown = true, len(s.table.Steps())
	s.Show(f)
}

// showSteps shows each new step. Only the last offers a choice.
func (s *Sitting) showSteps() {
	for steps := s.table.Steps(); s.shown < len(steps); s.shown++ {
		view := steps[s.shown].Views[Learner]
		f := s.present(view.Events)
		if s.shown < len(steps)-1 {
			f.View, f.Result, f.CanHint = view, nil, false
			f.View.Legal = []game.Action{}
		}
		s.Show(f)
	}
}

// present returns the frame of the latest step, with the given events.
func (s *Sitting) present(events []game.Event) Frame {
	outcome := s.Outcome()
	u := peer.Update{View: s.View(Learner), Players: outcome.Players, Settings: outcome.Settings}
	u.View.Events = append([]game.Event{}, events...)
	u.View.Legal = slices.DeleteFunc(slices.Clone(u.View.Legal), s.offScript)
	if u.View.Phase == game.PhaseOver {
		u.Result = &peer.Result{Outcome: outcome, Seat: Learner, Record: s.File()}
	}
	return Frame{Update: u, Seed: s.config.Seed, CanUndo: s.CanUndo(), CanHint: len(u.View.Legal) > 1}
}
