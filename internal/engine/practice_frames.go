package engine

import (
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
)

// showSteps sends a frame for each new step. Only the last offers a choice.
func (p *practice) showSteps() {
	for _, step := range p.steps[p.shown : len(p.steps)-1] {
		view := step.Views[learner]
		view.Legal = []game.Action{}
		p.show(p.frameOf(view))
	}
	p.shown = len(p.steps)
	p.show(p.present(p.view(learner).Events))
}

// showAnew sends the whole match so far as one frame.
func (p *practice) showAnew() {
	var events []game.Event
	for _, step := range p.steps {
		events = append(events, step.Views[learner].Events...)
	}
	f := p.present(events)
	f.Reset, p.shown = true, len(p.steps)
	p.show(f)
}

// present returns the frame of the latest step, with the given events.
func (p *practice) present(events []game.Event) frame {
	view := p.view(learner)
	view.Events = append([]game.Event{}, events...)
	f := p.frameOf(view)
	if l, ok := p.lessonFor(learner); ok {
		l.teach(&f)
	}
	if view.Phase == game.PhaseOver {
		f.Result = resultOf(p.outcome())
	}
	return f
}

func (p *practice) frameOf(view game.View) frame {
	f := newFrame(peer.Update{View: view, Players: p.players, Settings: p.settings, Path: local})
	f.Seed, f.CanUndo = string(p.seed), len(p.earlier) > 0
	return f
}

func (p *practice) show(f frame) { p.page.post("frame", 0, f, nil) }
