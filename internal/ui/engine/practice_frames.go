package engine

import (
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
)

// showSteps sends a frame for each new step. Only the last offers a choice.
func (p *offline) showSteps() {
	steps := p.match.Steps()
	if p.shown == len(steps) {
		return
	}
	for _, step := range steps[p.shown : len(steps)-1] {
		view := step.Views[learner]
		view.Legal = []game.Action{}
		p.show(p.frameOf(view))
	}
	p.shown = len(steps)
	p.show(p.present(p.match.View(learner).Events))
}

// showAnew sends the whole match so far as one frame.
func (p *offline) showAnew() {
	f := p.present(p.match.Events())
	f.Reset, p.shown = true, len(p.match.Steps())
	p.show(f)
}

// present returns the frame of the latest step, with the given events.
func (p *offline) present(events []game.Event) frame {
	view := p.match.View(learner)
	view.Events = append([]game.Event{}, events...)
	f := p.frameOf(view)
	if l, ok := p.lesson(); ok {
		l.teach(&f)
	}
	if view.Phase == game.PhaseOver {
		f.Result = resultOf(p.match.Outcome())
	}
	return f
}

func (p *offline) frameOf(view game.View) frame {
	outcome := p.match.Outcome()
	f := newFrame(peer.Update{View: view, Players: outcome.Players, Settings: outcome.Settings, Path: local})
	f.Seed, f.CanUndo = string(p.match.Seed()), p.match.CanUndo()
	return f
}

func (p *offline) show(f frame) { p.page.post("frame", 0, f, nil) }
