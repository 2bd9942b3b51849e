package engine

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/play/coach"
)

type coachedReview struct {
	ID      int
	Coach   coach.Analysis
	Remarks []text
	Lessons [][3]text
	Scores  [2]text
}

func reviewOf(p *page) coachedReview {
	p.tell("review", "")
	return decode[coachedReview](p.t, p.await("reply"))
}

func TestTheGuidedDecksForcedMovesAreNotJudged(t *testing.T) {
	p := practise(t, `{"guided":true,"level":"random"}`)
	p.finish()
	first := reviewOf(p).Coach.Moves[0]
	if first.Set != 1 || first.Deck != 2 {
		t.Errorf("the first move to be judged is %+v", first)
	}
	p.send(Message{Type: "review_record", JSON: []byte(`{}`), Bytes: p.kept[0].Bytes})
	if kept := decode[coachedReview](t, p.await("reply")).Coach.Moves[0]; kept != first {
		t.Errorf("once it is kept, that is %+v", kept)
	}
}

func TestAPracticeIsKeptOnceHoweverOftenItEnds(t *testing.T) {
	p := practise(t, `{"seed":"5"}`)
	p.tell("command", `{"kind":"resign"}`)
	p.tell("command", `{"kind":"undo"}`)
	p.finish()
	p.tell("command", `{"kind":"undo"}`)
	p.tell("command", `{"kind":"resign"}`)
	if len(p.kept) != 2 || decode[keptMatch](t, p.kept[0]).ID != decode[keptMatch](t, p.kept[1]).ID {
		t.Errorf("it was kept %d times, or under two names", len(p.kept))
	}
}

func TestEveryLessonIsWordedAndCanBeRetried(t *testing.T) {
	figure := regexp.MustCompile(`([\d.]+)%`)
	for seed := range 12 {
		p := practise(t, fmt.Sprintf(`{"level":"random","seed":"%d","settings":{"format":%q}}`, seed, []string{"sets", "z"}[seed%2]))
		p.finish()
		r := reviewOf(p)
		all := slices.Concat(r.Remarks, r.Scores[:])
		for i, lesson := range r.Lessons {
			p.send(Message{Type: "drill", Match: 2 + i, JSON: fmt.Appendf(nil, `{"review":%d,"lesson":%d}`, r.ID, i)})
			asked := decode[struct {
				Aside  aside
				Hidden json.RawMessage
			}](t, p.await("frame"))
			better := r.Coach.Moves[r.Coach.Lessons[i].Worst].Better
			p.send(Message{Type: "command", Match: 2 + i, JSON: fmt.Appendf(nil, `{"kind":"act","action":%s}`, encode(better))})
			answered := decode[struct{ Aside aside }](t, p.await("frame")).Aside
			if asked.Hidden != nil || answered.Mood != "good" || !strings.HasSuffix(answered.Text.EN, lesson[2].EN) {
				t.Errorf("seed %d: %v was asked as %+v, and answered with %+v", seed, lesson, asked, answered)
			}
			all = append(append(all, lesson[:]...), asked.Aside.Title, asked.Aside.Text)
		}
		for _, said := range all {
			if said.EN == "" || said.JA == said.EN || strings.Contains(said.EN, "  ") || strings.ContainsAny(said.EN+said.JA, "{}") {
				t.Errorf("seed %d: %+v has a gap", seed, said)
			}
			for _, found := range figure.FindAllStringSubmatch(said.EN, -1) {
				if percent, err := strconv.ParseFloat(found[1], 64); err != nil || percent > 100 {
					t.Errorf("seed %d: %s", seed, said.EN)
				}
			}
		}
	}
}

func TestADrillOfNoSuchLessonFails(t *testing.T) {
	p := practise(t, `{"seed":"5"}`)
	p.finish()
	reviewOf(p)
	for _, request := range []string{`{"review":1}`, `{"review":-1}`, `{"review":0,"lesson":999}`, `{"format":"poker"}`} {
		p.send(Message{Type: "drill", Match: 2, JSON: []byte(request)})
		p.wantFailure("unknown")
	}
	p.send(Message{Type: "values", JSON: []byte(`{}`), Bytes: []byte("<html>")})
	p.wantFailure("unknown")
}
