package narrate

import (
	"fmt"
	"strings"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/coach"
)

// move names an action as its button does.
func (n Narrator) move(a game.Action) string {
	switch {
	case a.Kind == game.Rank:
		return a.Ranking[0].Name() + " > " + a.Ranking[1].Name() + " > " + a.Ranking[2].Name()
	case a.Target != 0:
		return n.say("move.aimed", "item", a.Item.Name(), "target", a.Target.Label(n.Lang))
	case a.Item != 0:
		return a.Item.Name()
	}
	return strings.ToUpper(a.Kind.String())
}

// all joins the sentences that are not empty.
func (n Narrator) all(sentences ...string) (text string) {
	for _, sentence := range sentences {
		if text == "" || sentence == "" {
			text += sentence
		} else {
			text = n.then(text, sentence)
		}
	}
	return text
}

func (n Narrator) cost(cost float64, exact bool) string {
	figure := fmt.Sprintf("%.1f%%", max(100*cost, 0.1))
	if !exact {
		figure = n.say("move.about", "figure", figure)
	}
	if n.Format == game.FormatZ {
		return n.say("move.ofMatch", "figure", figure)
	}
	return n.say("move.ofSet", "figure", figure)
}

// Remark gives the coach's verdict on one move.
func (n Narrator) Remark(m coach.Move) string {
	played := n.say("move.played", "grade", n.say("move.grade."+string(m.Grade)), "name", n.name(m.Seat), "action", n.move(m.Action))
	switch m.Grade {
	case coach.Best:
		return played
	case coach.Unjudged:
		return n.then(played, n.say("move.unseen"))
	default:
		return n.then(played, n.say("move.better", "better", n.move(m.Better), "cost", n.cost(m.Cost, m.Exact)))
	}
}

// A Lesson is a [coach.Lesson] in words.
type Lesson struct {
	Place   string // "Set 1, deck 2, base 5, pot 2"
	Verdict string // what was better, and by how much
	Reason  string
}

// Lesson words a lesson.
func (n Narrator) Lesson(l *coach.Lesson) Lesson {
	verdict := "lesson.once"
	if len(l.Moves) > 1 {
		verdict = "lesson.often"
	}
	values := []any{"better", n.move(l.Advice.Best), "played", n.move(l.Advice.Other), "count", len(l.Moves), "cost", n.cost(l.Cost, l.Exact)}
	return Lesson{n.occasion(l.Choice.View), n.say(verdict, values...), n.reasons(&l.Advice)}
}

func (n Narrator) occasion(v *game.View) string {
	switch race, drafting := v.Race, v.Phase != game.PhasePlay; {
	case race != nil && drafting:
		return n.say("lesson.zDraft", "draft", v.SetNumber)
	case race != nil:
		return n.say("lesson.zDeck", "deck", v.DeckNumber, "question", race.Asked+1, "stage", race.Players[v.Seat].Stage, "base", v.Base)
	case drafting:
		return n.say("lesson.setDraft", "set", v.SetNumber)
	}
	return n.say("lesson.setDeck", "set", v.SetNumber, "deck", v.DeckNumber, "base", v.Base, "pot", v.Pot)
}

func (n Narrator) reasons(a *coach.Advice) (text string) {
	percent := func(share float64) string { return fmt.Sprintf("%.0f%%", max(100*share, 0)) }
	values := []any{
		"best", n.move(a.Best), "other", n.move(a.Other), "target", a.Best.Target.Label(n.Lang), "want", a.Want.Name(), "over", a.Over.Name(),
		"right", percent(a.Right), "wrong", percent(1 - a.Right), "otherRight", percent(a.OtherRight), "pot", a.Pot,
	}
	for _, reason := range a.Reasons {
		text = n.all(text, n.say("reason."+string(reason), values...))
	}
	return text
}

// Score words how well a player chose in a match.
func (n Narrator) Score(s coach.Score) string {
	if s.Decisions == 0 {
		return n.say("score.none")
	}
	return n.say("score.line", "accuracy", s.Accuracy, "word", n.say("score.word."+string(s.Word)), "count", s.Decisions)
}

// Progress returns how a player's accuracy is going, and what costs them most, if anything does.
func (n Narrator) Progress(p coach.Progress) (trend, costliest string) {
	key := [...]string{"progress.none", "progress.one", "progress.mean"}[min(len(p.Accuracies), 2)]
	values := []any{"accuracy", p.Accuracy, "word", n.say("score.word." + string(p.Word)), "count", len(p.Accuracies), "earlier", p.Earlier, "later", p.Later}
	if p.Costliest != "" {
		costliest = n.say("progress.costliest", "share", p.Share, "theme", n.say("progress.theme."+string(p.Costliest)))
	}
	return n.all(n.say(key, values...), n.say("progress.trend."+string(p.Trend), values...)), costliest
}
