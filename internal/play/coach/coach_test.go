package coach

import (
	"bytes"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/internal/play/expert"
	"github.com/logic-highlow/highlow/internal/play/recorded"
	"github.com/logic-highlow/highlow/internal/play/solver"
	"github.com/logic-highlow/highlow/peer"
)

// A policy returns the zero action to resign.
type policy func(game.View) game.Action

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func analyze(t *testing.T, steps []peer.Step, winner game.Seat) Analysis {
	t.Helper()
	a, err := Analyze(recorded.Match{Report: peer.Report{Outcome: peer.Outcome{Winner: winner}}, Steps: steps})
	check(t, err)
	return a
}

// deal gives a policy the view of the seat to choose, with all that it has not seen yet.
func deal(t *testing.T, settings game.Settings, seed uint64, choose policy) []peer.Step {
	t.Helper()
	table, err := recorded.Deal([2]recorded.Player{}, settings, seed)
	check(t, err)
	var seen [2]int
	for table.Awaits(0) || table.Awaits(1) {
		seat := game.Seat(0)
		if !table.Awaits(seat) {
			seat = 1
		}
		action := choose(recorded.Recap(table.Steps()[seen[seat]:], seat))
		if seen[seat] = len(table.Steps()); action == (game.Action{}) {
			check(t, table.Resign(seat))
		} else {
			check(t, table.Play(recorded.Move{Seat: seat, Action: action}))
		}
	}
	return table.Steps()
}

func play(t *testing.T, settings game.Settings, seed uint64, choose policy) ([]peer.Step, Analysis) {
	t.Helper()
	steps := deal(t, settings, seed, choose)
	return steps, analyze(t, steps, steps[len(steps)-1].Views[0].Winner)
}

func bots(t *testing.T, seed uint64, levels ...string) policy {
	t.Helper()
	var players [2]game.Player
	for seat := range players {
		var err error
		players[seat], err = bot.New(levels[seat%len(levels)], 2*seed+uint64(seat))
		check(t, err)
	}
	return func(v game.View) game.Action {
		action, _ := players[v.Seat].Choose(t.Context(), v)
		return action
	}
}

// reckless spends its items at once, and otherwise makes the less likely call.
func reckless(v game.View) game.Action {
	switch last := v.Legal[len(v.Legal)-1]; {
	case v.Phase != game.PhasePlay || last.Kind == game.Use:
		return last
	case v.Odds.Likelier().Kind == game.High:
		return game.Action{Kind: game.Low}
	}
	return game.Action{Kind: game.High}
}

func checkSum(t *testing.T, b Balance) {
	t.Helper()
	if b.Start != Whole/2 || b.Start-b.Costs[0]+b.Costs[1]+b.Luck+b.Forfeit != b.End {
		t.Errorf("%+v does not add up", b)
	}
	if s := b.Shown; b.Start+s.Skill+s.Luck+b.Forfeit != b.End || max(s.Skill, -s.Skill, s.Luck, -s.Luck) > Whole {
		t.Errorf("%+v is not fit to show", b)
	}
}

func TestLuckIsWhatNoMoveChanged(t *testing.T) {
	for seed := range uint64(6) {
		steps, a := play(t, game.Settings{Draft: draft.Style(seed % 2), Sets: 1 + int(seed%3)}, seed, reckless)
		checkSum(t, a.Balance)
		var luck float64
		for i := 1; i < len(steps); i++ {
			luck += a.Chances[i].Match - a.Chances[i-1].Match
		}
		for _, m := range a.Moves {
			luck += m.MatchCost * float64(1-2*m.Seat)
		}
		winner := steps[len(steps)-1].Views[0].Winner
		if b := a.Balance; math.Abs(luck*Whole-float64(b.Luck)) > 1 || b.Forfeit != 0 || b.End != Whole*int(1-winner) {
			t.Errorf("seed %d: seat %d won with a luck of %v, but the balance is %+v", seed, winner, luck, b)
		}
		if !slices.ContainsFunc(a.Moves, func(m Move) bool { return m.Deck == 0 && m.Cost > 0 }) {
			t.Errorf("seed %d: a careless draft cost nothing", seed)
		}
	}
}

func solve(v game.View) solver.Values {
	p := solver.Position{
		Standing: solver.Standing{
			Deck: int8(v.DeckNumber), Score: int8(v.Score[v.Seat]), OpponentScore: int8(v.Score[v.Seat.Other()]),
			OpenedSet: v.SetOpener == v.Seat, OpenedDeck: v.DeckOpener == v.Seat,
		},
		Pot: int8(v.Pot), Left: int8(len(v.Deck)), FaceDown: int8(len(v.Unknown)),
	}
	for _, card := range v.Unknown {
		if card < v.Base {
			p.Below++
		}
	}
	return p.Solve()
}

func TestABadCallCostsWhatTheSolverSaysEvenIfItHits(t *testing.T) {
	var blunders, luckyMistakes int
	for seed := range uint64(20) {
		steps, a := play(t, game.Settings{Sets: 1}, seed, reckless)
		for _, m := range a.Moves {
			v := steps[m.Step-1].Views[m.Seat]
			if !m.Exact || !expert.Exact(v) {
				continue
			}
			solved := solve(v)
			values := map[game.ActionKind]float64{game.High: solved.High, game.Low: solved.Low}
			if v.Pot > 0 {
				values[game.Fold] = solved.Fold
			}
			want := max(values[game.High], values[game.Low], values[game.Fold]) - values[m.Action.Kind]
			if math.Abs(m.Cost-want) > rounding || m.Mistake && math.Abs(values[m.Better.Kind]-values[m.Action.Kind]-want) > rounding {
				t.Errorf("seed %d: %+v should cost %v", seed, m, want)
			}
			if c := a.Chances[m.Step]; !c.MatchExact || math.Abs(forSeat0(c.Match, m.Seat)-values[m.Action.Kind]) > rounding {
				t.Errorf("seed %d: %+v led to %+v", seed, m, c)
			}
			if m.Grade == Blunder {
				blunders++
			}
			if m.Mistake && steps[m.Step+1].Views[0].Events[0].Kind == game.EventHit {
				luckyMistakes++
			}
		}
	}
	if blunders == 0 || luckyMistakes == 0 {
		t.Errorf("found %d blunders, and %d mistakes that hit", blunders, luckyMistakes)
	}
}

func TestNoChanceIsBeyondCertainty(t *testing.T) {
	for seed := range uint64(12) {
		_, a := play(t, game.Settings{Sets: 1}, seed, reckless)
		for i, c := range a.Chances {
			if min(c.Set, c.Match) < 0 || max(c.Set, c.Match) > 1 {
				t.Fatalf("seed %d, step %d: %+v, which a screen would show as -0%%", seed, i, c)
			}
		}
	}
}

func TestTheMasterMakesNoMistakes(t *testing.T) {
	for seed := range uint64(4) {
		steps, a := play(t, game.Settings{Draft: draft.Style(seed % 2)}, seed, bots(t, seed, "master"))
		if len(a.Moves) == 0 || slices.ContainsFunc(a.Moves, func(m Move) bool { return m.Grade != Best }) {
			t.Errorf("seed %d: %+v", seed, a.Moves)
		}
		for i, c := range a.Chances {
			if v := steps[i].Views[0]; v.SetNumber == 1 && c.MatchExact {
				t.Fatalf("seed %d: %+v is exact with a set to come", seed, c)
			}
		}
	}
}

func TestAResignationIsNeitherLuckNorSkill(t *testing.T) {
	steps, a := play(t, game.Settings{}, 1, func(v game.View) game.Action {
		if v.DeckNumber == 2 && v.Seat == 0 {
			return game.Action{}
		}
		return expert.Best(v)
	})
	checkSum(t, a.Balance)
	held := thousandths(a.Chances[len(steps)-2].Match)
	if b := a.Balance; held == 0 || b.Forfeit != -held || b.End != 0 || a.Chances[len(steps)-1].Match != 0 {
		t.Errorf("resigning at %d gives %+v", held, b)
	}
	if b := analyze(t, steps[:len(steps)-1], 1).Balance; b != a.Balance {
		t.Errorf("a win by the opponent's cheating gives %+v", b)
	}
	if b := analyze(t, steps[:len(steps)-1], game.Nobody).Balance; b.Forfeit != 0 || b.End != held {
		t.Errorf("an unfinished match gives %+v", b)
	}
}

func replay(t *testing.T, record []byte) ([]peer.Step, Analysis) {
	t.Helper()
	report, steps, err := peer.Replay(bytes.NewReader(record))
	check(t, err)
	return steps, analyze(t, steps, report.Winner)
}

// A record cut short lacks both what came next and its last deck's hidden cards.
func TestAVerdictNeedsOnlyWhatThePlayerKnew(t *testing.T) {
	record, err := os.ReadFile("../../../peer/testdata/record-v1.hlr")
	check(t, err)
	_, whole := replay(t, record)
	var unjudged int
	for size := len(record) / 40; size < len(record)/2; size += len(record) / 40 {
		_, cut := replay(t, record[:size])
		checkSum(t, cut.Balance)
		unjudged += cut.Balance.Unjudged
		for i, m := range cut.Moves {
			if m.Grade == Unjudged && (m.Cost != 0 || m.Exact) || m.Grade != Unjudged && m != whole.Moves[i] {
				t.Errorf("cut at %d, %+v became %+v", size, whole.Moves[i], m)
			}
		}
	}
	if unjudged == 0 {
		t.Error("every move was judged, though looks were missing")
	}
}

func TestAZMatchIsJudgedAsOneSet(t *testing.T) {
	for seed := range uint64(4) {
		settings := game.Settings{Format: game.FormatZ, Draft: draft.Style(seed % 2)}
		if _, a := play(t, settings, seed, bots(t, seed, "master")); slices.ContainsFunc(a.Moves, func(m Move) bool { return m.Grade != Best }) {
			t.Errorf("seed %d: the master erred: %+v", seed, a.Moves)
		}
		steps, a := play(t, settings, seed, reckless)
		checkSum(t, a.Balance)
		if b := a.Balance; b.Costs[0] == 0 || b.Forfeit != 0 {
			t.Errorf("seed %d: %+v", seed, b)
		}
		for i, c := range a.Chances {
			v := steps[i].Views[0]
			if c.Set != c.Match || !(c.Match >= 0 && c.Match <= 1) || v.Phase == game.PhasePlay && v.SetNumber < 4 && c.MatchExact {
				t.Fatalf("seed %d, step %d: %+v", seed, i, c)
			}
		}
		for _, m := range a.Moves {
			inDraft := m.Action.Kind == game.Rank || m.Action.Kind == game.Pick
			if m.Cost != m.MatchCost || inDraft != (m.Deck == 0) {
				t.Errorf("seed %d: %+v", seed, m)
			}
		}
	}
}
