package recorded

import (
	"fmt"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
)

// A Table deals a match from a seed, and keeps its moves and steps.
type Table struct {
	dealer   *game.Table
	sheet    sheet
	steps    []peer.Step
	scripted int // steps
}

// Deal returns a table that waits for both seats to be ready.
func Deal(players [2]Player, settings game.Settings, seed uint64) (*Table, error) {
	dealer, err := game.NewTable(settings, seed)
	if err != nil {
		return nil, err
	}
	t := &Table{dealer: dealer, sheet: sheet{Players: players, Settings: settings, Seed: seed, Moves: []Move{}}}
	dealer.OnStep = t.keepStep
	t.keepStep()
	return t, nil
}

func (t *Table) keepStep() {
	step := peer.Step{Views: [2]game.View{t.dealer.View(0), t.dealer.View(1)}}
	if v, cards := &step.Views[0], t.dealer.Cards(); v.Base != 0 {
		places := slices.Concat(v.Deck, v.Void[:])
		for i, place := range places {
			if slot := game.NumCards - len(places) + i; !place.FaceUp {
				step.Hidden[slot] = cards[slot]
			}
		}
	}
	t.steps = append(t.steps, step)
}

// Awaits reports whether seat has a choice to make.
func (t *Table) Awaits(seat game.Seat) bool { return t.dealer.Awaits(seat) }

// View returns seat's view of the latest step.
func (t *Table) View(seat game.Seat) game.View { return t.steps[len(t.steps)-1].Views[seat] }

// Steps returns the match so far. A rewind may overwrite them.
func (t *Table) Steps() []peer.Step { return t.steps }

// Moves returns those made so far. A rewind may overwrite them.
func (t *Table) Moves() []Move { return t.sheet.Moves }

// Play makes a move that its player chose, and deals on.
func (t *Table) Play(m Move) error { return t.apply(m, false) }

// PlayScripted makes a move that its player was told to make. Those come first in a match.
func (t *Table) PlayScripted(m Move) error { return t.apply(m, true) }

func checkSeat(seat game.Seat) error {
	if seat != 0 && seat != 1 {
		return fmt.Errorf("there is no seat %d", seat)
	}
	return nil
}

func (t *Table) apply(m Move, scripted bool) error {
	before := len(t.steps)
	if err := checkSeat(m.Seat); err != nil {
		return err
	}
	if err := t.dealer.Apply(m.Seat, m.Action); err != nil {
		return err
	}
	t.steps[before-1].Actions[m.Seat] = m.Action
	if t.sheet.Moves = append(t.sheet.Moves, m); scripted {
		t.sheet.Scripted, t.scripted = len(t.sheet.Moves), before
	}
	return nil
}

// Resign ends the match in favour of seat's opponent.
func (t *Table) Resign(seat game.Seat) error {
	if err := checkSeat(seat); err != nil {
		return err
	}
	if err := t.dealer.Resign(seat); err != nil {
		return err
	}
	t.sheet.Resigned = &seat
	return nil
}

// A Mark is a moment that a table can return to, once.
type Mark struct {
	table   Table
	actions [2]game.Action
}

// Mark returns the present moment.
func (t *Table) Mark() Mark {
	m := Mark{*t, t.steps[len(t.steps)-1].Actions}
	m.table.dealer = t.dealer.Clone()
	return m
}

// Rewind returns to a mark, after which later marks are of no use.
func (t *Table) Rewind(m Mark) {
	*t = m.table
	t.steps[len(t.steps)-1].Actions = m.actions
}

// Outcome returns how the match stands.
func (t *Table) Outcome() peer.Outcome {
	v := t.View(0)
	state := v.State()
	o := peer.Outcome{
		Settings: peer.Settings{
			Settings: t.sheet.Settings, Odds: true,
			Clock: peer.NoClock, DraftClock: peer.NoClock, ReadyClock: peer.NoClock,
		},
		Winner: v.Winner, Reason: peer.ReasonUnfinished, Sets: v.Sets, Stages: state.Stages(),
	}
	for seat, p := range t.sheet.Players {
		o.Players[seat] = peer.Identity{Name: p.Name, Bot: p.Bot}
	}
	for _, m := range t.sheet.Moves {
		if m.Action.Kind != game.Ready {
			o.Moves++
		}
	}
	if t.sheet.Resigned != nil {
		o.Reason = peer.ReasonResigned
	} else if v.Phase == game.PhaseOver {
		o.Reason = peer.ReasonPlayed
	}
	return o
}

// Match returns what the table's file would show.
func (t *Table) Match() Match {
	detail := fmt.Sprintf("dealt from the seed %d, and signed by nobody", t.sheet.Seed)
	return Match{peer.Report{Verdict: Unsigned, Detail: detail, Outcome: t.Outcome()}, t.steps, t.scripted}
}

// Recap returns a seat's view of the last of the steps, with all that it has seen happen.
func Recap(steps []peer.Step, seat game.Seat) game.View {
	v := steps[len(steps)-1].Views[seat]
	v.Events = []game.Event{}
	for i := range steps {
		v.Events = append(v.Events, steps[i].Views[seat].Events...)
	}
	return v
}
