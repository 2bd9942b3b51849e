package engine

import (
	"cmp"
	"encoding/json"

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
type offline struct{ practice.Sitting }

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
		config.Seed, config.Prepare, config.Script = guidedSeed, skipDraft, guidedDeck
	} else {
		config.Seed, config.Settings = practice.SeedOf(options.Seed), options.Settings
	}
	match, err := practice.New(config)
	if err != nil {
		return nil, withCode(link.CodeBadSettings, err)
	}
	p := &offline{practice.Sitting{Match: match}}
	p.Show = func(shown practice.Frame) {
		f := newFrame(shown.Update)
		f.Path, f.Reset, f.Seed, f.CanUndo = local, shown.Anew, string(shown.Seed), shown.CanUndo
		if cue, ok := p.Cue(learner); ok && len(f.View.Legal) > 0 {
			f.Tip = tip(cue, f.View)
		}
		page.post("frame", 0, f, nil)
	}
	p.ShowAnew()
	return p, nil
}

func (p *offline) hear(Message) {}

func (p *offline) leave(bool) {}

func (p *offline) record() []byte { return nil }

func (p *offline) review() (review, error) {
	report := peer.Report{Verdict: verdictPractice, Detail: "practice with seed " + string(p.Seed()), Outcome: p.Outcome()}
	return newReview(report, p.Steps(), int(learner)), nil
}
