package practice

import (
	"errors"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
)

// CommandUndo is the command that only practice has.
const CommandUndo peer.CommandKind = "undo"

// A Frame is one moment, for a screen that also shows online matches.
type Frame struct {
	peer.Update
	Anew    bool // its events replace all earlier ones
	Seed    Seed // "" online
	CanUndo bool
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

// ShowAnew shows the whole match so far as one frame. A sitting begins with it.
func (s *Sitting) ShowAnew() {
	f := s.present(s.Events())
	f.Anew, s.shown = true, len(s.steps)
	s.Show(f)
}

// showSteps shows each new step. Only the last offers a choice.
func (s *Sitting) showSteps() {
	for ; s.shown < len(s.steps); s.shown++ {
		view := s.steps[s.shown].Views[Learner]
		f := s.present(view.Events)
		if s.shown < len(s.steps)-1 {
			f.View, f.Result = view, nil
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
		u.Result = &peer.Result{Outcome: outcome, Seat: Learner}
	}
	return Frame{Update: u, Seed: s.config.Seed, CanUndo: s.CanUndo()}
}
