package tui

import (
	"context"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/peer"
)

// Offline returns the venue of a practice match, and of its rematches.
func Offline(match *practice.Match) Venue { return &offline{match: match} }

type offline struct {
	match *practice.Match
	told  int // steps
	tell  func(news)
}

func (o *offline) run(ctx context.Context, commands <-chan peer.Command, tell func(news)) error {
	o.tell = tell
	o.tellAnew()
	for {
		select {
		case <-ctx.Done():
			return nil
		case c := <-commands:
			if err := o.do(c); err != nil {
				f := o.present(nil)
				f.Refused = err.Error()
				tell(f)
			}
		}
	}
}

func (o *offline) do(c peer.Command) (err error) {
	switch c.Kind {
	case peer.CommandAct:
		err = o.match.Act(c.Action)
		o.tellSteps()
	case peer.CommandResign:
		err = o.match.Resign()
		o.tellSteps()
	case peer.CommandEmote:
		f := o.present(nil)
		f.Emotes[practice.Learner] = c.Emote
		o.tell(f)
	case commandUndo:
		o.match.Undo()
		o.tellAnew()
	case peer.CommandRematch:
		var next *practice.Match
		if next, err = o.match.Rematch(); err == nil {
			o.match = next
			o.tellAnew()
		}
	}
	return err
}

// tellSteps tells each new step. Only the last offers a choice.
func (o *offline) tellSteps() {
	for steps := o.match.Steps(); o.told < len(steps); o.told++ {
		view := steps[o.told].Views[practice.Learner]
		f := o.present(view.Events)
		if o.told < len(steps)-1 {
			f.View, f.Result = view, nil
			f.View.Legal = nil
		}
		o.tell(f)
	}
}

func (o *offline) tellAnew() {
	f := o.present(o.match.Events())
	f.anew, o.told = true, len(o.match.Steps())
	o.tell(f)
}

// present returns the frame of the latest step, with the given events.
func (o *offline) present(events []game.Event) frame {
	outcome := o.match.Outcome()
	u := peer.Update{View: o.match.View(practice.Learner), Players: outcome.Players, Settings: outcome.Settings}
	if u.View.Events = events; u.View.Phase == game.PhaseOver {
		u.Result = &peer.Result{Outcome: outcome, Seat: practice.Learner}
	}
	return frame{Update: u, seed: string(o.match.Seed()), canUndo: o.match.CanUndo()}
}
