package coach

import (
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/model"
	"github.com/logic-highlow/highlow/internal/rules"
)

// Advice is the best move, with what it wins or avoids against another.
type Advice struct {
	Best, Other game.Action
	Reasons     []Reason // to be said in this order

	// The figures that they speak of:
	Right      float64 // how often the best move's call is right, or else the likelier call
	OtherRight float64 // likewise the other move's; or the call after the best move's item
	Pot        int
	Want, Over game.Item // in a draft: what to prefer, and to what
}

// A Reason is one sentence of advice. Package narrate has the words.
type Reason string

// The reasons. An item that does not simply lift a call has its id for one.
const (
	AnyMove    Reason = "any"
	Prefer     Reason = "prefer"
	Likelier   Reason = "likelier"
	Plain      Reason = "plain"      // the call is right so often
	NoStake    Reason = "noStake"    // it is doubtful, but risks no point
	NextBase   Reason = "nextBase"   // it is no likelier, but leaves better bases
	Bank       Reason = "bank"       // a call is too risky
	HandOver   Reason = "handOver"   // it is not, but what follows is
	GoOn       Reason = "goOn"       // the call is too good to give up
	NeedPoints Reason = "needPoints" // it is not, but the score asks for it
	PassRisk   Reason = "passRisk"
	ForceGuess Reason = "forceGuess"
	KeepIt     Reason = "keep"
	Lift       Reason = "lift"
	Wasted     Reason = "wasted"
	LastDeck   Reason = "lastDeck"
	Tell       Reason = "tell" // the opponent's choices changed the odds
)

const (
	noticeable = 0.03 // as a difference between two chances
	nearlySure = 0.85
	nearlyEven = 0.6
)

// Hint is the advice against the next best move.
func (c Choice) Hint() Advice { return c.Advise(c.RunnerUp()) }

// Advise says why the best move is better than another.
func (c Choice) Advise(other game.Action) Advice {
	a := Advice{Best: c.Best(), Other: other, Pot: c.View.Pot}
	switch {
	case c.best()-slices.Min(c.Ratings) < rounding:
		a.add(AnyMove)
	case c.View.Phase != game.PhasePlay:
		a.onDraft()
	default:
		a.onPlay(&c.Outlook)
	}
	return a
}

func (a *Advice) add(r Reason) { a.Reasons = append(a.Reasons, r) }

func (a *Advice) onDraft() {
	a.Want, a.Over = a.Best.Item, a.Other.Item
	for i, item := range slices.Backward(a.Best.Ranking[:]) {
		if item != a.Other.Ranking[i] {
			a.Want, a.Over = item, a.Other.Ranking[i]
		}
	}
	a.add(Prefer)
}

// rightness returns how often a call is right. For another move it is the likelier call's.
func rightness(o *model.Outlook, a game.Action) float64 {
	high := min(o.High(), 1)
	if a.Kind == game.High || a.Kind != game.Low && high > 0.5 {
		return high
	}
	return 1 - high
}

func (a *Advice) onPlay(o *model.Outlook) {
	a.Right, a.OtherRight = rightness(o, a.Best), rightness(o, a.Other)
	switch {
	case a.Best.Kind == game.Use:
		a.onItem(o)
	case a.Other.Kind == game.Use:
		a.add(Wasted)
		fallthrough
	default:
		a.add(a.withoutItem(o.Z))
	}
	if flat := o.Flat(); max(o.High()-flat.High(), flat.High()-o.High()) > 2*noticeable {
		a.add(Tell)
	}
}

func (a *Advice) withoutItem(z bool) Reason {
	either := func(condition bool, then, otherwise Reason) Reason {
		if condition {
			return then
		}
		return otherwise
	}
	switch {
	case a.Best.Kind == game.Fold:
		return either(a.Right < nearlySure, Bank, HandOver)
	case a.Best.Kind == game.Push:
		return either(a.Right < nearlySure, PassRisk, ForceGuess)
	case a.Right < 0.5-noticeable:
		return NextBase
	case a.Other.Kind == game.Fold:
		return either(a.Right > nearlyEven, GoOn, NeedPoints)
	case a.Other.Kind == game.Push:
		return KeepIt
	case a.Other.Kind == game.Use:
		return either(!z && a.Pot == 0 && a.Right < nearlyEven, NoStake, Plain)
	}
	return either(a.Right > a.OtherRight+noticeable, Likelier, NextBase)
}

func (a *Advice) onItem(o *model.Outlook) {
	var dealer model.Dealer
	outcomes, _ := dealer.Outcomes(o, a.Best)
	a.OtherRight = 0
	for i := range outcomes {
		a.OtherRight += outcomes[i].Chance * rightness(&outcomes[i].Outlook, a.Best)
	}
	if a.OtherRight = min(a.OtherRight, 1); a.OtherRight > a.Right+noticeable && a.Best.Item != game.Backdoor {
		a.add(Lift)
	} else {
		a.add(Reason(a.Best.Item.String()))
	}
	if a.Other.Item != a.Best.Item && o.Deck%rules.DecksPerDraft == 0 {
		a.add(LastDeck)
	}
}
