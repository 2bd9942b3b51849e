package report

import (
	"fmt"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/coach"
	"github.com/logic-highlow/highlow/internal/ui/words"
	"github.com/logic-highlow/highlow/peer"
)

// Analysis prints what the coach makes of a match.
func (p Printer) Analysis(r Recorded) error {
	a := coach.Analyze(r.Steps, r.Winner)
	if p.JSON {
		return p.printJSON(struct {
			Verified
			coach.Analysis
		}{r.Verified, a})
	}
	if len(a.Moves) == 0 {
		return p.Lines("There is no move to judge.", r.summary())
	}
	names := distinctNames(r.Outcome)
	return p.Lines(slices.Concat(
		[]string{names[0] + "'s chance to win the match against " + names[1], ""},
		chart(r.Steps, a),
		mistakes(r.Steps, a, names),
		balance(a.Balance, r.Outcome),
		[]string{"", "A figure with ~ is an estimate, as are the chart, luck and skill.", r.summary()},
	)...)
}

var gradeMarks = map[coach.Grade]string{coach.Inaccuracy: "?!", coach.Mistake: "?", coach.Blunder: "??"}

func mistakes(steps []peer.Step, a coach.Analysis, names [2]string) (lines []string) {
	stake := "set"
	if steps[0].Views[0].Race != nil {
		stake = "match"
	}
	for seat, name := range names {
		lines = append(lines, "", name+"'s mistakes, and their cost in the chance to win the "+stake)
		heading := len(lines)
		for _, m := range a.Moves {
			if !m.Mistake || int(m.Seat) != seat {
				continue
			}
			cost := fmt.Sprintf("%.1f%%", 100*m.Cost)
			if !m.Exact {
				cost = "~" + cost
			}
			lines = append(lines, fmt.Sprintf("  %-2s %6s  %s: %v; better %v",
				gradeMarks[m.Grade], cost, occasion(m, steps[m.Step-1].Views[seat]), m.Action, m.Better))
		}
		if len(lines) == heading {
			lines = append(lines, "  "+words.Say("en", "summary.none"))
		}
	}
	return lines
}

func occasion(m coach.Move, before game.View) string {
	switch race := before.Race; {
	case race != nil && m.Deck == 0:
		return fmt.Sprintf("draft %d", m.Set)
	case race != nil:
		return fmt.Sprintf("deck %d, question %d, stage %d, base %d", m.Deck, race.Asked+1, race.Players[m.Seat].Stage, before.Base)
	case m.Deck == 0:
		return fmt.Sprintf("set %d, draft", m.Set)
	}
	return fmt.Sprintf("set %d, deck %d, base %d, pot %d", m.Set, m.Deck, before.Base, before.Pot)
}

func balance(b coach.Balance, o peer.Outcome) []string {
	names := distinctNames(o)
	row := func(format string, amount int, label string) string {
		return fmt.Sprintf("  "+format+"%%  %s", 100*float64(amount)/coach.Whole, label)
	}
	const level, change = "%6.1f", "%+6.1f"
	lines := []string{
		"", "Luck and skill, in " + names[0] + "'s chance to win the match",
		row(level, b.Start, "at the start"),
		row(change, b.Costs[1]-b.Costs[0], fmt.Sprintf("skill: %s gave away %.1f%%, and %s %.1f%%",
			names[0], 100*float64(b.Costs[0])/coach.Whole, names[1], 100*float64(b.Costs[1])/coach.Whole)),
		row(change, b.Luck, "luck"),
	}
	if b.Forfeit != 0 {
		lines = append(lines, row(change, b.Forfeit, "by forfeit"))
	}
	if o.Winner == game.Nobody {
		lines = append(lines, row(level, b.End, "where the record stops"))
	} else {
		lines = append(lines, row(level, b.End, "at the end"))
	}
	if b.Unjudged > 0 {
		lines = append(lines, words.Say("en", "summary.unjudged", "count", b.Unjudged))
	}
	if o.Reason == peer.ReasonCheat {
		lines = append(lines, words.Say("en", "summary.cheat"))
	}
	return lines
}
