// Package practice plays a person against a bot at a local table, with undo.
// One seed gives the same match in the browser and in the terminal.
package practice

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/peer"
)

// The seats.
const (
	Learner game.Seat = iota
	House
)

// Config says who plays what.
type Config struct {
	Name     string
	Level    string
	Seed     Seed
	Settings game.Settings

	// Prepare, if set, plays the table up to where the learner takes over.
	Prepare func(*game.Table) error
	// Script holds the first moves from there. Both seats keep to them, except
	// that the learner is free where an action is zero.
	Script []Move
}

// A Move is one seat's action.
type Move struct {
	Seat   game.Seat   `json:"seat"`
	Action game.Action `json:"action"`
}

// A Match always waits for the learner, or is over.
type Match struct {
	config  Config
	saved   []Move // while it is being resumed
	steps   []peer.Step
	earlier []position // before each of the learner's choices
	position
}

// A position is what an undo returns to.
type position struct {
	table    *game.Table
	numSteps int
	moves    []Move // since Prepare
	cue      int    // the next move of the script
	resigned bool
}

// New deals a match, and plays up to the learner's first choice.
func New(config Config) (*Match, error) { return deal(config, nil) }

func deal(config Config, saved []Move) (*Match, error) {
	if _, err := bot.New(config.Level, 0); err != nil {
		return nil, err
	}
	table, err := game.NewTable(config.Settings, config.Seed.Number())
	if err != nil {
		return nil, err
	}
	m := &Match{config: config, saved: saved, position: position{table: table}}
	table.OnStep = m.keepStep
	m.keepStep()
	if config.Prepare != nil {
		if err := config.Prepare(table); err != nil {
			return nil, err
		}
	}
	return m, m.playHouse()
}

// Act takes the learner's action, and plays up to their next choice.
func (m *Match) Act(action game.Action) error {
	if m.offScript(action) {
		return errors.New("the tip asks for " + m.config.Script[m.cue].Action.String())
	}
	before := m.snapshot()
	if err := m.apply(Learner, action); err != nil {
		return err
	}
	if action.Kind != game.Ready {
		m.earlier = append(m.earlier, before)
	}
	return m.playHouse()
}

// Resign gives the match to the house.
func (m *Match) Resign() error {
	before := m.snapshot()
	if err := m.table.Resign(Learner); err != nil {
		return err
	}
	m.earlier, m.resigned = append(m.earlier, before), true
	return nil
}

// CanUndo reports whether the learner has a choice to take back.
func (m *Match) CanUndo() bool { return len(m.earlier) > 0 }

// Undo returns to before the learner's last choice, if there was one.
func (m *Match) Undo() {
	if last := len(m.earlier) - 1; last >= 0 {
		m.position, m.earlier = m.earlier[last], m.earlier[:last]
		m.steps = m.steps[:m.numSteps]
	}
}

// Cue returns the index of the script's next move, if seat is to make it now.
func (m *Match) Cue(seat game.Seat) (int, bool) {
	script := m.config.Script
	return m.cue, m.cue < len(script) && script[m.cue].Seat == seat && m.table.Awaits(seat)
}

func (m *Match) offScript(action game.Action) bool {
	cue, scripted := m.Cue(Learner)
	return scripted && !slices.Contains([]game.Action{{}, action}, m.config.Script[cue].Action)
}

// Seed returns what the match was dealt from.
func (m *Match) Seed() Seed { return m.config.Seed }

// Steps returns the match so far. An undo may overwrite them.
func (m *Match) Steps() []peer.Step { return m.steps }

// View returns seat's view of the latest step.
func (m *Match) View(seat game.Seat) game.View { return m.steps[len(m.steps)-1].Views[seat] }

// Events returns all that the learner has seen happen.
func (m *Match) Events() (events []game.Event) {
	for _, step := range m.steps {
		events = append(events, step.Views[Learner].Events...)
	}
	return events
}

// Outcome returns how the match stands.
func (m *Match) Outcome() peer.Outcome {
	v, level := m.View(Learner), m.config.Level
	o := peer.Outcome{
		Players: [2]peer.Identity{
			Learner: {Name: m.config.Name},
			House:   {Name: strings.ToUpper(level[:1]) + level[1:], Bot: true},
		},
		Settings: peer.Settings{
			Settings: m.config.Settings, Odds: true,
			Clock: peer.NoClock, DraftClock: peer.NoClock, ReadyClock: peer.NoClock,
		},
		Winner: v.Winner, Reason: peer.ReasonUnfinished, Sets: v.Sets,
	}
	state := v.State()
	o.Stages = state.Stages()
	if m.resigned {
		o.Reason = peer.ReasonResigned
	} else if v.Phase == game.PhaseOver {
		o.Reason = peer.ReasonPlayed
	}
	return o
}

func (m *Match) keepStep() {
	step := peer.Step{Views: [2]game.View{m.table.View(0), m.table.View(1)}}
	if v, cards := &step.Views[Learner], m.table.Cards(); v.Base != 0 {
		places := slices.Concat(v.Deck, v.Void[:])
		for i, place := range places {
			if slot := game.NumCards - len(places) + i; !place.FaceUp {
				step.Hidden[slot] = cards[slot]
			}
		}
	}
	m.steps = append(m.steps, step)
	m.numSteps = len(m.steps)
}

func (m *Match) snapshot() position {
	now := m.position
	now.table = now.table.Clone()
	return now
}

func (m *Match) apply(seat game.Seat, action game.Action) error {
	_, scripted := m.Cue(seat)
	if err := m.table.Apply(seat, action); err != nil {
		return err
	}
	if m.moves = append(m.moves, Move{seat, action}); scripted {
		m.cue++
	}
	return nil
}

func (m *Match) playHouse() error {
	for m.table.Awaits(House) {
		action, err := m.houseChoice()
		if err != nil {
			return err
		}
		if err := m.apply(House, action); err != nil {
			return err
		}
	}
	return nil
}

func (m *Match) houseChoice() (game.Action, error) {
	if next := len(m.moves); next < len(m.saved) && m.saved[next].Seat == House {
		return m.saved[next].Action, nil
	}
	if cue, ok := m.Cue(House); ok {
		return m.config.Script[cue].Action, nil
	}
	// With a new bot for each choice, an undo cannot change what a seed leads to.
	opponent, err := bot.New(m.config.Level, m.config.Seed.Number()<<16+uint64(len(m.steps)))
	if err != nil {
		return game.Action{}, err
	}
	return opponent.Choose(context.Background(), m.View(House))
}
