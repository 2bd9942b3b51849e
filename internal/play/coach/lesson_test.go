package coach

import (
	"reflect"
	"slices"
	"testing"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
)

// hoarding plays as the master does, but for one item that it never uses.
func hoarding(t *testing.T, seed uint64, item game.Item) policy {
	master := bots(t, seed, "master")
	return func(v game.View) game.Action {
		v.Legal = slices.DeleteFunc(slices.Clone(v.Legal), func(a game.Action) bool { return a.Kind == game.Use && a.Item == item })
		return master(v)
	}
}

func TestOneOversightIsOneLesson(t *testing.T) {
	var longest int
	for seed := range uint64(12) {
		_, a := play(t, game.Settings{Sets: 1}, seed, hoarding(t, seed, game.Backdoor))
		lessons := slices.DeleteFunc(a.Lessons, func(l Lesson) bool { return l.Advice.Best.Item != game.Backdoor })
		if len(lessons) > 1 {
			t.Errorf("seed %d: one BACKDOOR gave %d lessons", seed, len(lessons))
		}
		for _, l := range lessons {
			if longest = max(longest, len(l.Moves)); l.Advice.Reasons[0] != "backdoor" {
				t.Errorf("seed %d: the reasons are %v", seed, l.Advice.Reasons)
			}
		}
	}
	if longest < 4 {
		t.Errorf("no oversight lasted more than %d moves", longest)
	}
}

func TestLessonsHoldEveryMistakeOnceAndTheWorstFirst(t *testing.T) {
	themes := map[Theme]bool{}
	for seed := range uint64(12) {
		settings := game.Settings{Format: game.Format(seed / 2 % 2), Draft: draft.Style(seed % 2)}
		_, a := play(t, settings, seed, bots(t, seed, "beginner", "random"))
		told := map[int]int{}
		for i, l := range a.Lessons {
			themes[l.Theme] = true
			for _, move := range l.Moves {
				told[move]++
			}
			if before := a.Lessons[max(i-1, 0)]; l.Seat < before.Seat || l.Seat == before.Seat && l.Cost > before.Cost {
				t.Errorf("seed %d: lesson %d is out of order", seed, i)
			}
			if m := a.Moves[l.Worst]; l.Cost > 1 || l.Seat != m.Seat || l.Advice.Best != m.Better || len(l.Advice.Reasons) == 0 {
				t.Errorf("seed %d: %+v is told by %+v", seed, l, m)
			}
		}
		for i, m := range a.Moves {
			if told[i] > 1 || m.Mistake && told[i] == 0 {
				t.Errorf("seed %d: %+v is in %d lessons", seed, m, told[i])
			}
		}
		if s := a.Scores; s[0].Accuracy <= s[1].Accuracy || s[0].Accuracy > 100 || s[1].Word != "rough" {
			t.Errorf("seed %d: the beginner and chance scored %+v", seed, s)
		}
	}
	if len(themes) != 6 {
		t.Errorf("only these came up: %v", themes)
	}
}

func TestAMatchWithoutADecisionHasNoAccuracy(t *testing.T) {
	_, a := play(t, game.Settings{}, 1, func(game.View) game.Action { return game.Action{} })
	if s := a.Scores[0]; s.Decisions != 0 || s.Word != "" {
		t.Errorf("got %+v", s)
	}
}

func TestProgress(t *testing.T) {
	scores := []Score{{Decisions: 30, Accuracy: 5, Themes: map[Theme]float64{Drafting: 9}}} // too long ago
	for i := range MaxProgress - 1 {
		scores = append(scores, Score{Decisions: 30, Accuracy: 70 + i, Themes: map[Theme]float64{Greed: 0.3, ItemUnused: 0.1}})
	}
	got := ProgressOf(append(scores, Score{Decisions: 1, Accuracy: 100}))
	got.Accuracies = got.Accuracies[len(got.Accuracies)-2:]
	want := Progress{Accuracies: []int{87, 88}, Accuracy: 79, Word: "solid", Trend: Rising, Earlier: 74, Later: 84, Costliest: Greed, Share: 75}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	if got := ProgressOf(scores[1:4]); got.Trend != "" {
		t.Errorf("three matches show the trend %s", got.Trend)
	}
}
