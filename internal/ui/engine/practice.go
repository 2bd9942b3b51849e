package engine

import (
	"cmp"
	"encoding/json"
	"errors"
	"strconv"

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

const savedPracticeVersion = 1

// practiceOptions start a match. With their version and progress, they are what the
// page keeps of one, and they lead back to it.
type practiceOptions struct {
	Version  int           `json:"version"`
	Name     string        `json:"name"`
	Level    string        `json:"level"`
	Seed     string        `json:"seed"`
	Settings game.Settings `json:"settings"`
	Guided   bool          `json:"guided,omitzero"`
	practice.Progress
}

// An offline match is a practice match on show in the page.
type offline struct {
	practice.Sitting
	page    port
	options practiceOptions
	keptAs  string // so that another ending, after an undo, replaces the first
}

func startPractice(page port, request []byte) (*offline, error) {
	p := &offline{page: page}
	if err := p.deal(request); err != nil && p.options.Version > 0 {
		return nil, withCode(codeCannotResume, err)
	} else if err != nil {
		return nil, withCode(link.CodeBadSettings, err)
	}
	p.Show = func(shown practice.Frame) {
		f := localFrame(shown)
		if cue, ok := p.Cue(learner); ok && len(f.View.Legal) > 0 {
			f.Tip = tip(cue, f.View)
		}
		page.post("frame", 0, f, nil)
	}
	p.save()
	p.ShowAnew()
	return p, nil
}

func (p *offline) deal(request []byte) (err error) {
	o := &p.options
	if err := cmp.Or(json.Unmarshal(request, o), o.Settings.Validate()); err != nil {
		return err
	}
	if o.Version > savedPracticeVersion {
		return errors.New("a newer page saved this practice")
	}
	config := practice.Config{Name: names.Clean(o.Name, link.Anonymous), Level: cmp.Or(o.Level, "casual")}
	if o.Guided {
		config.Seed, config.Prepare, config.Script = guidedSeed, skipDraft, guidedDeck
	} else {
		config.Seed, config.Settings = practice.SeedOf(o.Seed), o.Settings
	}
	p.Match, err = practice.Resume(config, o.Progress)
	return err
}

func (p *offline) Do(c peer.Command) {
	p.Sitting.Do(c)
	if c.Kind == peer.CommandRematch {
		p.options.Guided, p.keptAs = false, ""
	}
	if p.save(); p.Outcome().Reason != peer.ReasonUnfinished && p.HasBegun() {
		kept := keptOf(peer.Result{Outcome: p.Outcome(), Seat: learner})
		p.keptAs = cmp.Or(p.keptAs, "practice-"+strconv.FormatInt(kept.Ended, 10))
		kept.ID = p.keptAs
		p.page.post("store_keep", 0, kept, p.File())
	}
}

func (p *offline) save() {
	o := p.options
	o.Version, o.Seed, o.Progress = savedPracticeVersion, string(p.Seed()), p.Progress()
	p.page.post("store_practice", 0, o, nil)
}

func (p *offline) hear(Message) {}

func (p *offline) leave(bool) {}

func (p *offline) record() []byte { return p.File() }

func (p *offline) judged() (judged, error) { return judge(p.File(), recordQuestion{}) }
