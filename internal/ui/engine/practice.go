package engine

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/peer"
)

const (
	learner = practice.Learner
	house   = practice.House
)

const verdictPractice peer.Verdict = "practice"

// An offline match is a practice match on show in the page.
type offline struct {
	page  port
	match *practice.Match
	shown int // steps that the page has been sent
}

func startPractice(page port, request []byte) (*offline, error) {
	var options struct {
		Name     string        `json:"name"`
		Level    string        `json:"level"`
		Seed     string        `json:"seed"`
		Settings game.Settings `json:"settings"`
		Guided   bool          `json:"guided"`
	}
	if err := cmp.Or(json.Unmarshal(request, &options), options.Settings.Validate()); err != nil {
		return nil, withCode(link.CodeBadSettings, err)
	}
	config := practice.Config{Name: names.Clean(options.Name, link.Anonymous), Level: cmp.Or(options.Level, "casual")}
	if options.Guided {
		config.Seed, config.Prepare, config.Script = guidedSeed, skipDraft, guidedMoves()
	} else {
		config.Seed, config.Settings = practice.SeedOf(options.Seed), options.Settings
	}
	match, err := practice.New(config)
	if err != nil {
		return nil, withCode(link.CodeBadSettings, err)
	}
	p := &offline{page: page, match: match}
	p.showAnew()
	return p, nil
}

// lesson returns what the guided deck asks of the learner now, if anything.
func (p *offline) lesson() (lesson, bool) {
	if cue, ok := p.match.Cue(learner); ok {
		return guidedDeck[cue], true
	}
	return lesson{}, false
}

func (p *offline) do(c peer.Command) {
	var err error
	switch c.Kind {
	case peer.CommandAct:
		err = p.act(c.Action)
	case peer.CommandResign:
		err = p.match.Resign()
		p.showSteps()
	case peer.CommandEmote:
		err = p.emote(c.Emote)
	case peer.CommandRematch:
		err = p.rematch()
	}
	if err != nil {
		f := p.present(nil)
		f.Refused = err.Error()
		p.show(f)
	}
}

func (p *offline) act(action game.Action) error {
	if l, taught := p.lesson(); taught && !l.allows(action) {
		return errors.New("the tip asks for " + l.action.String())
	}
	defer p.showSteps()
	return p.match.Act(action)
}

func (p *offline) emote(emote peer.Emote) error {
	if !slices.Contains(peer.Emotes(), emote) {
		return errors.New("there is no such emote")
	}
	f := p.present(nil)
	f.Emotes[learner] = emote
	p.show(f)
	return nil
}

func (p *offline) rematch() error {
	next, err := p.match.Rematch()
	if err == nil {
		p.match = next
		p.showAnew()
	}
	return err
}

func (p *offline) hear(m Message) {
	if m.Type == "undo" && p.match.CanUndo() {
		p.match.Undo()
		p.showAnew()
	}
}

func (p *offline) leave(bool) {}

func (p *offline) record() []byte { return nil }

func (p *offline) review() (review, error) {
	report := peer.Report{Verdict: verdictPractice, Detail: "practice with seed " + string(p.match.Seed()), Outcome: p.match.Outcome()}
	return newReview(report, p.match.Steps(), int(learner)), nil
}
