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
	Want, Over game.Item // what to prefer, and to what
}

// A Reason is one sentence of advice. Package narrate has the words.
type Reason string

// The reasons. An item that does not simply lift a call has its id for one.
const (
	AnyMove Reason = "any"
	AsGood  Reason = "asGood" // the other move is
	Prefer  Reason = "prefer" // in a draft
	Tell    Reason = "tell"   // the opponent's choices changed the odds

	// For a call:
	Likelier   Reason = "likelier"
	Plain      Reason = "plain"      // it is right so often without an item
	NoStake    Reason = "noStake"    // it is doubtful, but risks no point
	NextBase   Reason = "nextBase"   // it is no likelier, but leaves better bases
	OpenNext   Reason = "openNext"   // its miss earns the next deck's first call
	Reset      Reason = "reset"      // its miss avoids a race's reset, or brings one
	GoOn       Reason = "goOn"       // it is too good to fold
	KeepTurn   Reason = "keepTurn"   // it is not, but the pot is small beside the turn
	NeedPoints Reason = "needPoints" // it is not, but the score asks for it
	KeepIt     Reason = "keep"       // it is too good to push

	// For a FOLD or a PUSH:
	Bank       Reason = "bank"     // a call is too risky
	HandOver   Reason = "handOver" // it is not, but what follows is
	PassRisk   Reason = "passRisk"
	ForceGuess Reason = "forceGuess"

	// About items:
	Lift     Reason = "lift"
	Spoil    Reason = "spoil" // the opponent's look
	Wasted   Reason = "wasted"
	Saved    Reason = "saved" // the other item is
	LastDeck Reason = "lastDeck"
)

const (
	shown      = 0.005 // the least difference between two chances, in whole percent
	noticeable = 0.03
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
	case c.Judge(other).Cost < leastPart:
		a.add(AsGood)
	case c.View.Phase != game.PhasePlay:
		a.onDraft()
	default:
		a.onPlay(c.View, &c.Outlook)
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

func either(condition bool, then, otherwise Reason) Reason {
	if condition {
		return then
	}
	return otherwise
}

func (a *Advice) onPlay(v *game.View, o *model.Outlook) {
	a.Right, a.OtherRight = rightness(o, a.Best), rightness(o, a.Other)
	if a.Other.Kind == game.Use && a.Best.Kind != game.Use {
		a.add(Wasted)
	}
	switch a.Best.Kind {
	case game.Use:
		a.onItem(o)
	case game.Fold:
		a.add(either(a.Right < nearlySure, Bank, HandOver))
	case game.Push:
		a.add(either(a.Right < nearlySure, PassRisk, ForceGuess))
	default:
		a.add(a.onCall(v))
	}
	if max(o.High()-v.Odds.High, v.Odds.High-o.High()) > shown {
		a.add(Tell)
	}
}

func (a *Advice) onCall(v *game.View) Reason {
	lastCard := len(v.Deck) == 1
	switch {
	case a.Right < 0.5-shown && resetIsNear(v):
		return Reset
	case a.Right < 0.5-shown:
		return either(lastCard, OpenNext, NextBase)
	case a.Other.Kind == game.Fold && a.Right > nearlyEven:
		return GoOn
	case a.Other.Kind == game.Fold:
		return either(v.Score[v.Seat]+v.Pot <= v.Score[v.Seat.Other()], NeedPoints, KeepTurn)
	case a.Other.Kind == game.Push:
		return KeepIt
	case a.Other.Kind == game.Use:
		return either(v.Race == nil && a.Pot == 0 && a.Right < nearlyEven, NoStake, Plain)
	}
	return either(lastCard || a.Right > a.OtherRight+noticeable, Likelier, NextBase)
}

// resetIsNear reports whether the call can reset a race in which the opponent has a miss to be rid of.
func resetIsNear(v *game.View) bool {
	if v.Race == nil {
		return false
	}
	me, them := v.Race.Players[v.Seat], v.Race.Players[v.Seat.Other()]
	return them.Wrong > 0 && me.Correct+1 == me.ClearAt || them.Status == game.StatusOut && me.Wrong+1 == me.OutAt
}

func (a *Advice) onItem(o *model.Outlook) {
	var dealer model.Dealer
	outcomes, _ := dealer.Outcomes(o, a.Best)
	a.OtherRight = 0
	for i := range outcomes {
		a.OtherRight += outcomes[i].Chance * rightness(&outcomes[i].Outlook, a.Best)
	}
	switch a.OtherRight = min(a.OtherRight, 1); {
	case a.Best.Item == game.Scramble && o.Seen[o.Seat.Other()]&^o.Seen[o.Seat] != 0:
		a.add(Spoil)
	case a.OtherRight > a.Right+noticeable:
		a.add(Lift)
	default:
		a.add(Reason(a.Best.Item.String()))
	}
	switch {
	case a.Other.Kind == game.Use && a.Other.Item != a.Best.Item && o.Left > 1:
		a.Over = a.Other.Item
		a.add(Saved)
	case a.Other.Kind != game.Use && o.Deck%rules.DecksPerDraft == 0:
		a.add(LastDeck)
	}
}
