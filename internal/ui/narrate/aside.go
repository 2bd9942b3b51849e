package narrate

import (
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/coach"
	"github.com/logic-highlow/highlow/internal/play/playout"
	"github.com/logic-highlow/highlow/internal/play/practice"
	"github.com/logic-highlow/highlow/peer"
)

// An Aside is what the coach says at the table.
type Aside struct {
	Title  string // of an exercise
	Text   string
	Mood   string             // "good", "bad" or ""
	Offers []peer.CommandKind // what the player may answer, beside a move
}

// Aside returns the zero value if there is nothing to say.
func (n Narrator) Aside(f *practice.Frame) Aside {
	switch winner := playout.Winner(&f.View); {
	case f.Task != nil:
		return n.task(f.Task, &f.View)
	case winner == f.View.Seat:
		return Aside{Text: n.say("advice.wonSet"), Offers: []peer.CommandKind{playout.Command}}
	case winner != game.Nobody:
		return Aside{Text: n.say("advice.lostSet"), Offers: []peer.CommandKind{playout.Command}}
	case f.Hint != nil:
		return Aside{Text: n.advice(f.Hint)}
	}
	return Aside{}
}

func (n Narrator) advice(a *coach.Advice) string {
	if a.Reasons[0] == coach.AnyMove {
		return n.reasons(a)
	}
	return n.then(n.say("advice.best", "best", n.move(a.Best)), n.reasons(a))
}

func (n Narrator) task(t *practice.Task, v *game.View) Aside {
	a := Aside{Title: n.say("advice.puzzle", "seed", t.Puzzle), Text: n.say("advice.findBest")}
	if t.Puzzle == "" {
		a.Title, a.Text = n.say("advice.retry", "number", t.Number, "of", t.Of), n.say("advice.findBetter", "played", n.move(t.Played))
	} else if t.Puzzle.IsDaily() {
		a.Title = n.say("advice.daily", "seed", t.Puzzle)
	}
	switch {
	case t.Solved && t.Tried.Action == t.Answer.Best:
		a.Mood, a.Text = "good", n.then(n.say("advice.solved"), n.advice(t.Answer))
	case t.Solved:
		a.Mood, a.Text = "good", n.then(n.say("advice.nearly", "played", n.move(t.Tried.Action)), n.advice(t.Answer))
	case t.Answer != nil:
		a.Text = n.advice(t.Answer)
	case t.Tried != nil:
		a.Mood, a.Text = "bad", n.say("advice.notQuite", "played", n.move(t.Tried.Action), "cost", n.cost(t.Tried.Cost, t.Tried.Exact))
	case v.Race == nil && v.DeckNumber == game.DecksPerSet:
		a.Text = n.then(a.Text, n.say("advice.tie", "name", n.name(v.TieWinner)))
	}
	if t.Answer == nil {
		a.Offers = append(a.Offers, practice.CommandHint)
	} else if t.More {
		a.Offers = append(a.Offers, practice.CommandNext)
	}
	return a
}
