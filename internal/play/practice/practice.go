// Package practice plays a person against a bot at a local table, with undo and
// hints, and sets them exercises. One seed gives the same match, or the same puzzle,
// in the browser and in the terminal.
package practice

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/internal/play/playout"
	"github.com/logic-highlow/highlow/internal/play/recorded"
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
	Prepare func(*recorded.Table) error
	// Script holds the first moves from there. Both seats keep to them, except
	// that the learner is free where an action is zero.
	Script []recorded.Move
}

// A Match always waits for the learner, or is over.
type Match struct {
	config   Config
	table    *recorded.Table
	prepared int             // moves
	saved    []recorded.Move // while it is being resumed
	earlier  []recorded.Mark // before each of the learner's choices
}

// New deals a match, and plays up to the learner's first choice.
func New(config Config) (*Match, error) { return deal(config, nil) }

func deal(config Config, saved []recorded.Move) (*Match, error) {
	if _, err := bot.New(config.Level, 0); err != nil {
		return nil, err
	}
	players := [2]recorded.Player{Learner: {Name: config.Name}, House: houseOf(config.Level)}
	table, err := recorded.Deal(players, config.Settings, config.Seed.Number())
	if err == nil && config.Prepare != nil {
		err = config.Prepare(table)
	}
	if err != nil {
		return nil, err
	}
	m := &Match{config: config, table: table, prepared: len(table.Moves()), saved: saved}
	return m, m.playHouse()
}

func houseOf(level string) recorded.Player {
	return recorded.Player{Name: strings.ToUpper(level[:1]) + level[1:], Bot: true}
}

// Act takes the learner's action, and plays up to their next choice.
func (m *Match) Act(action game.Action) error {
	if m.offScript(action) {
		wanted, _ := m.told(Learner)
		return errors.New("the tip asks for " + wanted.String())
	}
	before := m.table.Mark()
	if err := m.apply(Learner, action); err != nil {
		return err
	}
	if action.Kind != game.Ready {
		m.earlier = append(m.earlier, before)
	}
	return m.playHouse()
}

// PlayOut plays the learner's part in the rest of a set that is decided. One undo takes it all back.
func (m *Match) PlayOut() (err error) {
	undoable := len(m.earlier) + 1
	for v := m.View(Learner); err == nil && playout.Winner(&v) != game.Nobody; v = m.View(Learner) {
		err = m.Act(v.Default())
	}
	m.earlier = m.earlier[:min(undoable, len(m.earlier))]
	return err
}

// Resign gives the match to the house.
func (m *Match) Resign() error {
	before := m.table.Mark()
	if err := m.table.Resign(Learner); err != nil {
		return err
	}
	m.earlier = append(m.earlier, before)
	return nil
}

// CanUndo reports whether the learner has a choice to take back.
func (m *Match) CanUndo() bool { return len(m.earlier) > 0 }

// Undo returns to before the learner's last choice, if there was one.
func (m *Match) Undo() {
	if last := len(m.earlier) - 1; last >= 0 {
		m.table.Rewind(m.earlier[last])
		m.earlier = m.earlier[:last]
	}
}

// moves returns those since Prepare.
func (m *Match) moves() []recorded.Move { return m.table.Moves()[m.prepared:] }

// Cue returns the index of the script's next move, if seat is to make it now.
func (m *Match) Cue(seat game.Seat) (int, bool) {
	script, cue := m.config.Script, 0
	for _, move := range m.moves() {
		if cue < len(script) && script[cue].Seat == move.Seat {
			cue++
		}
	}
	return cue, cue < len(script) && script[cue].Seat == seat && m.table.Awaits(seat)
}

// told returns the action that the script holds seat to now, if any.
func (m *Match) told(seat game.Seat) (game.Action, bool) {
	if cue, ok := m.Cue(seat); ok {
		return m.config.Script[cue].Action, m.config.Script[cue].Action != game.Action{}
	}
	return game.Action{}, false
}

func (m *Match) offScript(action game.Action) bool {
	wanted, told := m.told(Learner)
	return told && action != wanted
}

// Seed returns what the match was dealt from.
func (m *Match) Seed() Seed { return m.config.Seed }

// Recorded returns the match so far. An undo may overwrite its steps.
func (m *Match) Recorded() recorded.Match { return m.table.Match() }

// File returns the match so far as an unsigned file.
func (m *Match) File() []byte { return m.table.File() }

// HasBegun reports whether the learner has made a choice of their own.
func (m *Match) HasBegun() bool {
	return slices.ContainsFunc(m.moves(), func(move recorded.Move) bool { return move.Seat == Learner && move.Action.Kind != game.Ready })
}

// View returns seat's view of the latest step.
func (m *Match) View(seat game.Seat) game.View { return m.table.View(seat) }

// Outcome returns how the match stands.
func (m *Match) Outcome() peer.Outcome { return m.table.Outcome() }

func (m *Match) apply(seat game.Seat, action game.Action) error {
	if _, told := m.told(seat); told {
		return m.table.PlayScripted(recorded.Move{Seat: seat, Action: action})
	}
	return m.table.Play(recorded.Move{Seat: seat, Action: action})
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
	if next := len(m.moves()); next < len(m.saved) && m.saved[next].Seat == House {
		return m.saved[next].Action, nil
	}
	if action, told := m.told(House); told {
		return action, nil
	}
	// With a new bot for each choice, an undo cannot change what a seed leads to.
	steps := m.table.Steps()
	opponent, err := bot.New(m.config.Level, m.config.Seed.Number()<<16+uint64(len(steps)))
	if err != nil {
		return game.Action{}, err
	}
	return opponent.Choose(context.Background(), recorded.Recap(steps, House))
}
