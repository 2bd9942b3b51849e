package practice

import (
	"encoding/json"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/coach"
	"github.com/logic-highlow/highlow/internal/play/playout"
	"github.com/logic-highlow/highlow/internal/play/recorded"
	"github.com/logic-highlow/highlow/peer"
)

func act(a game.Action) peer.Command { return peer.Command{Kind: peer.CommandAct, Action: a} }

func TestAPuzzleHasOneAnswerAndItIsNotTheObviousOne(t *testing.T) {
	answers := map[game.Action]bool{}
	for n := range 16 {
		seed, format := Seed(strconv.Itoa(n)), game.Format(n%2)
		d, err := Puzzles("Aoi", seed, format)
		check(t, err)
		first, best := d.Frame(), d.exercise.choice.Best()
		if again, _ := Puzzles("Aoi", seed, format); !reflect.DeepEqual(again.Frame(), first) || first.View.Settings.Format != format {
			t.Fatalf("seed %s gave two puzzles, or one of another format", seed)
		}
		for _, a := range first.View.Legal {
			tried := *d
			check(t, tried.Do(act(a)))
			f, isObvious := tried.Frame(), slices.Contains(obvious(first.View), a)
			if f.Task.Solved != (f.Task.Answer != nil) || f.Task.Solved != (len(f.View.Legal) == 0) || a == best && !f.Task.Solved ||
				f.Task.Solved && (isObvious || a.Kind != best.Kind || a.Item != best.Item) {
				t.Errorf("seed %s: %v gives %+v, and the best is %v", seed, a, f.Task, best)
			}
		}
		answers[best] = true
	}
	if len(answers) < 6 {
		t.Errorf("the answers are only %v", answers)
	}
}

func TestOnlyADateIsDaily(t *testing.T) {
	for seed, want := range map[Seed]bool{"2028-02-29": true, "good-to-go": false, "2027-02-29": false, "2026-+1-01": false, "2026-12-2": false} {
		if seed.IsDaily() != want {
			t.Errorf("%s: want %v", seed, want)
		}
	}
}

func TestTheDaysPuzzleIsOneForEverybody(t *testing.T) {
	now := time.Date(2026, 12, 24, 23, 30, 0, 0, time.UTC)
	tokyo := PuzzleSeed(" ", now.In(time.FixedZone("", 9*3600)))
	if tokyo != "2026-12-24" || PuzzleSeed("", now.Add(time.Hour)) == tokyo {
		t.Fatalf("Tokyo has the puzzle %s", tokyo)
	}
	sets, _ := Puzzles("Aoi", tokyo, game.FormatSets)
	z, _ := Puzzles("Aoi", tokyo, game.FormatZ)
	if !reflect.DeepEqual(sets.Frame(), z.Frame()) {
		t.Error("the format changed it")
	}
	if check(t, z.Do(peer.Command{Kind: CommandNext})); z.Frame().View.Race == nil {
		t.Error("the next puzzle is not of the format")
	}
}

func TestARetryKnowsOnlyWhatItsPlayerKnew(t *testing.T) {
	m := begin(t, Config{Seed: "7"})
	steps := finish(t, m)
	a, err := coach.Analyze(m.Recorded())
	check(t, err)
	d, err := RetryAll(m.Recorded(), a, House)
	check(t, err)
	var retried int
	for _, l := range a.Lessons {
		if l.Seat != House {
			continue
		}
		retried++
		f, then := d.Frame(), recorded.Recap(steps[:l.Step+1], House)
		if !reflect.DeepEqual(f.View, then) || f.Result != nil || f.Task.Answer != nil || f.Task.Number != retried {
			t.Fatalf("the mistake at step %d is shown as %+v", l.Step, f)
		}
		if check(t, d.Do(act(f.Task.Played))); d.Frame().Task.Solved {
			t.Errorf("the mistake at step %d is its own answer", l.Step)
		}
		if check(t, d.Do(act(l.Advice.Best))); !d.Frame().Task.Solved || d.Frame().Task.More != (retried < f.Task.Of) {
			t.Errorf("the better move gives %+v", d.Frame().Task)
		}
		check(t, d.Do(peer.Command{Kind: CommandNext}))
	}
	if retried < 3 {
		t.Errorf("only %d mistakes were retried", retried)
	}
}

func TestWhoeverFollowsTheHintsMakesNoMistake(t *testing.T) {
	for _, settings := range []game.Settings{{}, {Format: game.FormatZ}} {
		var last Frame
		s := Sitting{Match: begin(t, Config{Seed: "7", Settings: settings}), Show: func(f Frame) { last = f }}
		for s.ShowAnew(); last.Result == nil; {
			action := last.View.Default()
			if s.Do(peer.Command{Kind: CommandHint}); last.Hint != nil {
				action = last.Hint.Best
			}
			s.Do(act(action))
		}
		kept, err := recorded.Read(strings.NewReader(string(last.Result.Record)))
		check(t, err)
		a, err := coach.Analyze(kept)
		if check(t, err); a.Balance.Costs[Learner] != 0 || a.Scores[Learner].Accuracy != 100 {
			t.Errorf("%v: %+v", settings.Format, a.Scores[Learner])
		}
	}
}

func TestPlayingASetOutIsOneUndo(t *testing.T) {
	for n := range 100 {
		m := begin(t, Config{Seed: Seed(strconv.Itoa(n))})
		for v := m.View(Learner); v.Phase != game.PhaseOver; v = m.View(Learner) {
			before, _ := json.Marshal(m.Progress())
			check(t, m.PlayOut())
			if after := m.View(Learner); playout.Winner(&v) != game.Nobody && len(m.moves()) > strings.Count(string(before), "seat")+3 {
				m.Undo()
				if undone, _ := json.Marshal(m.Progress()); after.Sets == v.Sets || string(undone) != string(before) {
					t.Errorf("seed %d: it led to the sets %v, and back to %s", n, after.Sets, undone)
				}
				return
			} else if after.Sets == v.Sets {
				check(t, m.Act(v.Default()))
			}
		}
	}
	t.Error("no set was decided early")
}
