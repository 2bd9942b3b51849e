package report

import (
	"fmt"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/coach"
	"github.com/logic-highlow/highlow/internal/play/recorded"
	"github.com/logic-highlow/highlow/internal/ui/fit"
	"github.com/logic-highlow/highlow/peer"
)

// A wordedLesson has its reason in the printer's language.
type wordedLesson struct {
	coach.Lesson
	Reason string `json:"reason"`
}

func (p Printer) analysis(r Recorded, a coach.Analysis) error {
	if !p.JSON {
		return p.Lines(p.Review(r.Replayed(), &a, 0)...)
	}
	lessons := []wordedLesson{}
	for _, l := range a.Lessons {
		lessons = append(lessons, wordedLesson{l, p.narrator(r.Outcome).Lesson(&l).Reason})
	}
	return p.printJSON(struct {
		Verified
		coach.Analysis
		Lessons []wordedLesson `json:"lessons"`
	}{r.Verified, a, lessons})
}

// Review returns the lines of an analysis, from one seat's side.
func (p Printer) Review(m recorded.Match, a *coach.Analysis, seat game.Seat) []string {
	if len(a.Moves) == 0 {
		return []string{p.say("report.noMoves"), p.summary(m.Report)}
	}
	names := distinctNames(m.Outcome)
	return wrapped(slices.Concat(
		[]string{p.say("report.chart", "name", names[seat], "opponent", names[seat.Other()]), ""},
		p.chart(m.Steps, a, seat),
		p.lessons(m.Outcome, a, seat),
		p.lessons(m.Outcome, a, seat.Other()),
		p.balance(m.Outcome, a.Balance, seat),
		[]string{"", p.say("report.estimates"), p.summary(m.Report)},
	))
}

func wrapped(lines []string) (short []string) {
	for _, line := range lines {
		short = append(short, fit.Indented(line, len(chartMargin)+chartColumns)...)
	}
	return short
}

var gradeMarks = map[coach.Grade]string{coach.Inaccuracy: "?!", coach.Mistake: "?", coach.Blunder: "??"}

func (p Printer) lessons(o peer.Outcome, a *coach.Analysis, seat game.Seat) []string {
	n := p.narrator(o)
	lines := []string{"", p.say("report.player", "name", n.Names[seat], "score", n.Score(a.Scores[seat]))}
	heading := len(lines)
	for _, l := range a.Lessons {
		if l.Seat == seat {
			told := n.Lesson(&l)
			lines = append(lines, fmt.Sprintf("  %-2s %s", gradeMarks[l.Grade], told.Place), "     "+told.Verdict, "     "+told.Reason)
		}
	}
	if len(lines) == heading {
		lines = append(lines, "  "+p.say("summary.none"))
	}
	return lines
}

func (p Printer) balance(o peer.Outcome, b coach.Balance, seat game.Seat) []string {
	sign := 1 - 2*int(seat)
	row := func(format string, amount int, label string) string {
		return fmt.Sprintf("  "+format+"%%  %s", 100*float64(amount)/coach.Whole, p.say(label))
	}
	const level, change = "%6.1f", "%+6.1f"
	lines := []string{
		"", p.say("report.balance", "name", distinctNames(o)[seat]),
		row(level, b.Start, "summary.start"),
		row(change, sign*b.Shown.Skill, "summary.skill"),
		row(change, sign*b.Shown.Luck, "summary.luck"),
	}
	if b.Forfeit != 0 {
		lines = append(lines, row(change, sign*b.Forfeit, "summary.forfeit"))
	}
	end := "summary.end"
	if o.Winner == game.Nobody {
		end = "summary.stop"
	}
	lines = append(lines, row(level, b.Start+sign*(b.End-b.Start), end))
	if b.Shown.Cut {
		lines = append(lines, p.say("summary.cut"))
	}
	if b.Unjudged > 0 {
		lines = append(lines, p.say("summary.unjudged", "count", b.Unjudged))
	}
	if o.Reason == peer.ReasonCheat {
		lines = append(lines, p.say("summary.cheat"))
	}
	return lines
}
