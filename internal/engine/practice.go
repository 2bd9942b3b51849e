package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/bot"
	"github.com/logic-highlow/highlow/internal/link"
	"github.com/logic-highlow/highlow/internal/names"
	"github.com/logic-highlow/highlow/peer"
)

// The seats in practice.
const (
	learner game.Seat = iota
	house
)

const verdictPractice peer.Verdict = "practice"

// A practice is a match against a bot, at a local table.
type practice struct {
	page     port
	level    string
	players  [2]peer.Identity
	settings peer.Settings

	seed    seed
	script  []lesson // empty unless the first deck is guided
	steps   []peer.Step
	shown   int        // steps that the page has been sent
	earlier []position // before each of the learner's choices
	position
}

// A position is what an undo returns to.
type position struct {
	table    *game.Table
	numSteps int
	lesson   int // the next of the script
	resigned bool
}

func startPractice(page port, request []byte) (*practice, error) {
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
	level := cmp.Or(options.Level, "casual")
	if _, err := bot.New(level, 0); err != nil {
		return nil, withCode(link.CodeBadSettings, err)
	}
	p := &practice{
		page: page, level: level,
		players: [2]peer.Identity{
			learner: {Name: names.Clean(options.Name, link.Anonymous)},
			house:   {Name: strings.ToUpper(level[:1]) + level[1:], Bot: true},
		},
		settings: peer.Settings{Clock: peer.NoClock, DraftClock: peer.NoClock, ReadyClock: peer.NoClock, Odds: true},
	}
	var err error
	if options.Guided {
		err = p.deal(guidedSeed, guidedDeck)
	} else {
		p.settings.Settings = options.Settings
		err = p.deal(seedOf(options.Seed), nil)
	}
	if err == nil {
		p.showAnew()
	}
	return p, err
}

// deal begins a match, and plays up to the learner's first choice.
func (p *practice) deal(s seed, script []lesson) error {
	table, err := game.NewTable(p.settings.Settings, s.number())
	if err != nil {
		return err
	}
	p.seed, p.script, p.steps, p.earlier, p.position = s, script, nil, nil, position{table: table}
	table.OnStep = p.keepStep
	p.keepStep()
	if len(script) > 0 {
		if err := skipDraft(table); err != nil {
			return err
		}
	}
	return p.playHouse()
}

func (p *practice) keepStep() {
	step := peer.Step{Views: [2]game.View{p.table.View(0), p.table.View(1)}}
	if v, cards := &step.Views[learner], p.table.Cards(); v.Base != 0 {
		places := slices.Concat(v.Deck, v.Void[:])
		for i, place := range places {
			if slot := game.NumCards - len(places) + i; !place.FaceUp {
				step.Hidden[slot] = cards[slot]
			}
		}
	}
	p.steps = append(p.steps, step)
	p.numSteps = len(p.steps)
}

func (p *practice) view(seat game.Seat) game.View { return p.steps[len(p.steps)-1].Views[seat] }

func (p *practice) playHouse() error {
	for p.table.Awaits(house) {
		action, err := p.houseChoice()
		if err != nil {
			return err
		}
		if err := p.table.Apply(house, action); err != nil {
			return err
		}
	}
	return nil
}

func (p *practice) houseChoice() (game.Action, error) {
	if l, ok := p.lessonFor(house); ok {
		p.lesson++
		return l.action, nil
	}
	// With a new bot for each choice, an undo cannot change what a seed leads to.
	opponent, err := bot.New(p.level, p.seed.number()<<16+uint64(len(p.steps)))
	if err != nil {
		return game.Action{}, err
	}
	return opponent.Choose(context.Background(), p.view(house))
}

func (p *practice) lessonFor(seat game.Seat) (lesson, bool) {
	if p.lesson >= len(p.script) || p.script[p.lesson].seat != seat || !p.table.Awaits(seat) {
		return lesson{}, false
	}
	return p.script[p.lesson], true
}

func (p *practice) do(c peer.Command) {
	var err error
	switch c.Kind {
	case peer.CommandAct:
		err = p.act(c.Action)
	case peer.CommandResign:
		err = p.resign()
	case peer.CommandEmote:
		err = p.emote(c.Emote)
	case peer.CommandRematch:
		if err = p.deal(seedOf(""), nil); err == nil {
			p.showAnew()
		}
	}
	if err != nil {
		f := p.present(nil)
		f.Refused = err.Error()
		p.show(f)
	}
}

func (p *practice) act(action game.Action) error {
	l, taught := p.lessonFor(learner)
	if taught && !l.allows(action) {
		return errors.New("the tip asks for " + l.action.String())
	}
	before := p.snapshot()
	if err := p.table.Apply(learner, action); err != nil {
		return err
	}
	if taught {
		p.lesson++
	}
	if action.Kind != game.Ready {
		p.earlier = append(p.earlier, before)
	}
	err := p.playHouse()
	p.showSteps()
	return err
}

func (p *practice) resign() error {
	before := p.snapshot()
	if err := p.table.Resign(learner); err != nil {
		return err
	}
	p.earlier, p.resigned = append(p.earlier, before), true
	p.showSteps()
	return nil
}

func (p *practice) emote(emote peer.Emote) error {
	if !slices.Contains(peer.Emotes(), emote) {
		return errors.New("there is no such emote")
	}
	f := p.present(nil)
	f.Emotes[learner] = emote
	p.show(f)
	return nil
}

func (p *practice) snapshot() position {
	now := p.position
	now.table = now.table.Clone()
	return now
}

func (p *practice) hear(m Message) {
	if last := len(p.earlier) - 1; m.Type == "undo" && last >= 0 {
		p.position, p.earlier = p.earlier[last], p.earlier[:last]
		p.steps = p.steps[:p.numSteps]
		p.showAnew()
	}
}

func (p *practice) leave(bool) {}

func (p *practice) record() []byte { return nil }

func (p *practice) review() (review, error) {
	report := peer.Report{Verdict: verdictPractice, Detail: "practice with seed " + string(p.seed), Outcome: p.outcome()}
	return newReview(report, p.steps, int(learner)), nil
}

func (p *practice) outcome() peer.Outcome {
	v := p.view(learner)
	o := peer.Outcome{Players: p.players, Settings: p.settings, Winner: v.Winner, Reason: peer.ReasonUnfinished, Sets: v.Sets}
	if p.resigned {
		o.Reason = peer.ReasonResigned
	} else if v.Phase == game.PhaseOver {
		o.Reason = peer.ReasonPlayed
	}
	return o
}
