package tui

import (
	"bytes"
	"context"
	"slices"

	"github.com/logic-highlow/highlow/internal/play/coach"
	"github.com/logic-highlow/highlow/internal/play/playout"
	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/internal/play/recorded"
	"github.com/logic-highlow/highlow/internal/ui/narrate"
	"github.com/logic-highlow/highlow/internal/ui/report"
	"github.com/logic-highlow/highlow/peer"
)

// A review is the coach's word on the match that has just ended.
type review struct {
	match    recorded.Match
	analysis coach.Analysis
	err      error
}

func (s *story) openReview() {
	if s.review != nil {
		return
	}
	r := &review{}
	if r.match, r.err = recorded.Read(bytes.NewReader(s.Result.Record)); r.err == nil {
		r.match.Winner = s.Result.Winner // a record does not show an absence
		r.analysis, r.err = coach.Analyze(r.match)
	}
	s.review = r
}

func (s *story) reviewLines() []string {
	if s.review.err != nil {
		return []string{s.say("review.nothing"), printable(s.review.err.Error())}
	}
	return report.Printer{Lang: s.lang}.Review(s.review.match, &s.review.analysis, s.me())
}

func (s *story) canRetry() bool {
	return s.review != nil && slices.ContainsFunc(s.review.analysis.Lessons, func(l coach.Lesson) bool { return l.Seat == s.me() })
}

// retry begins a drill of the player's mistakes, if there are any.
func (s *story) retry(v *visit) bool {
	s.openReview()
	drill, err := practice.RetryAll(s.review.match, s.review.analysis, s.me())
	if err == nil {
		begin(drill, v.tell)
	}
	return err == nil
}

// Exercises returns the venue of a drill.
func Exercises(drill *practice.Drill) Venue { return exercises{drill} }

type exercises struct{ drill *practice.Drill }

func (e exercises) run(ctx context.Context, _ <-chan peer.Command, tell func(news)) error {
	begin(e.drill, tell)
	<-ctx.Done()
	return nil
}

// drillBegun is news after which the story works the drill itself, and so can do that
// in front of a match whose venue is still open.
type drillBegun struct{ drill *practice.Drill }

func begin(drill *practice.Drill, tell func(news)) {
	first := drill.Frame()
	tell(drillBegun{drill})
	tell(first)
}

func (s *story) isDrill() bool { return s.Task != nil }

// learnInDrill reports whether it has dealt with the news.
func (s *story) learnInDrill(n news) bool {
	if begun, ok := n.(drillBegun); ok {
		s.drill = begun.drill
		return true
	}
	f, isFrame := n.(frame)
	switch {
	case isFrame && f.Task != nil:
		if s.drill != nil && !s.isDrill() && s.hasMet() {
			behind := *s
			behind.drill = nil
			*s = story{lang: s.lang, drill: s.drill, behind: &behind}
		}
		return s.drill == nil // as it has ended
	case s.behind == nil:
		return false
	}
	if s.behind.learn(n); s.behind.Result == nil || s.behind.closed {
		s.endDrill() // a rematch does not wait
	}
	return true
}

func (s *story) endDrill() {
	if s.behind != nil {
		s.behind.lang = s.lang
		*s = *s.behind
	}
}

func (s *story) wayOut() string {
	if s.behind != nil {
		return "drill.back"
	}
	return "leave.leave"
}

// send reports whether the command was taken, by the drill or else by the venue.
func (s *story) send(v *visit, c peer.Command) bool {
	if s.drill == nil {
		return v.send(c)
	}
	if err := s.drill.Do(c); err != nil {
		v.tell(closed{err})
	}
	v.tell(s.drill.Frame())
	return true
}

func (s *story) aside() narrate.Aside { return s.narrator().Aside(&s.frame) }

var answerKeys = map[string]peer.CommandKind{"a": practice.CommandHint, "n": practice.CommandNext, "o": playout.Command}

// offers reports whether the player may now ask that of the coach.
func (s *story) offers(kind peer.CommandKind) bool {
	return !s.answered && (slices.Contains(s.aside().Offers, kind) || kind == practice.CommandHint && s.CanHint)
}
