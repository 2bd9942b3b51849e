package engine

import (
	"encoding/json"
	"errors"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/coach"
	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/internal/ui/narrate"
	"github.com/logic-highlow/highlow/peer"
)

// A review is a match, step by step from both seats.
type review struct {
	finding
	ID     int            `json:"id"` // by which to retry its lessons
	Seat   game.Seat      `json:"seat"`
	Frames [2][]frame     `json:"frames"`
	Coach  coach.Analysis `json:"coach"`

	// The coach's moves, lessons and scores in words:
	Remarks []text    `json:"remarks"`
	Lessons [][3]text `json:"lessons"` // each one's place, verdict and reason
	Scores  [2]text   `json:"scores"`
}

func (e *Engine) answerRecord(page port, m Message) error {
	var q recordQuestion
	if err := json.Unmarshal(m.JSON, &q); err != nil {
		return err
	}
	j, err := judge(m.Bytes, q)
	switch {
	case err != nil:
		return err
	case m.Type == "check_record":
		return page.reply(m, j.finding(), nil)
	case m.Type == "score_record":
		a, err := j.analysis()
		return page.reply(m, a.Scores[j.result.Seat], err)
	}
	r, err := e.review(j)
	return page.reply(m, r, err)
}

func (j judged) analysis() (coach.Analysis, error) {
	j.match.Winner = j.result.Winner
	return coach.Analyze(j.match)
}

func (e *Engine) review(j judged) (r review, err error) {
	r = review{finding: j.finding(), ID: len(e.retries), Seat: j.result.Seat, Frames: j.frames(), Remarks: []text{}, Lessons: [][3]text{}}
	if r.Coach, err = j.analysis(); err != nil {
		return r, err
	}
	e.retries = append(e.retries, practice.Retries(j.match, r.Coach))

	u := peer.Update{Players: j.match.Players, View: game.View{Settings: j.match.Settings.Settings}}
	en, ja := narrate.Of(&u, "en"), narrate.Of(&u, "ja")
	for _, m := range r.Coach.Moves {
		r.Remarks = append(r.Remarks, text{en.Remark(m), ja.Remark(m)})
	}
	for i := range r.Coach.Lessons {
		a, b := en.Lesson(&r.Coach.Lessons[i]), ja.Lesson(&r.Coach.Lessons[i])
		r.Lessons = append(r.Lessons, [3]text{{a.Place, b.Place}, {a.Verdict, b.Verdict}, {a.Reason, b.Reason}})
	}
	for seat, score := range r.Coach.Scores {
		r.Scores[seat] = text{en.Score(score), ja.Score(score)}
	}
	return r, nil
}

func (j judged) frames() [2][]frame {
	frames := [2][]frame{{}, {}}
	for i, step := range j.match.Steps {
		for seat, view := range step.Views {
			view.Legal = []game.Action{}
			u := peer.Update{View: view, Match: j.match.Match, Players: j.match.Players, Settings: j.match.Settings}
			if i == len(j.match.Steps)-1 {
				u.Result = &peer.Result{Outcome: j.result.Outcome, Seat: view.Seat, Cause: j.result.Cause}
			}
			f := localFrame(practice.Frame{Update: u})
			f.Hidden = &step.Hidden
			frames[seat] = append(frames[seat], f)
		}
	}
	return frames
}

// progress is a [coach.Progress] with its words.
type progress struct {
	coach.Progress
	Words [2]text `json:"words"` // the trend, and what costs most
}

func answerProgress(page port, m Message) error {
	var q struct {
		Scores []coach.Score `json:"scores"`
	}
	if json.Unmarshal(m.JSON, &q) != nil {
		return errors.New("the kept scores are damaged")
	}
	p := progress{Progress: coach.ProgressOf(q.Scores)}
	p.Words[0].EN, p.Words[1].EN = narrate.Narrator{Lang: "en"}.Progress(p.Progress)
	p.Words[0].JA, p.Words[1].JA = narrate.Narrator{Lang: "ja"}.Progress(p.Progress)
	return page.reply(m, p, nil)
}
