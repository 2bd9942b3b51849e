package engine

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/testing/golden"
)

func practise(t *testing.T, request string) *page {
	p := newPage(t)
	p.tell("practise", request)
	return p
}

func TestASeedReplaysItsMatch(t *testing.T) {
	first := practise(t, `{"level":"random"}`)
	end := first.finish()
	again := practise(t, `{"level":"random","seed":"`+end.Seed+`"}`)
	if again.finish(); !reflect.DeepEqual(first.frames, again.frames) {
		t.Errorf("seed %s gave another match", end.Seed)
	}
}

func TestUndoReturnsToTheChoiceBefore(t *testing.T) {
	p := practise(t, `{"seed":"5"}`)
	for p.latest().View.Phase != "play" {
		p.act(p.latest().View.Legal[0])
	}
	before := p.latest()
	p.act(high)
	after := p.latest()
	p.tell("command", `{"kind":"undo"}`)
	if back := p.latest(); !back.Reset || back.View.Base != before.View.Base || len(back.View.Deck) != len(before.View.Deck) {
		t.Fatalf("back at %+v, want %+v", back.View, before.View)
	}
	if p.act(high); !reflect.DeepEqual(p.latest(), after) {
		t.Error("the same call led elsewhere")
	}
}

func TestAPracticeGoesOnFromWhatWasKept(t *testing.T) {
	for _, request := range []string{`{"seed":"5"}`, `{"seed":"5","settings":{"format":"z"}}`, `{"guided":true,"level":"random"}`} {
		p := practise(t, request)
		for _, command := range []string{"", "", "", "", `{"kind":"undo"}`, "", `{"kind":"resign"}`, `{"kind":"rematch"}`} {
			if command == "" {
				p.act(p.latest().View.Legal[0])
			} else {
				p.tell("command", command)
			}
			again := practise(t, p.practice)
			was, is := p.latest(), again.latest()
			if !reflect.DeepEqual(was.View.Legal, is.View.Legal) || !reflect.DeepEqual(was.Result, is.Result) ||
				was.View.Base != is.View.Base || was.Tip != is.Tip || was.CanUndo != is.CanUndo || again.practice != p.practice {
				t.Fatalf("%s came back as %+v, and was %+v", p.practice, is, was)
			}
		}
	}
}

func TestASavedPracticeOfVersion1Opens(t *testing.T) {
	const path = "testdata/practice-v1.json"
	if golden.Writable(path) {
		p := practise(t, `{"name":"Aoi","level":"casual","seed":"5"}`)
		for range 8 {
			p.act(p.latest().View.Legal[0])
		}
		golden.Check(t, path, p.practice+"\n")
	}
	saved := strings.TrimSpace(golden.Read(t, path))
	// Another level stands in for a house that has since learned to play otherwise.
	for _, saved := range []string{saved, strings.Replace(saved, "casual", "random", 1)} {
		if p := practise(t, saved); p.practice != saved || p.latest().View.Phase != "play" {
			t.Errorf("%s came back as %s", saved, p.practice)
		}
	}
	practise(t, strings.Replace(saved, `"version":1`, `"version":2`, 1)).wantFailure("cannot_resume")
	practise(t, strings.Replace(saved, `"seat":1`, `"seat":7`, 1)).wantFailure("cannot_resume")
}

func TestAZPracticeIsToldInItsOwnTerms(t *testing.T) {
	p := practise(t, `{"level":"random","seed":"5","settings":{"format":"z"}}`)
	end := p.finish()
	if s, r := end.Settings, end.Result; s.Format != game.FormatZ || s.Sets != 0 || r.Stages[r.Winner] < max(2, r.Stages[r.Winner.Other()]) {
		t.Errorf("settings %+v ended in %+v", s, r)
	}
	if log := string(encode(p.frames)); !strings.Contains(log, "Deck 1: first refusal") {
		t.Error("the log opens the deck as if there were turns")
	}
}

func TestBadRequestsFailWithACode(t *testing.T) {
	practise(t, `{"level":"oracle"}`).wantFailure("bad_settings")
	practise(t, `{"settings":{"sets":9}}`).wantFailure("bad_settings")
	practise(t, `{"settings":{"format":"z","sets":2}}`).wantFailure("bad_settings")

	p := newPage(t)
	p.send(Message{Type: "review_record", JSON: []byte(`{}`), Bytes: []byte("player,result\n")})
	p.wantFailure("not_record")
	p.send(Message{Type: "parse_invitation", JSON: []byte(`{"text":"no, thanks!"}`)})
	p.wantFailure("bad_room")
}

func TestReviewShowsTheHiddenCards(t *testing.T) {
	record, err := os.ReadFile("../../../peer/testdata/record-v1.hlr")
	if err != nil {
		t.Fatal(err)
	}
	recorded, played := newPage(t), practise(t, `{"seed":"5"}`)
	recorded.send(Message{Type: "review_record", JSON: []byte(`{"seat":1}`), Bytes: record})
	played.finish()
	played.tell("review", "")

	for verdict, p := range map[string]*page{"valid": recorded, "unsigned": played} {
		r := decode[struct {
			Report struct{ Verdict string }
			Frames [2][]shownFrame
		}](t, p.await("reply"))
		calls, frames := 0, r.Frames[1]
		for i, f := range frames {
			if f.View.Phase == "call" {
				calls++
				if next := f.Hidden[game.DeckSize-len(f.View.Deck)]; int(next) != frames[i+1].View.Base {
					t.Errorf("%s, step %d: %d is shown as next, and %d is turned", verdict, i, next, frames[i+1].View.Base)
				}
			}
		}
		if r.Report.Verdict != verdict || calls == 0 || frames[len(frames)-1].Result == nil {
			t.Errorf("%s: verdict %q, with %d calls", verdict, r.Report.Verdict, calls)
		}
	}
}
