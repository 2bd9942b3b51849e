package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/internal/play/recorded"
)

// claims say what each lesson of guidedDeck takes for granted.
var claims = []func(v game.View) bool{
	func(v game.View) bool { return v.Odds.High > 0.75 && v.Odds.High < 1 },
	func(v game.View) bool { return v.Pot == 1 && v.Odds.Low > 0.7 && v.Odds.Low < 0.8 },
	func(v game.View) bool { return v.Pot == 2 && max(v.Odds.High, v.Odds.Low) < 0.6 },
	func(v game.View) bool { return v.Score[learner] == 2 },
	func(v game.View) bool { return v.Pot == 1 && v.Odds.Low > 0.5 },
	func(v game.View) bool { return v.Score[learner] == 3 && max(v.Odds.High, v.Odds.Low) < 1 },
	func(v game.View) bool { return v.Deck[0].Card != 0 && v.Odds.Low == 1 },
	func(v game.View) bool { return len(v.Deck) == 1 && len(v.Unknown) == 4 && v.Odds.High == 0.75 },
	func(v game.View) bool { return v.DeckNumber == 2 && v.Score[learner] == 5 },
}

func misfit(s practice.Seed) error {
	table, _ := recorded.Deal([2]recorded.Player{}, game.Settings{}, s.Number())
	if err := skipDraft(table); err != nil {
		return err
	}
	for i, l := range guidedDeck {
		if v := table.View(l.Seat); !claims[i](v) {
			return fmt.Errorf("lesson %d does not hold", i)
		}
		if l.Action == (game.Action{}) {
			continue
		}
		if err := table.Play(l); err != nil {
			return fmt.Errorf("lesson %d: %w", i, err)
		}
	}
	return nil
}

func TestGuidedDeckFitsTheRules(t *testing.T) {
	err := misfit(guidedSeed)
	if err == nil {
		return
	}
	for n := range 2_000_000 {
		if misfit(practice.Seed(strconv.Itoa(n))) == nil {
			t.Fatalf("%v: set guidedSeed to \"%d\"", err, n)
		}
	}
	t.Fatalf("%v, and no other seed fits: change guidedDeck", err)
}

func TestGuidedDeckLeadsIntoPractice(t *testing.T) {
	p := newPage(t)
	p.tell("practise", `{"name":"Aoi","level":"casual","guided":true}`)
	first := p.latest()
	if !first.Reset || first.View.Phase != "play" || first.CanUndo {
		t.Fatalf("the first frame is %+v", first)
	}
	p.act(low)
	if p.latest().Refused == "" {
		t.Error("an action that the tip does not ask for was taken")
	}
	p.act(high)
	p.tell("command", `{"kind":"undo"}`)
	if p.latest().Tip != first.Tip {
		t.Error("an undo did not bring the tip back")
	}

	var choices []int
	for f := p.latest(); f.Tip != (text{}); f = p.latest() {
		t.Log(f.Tip)
		if utf8.RuneCountInString(f.Tip.EN) > 100 || utf8.RuneCountInString(f.Tip.JA) > 54 || strings.Contains(f.Tip.EN+f.Tip.JA, "{") {
			t.Errorf("this tip does not fit three lines, or has a gap: %v", f.Tip)
		}
		choices = append(choices, len(f.View.Legal))
		p.act(f.View.Legal[0])
	}
	if len(choices) != 7 || slices.Max(choices[:6]) != 1 || choices[6] < 2 {
		t.Errorf("the tips left %v choices; want one each, and a free one last", choices)
	}
	if r := p.finish().Result; r.Reason != "played" {
		t.Errorf("the match ended as %+v", r)
	}
}
