package narrate

import (
	"cmp"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
)

// A Result says who won a match, and why.
type Result struct {
	Headline string // for one player: "VICTORY"
	Reason   string // for that player: "Ren resigned."
	Summary  string // for anybody: "Aoi beat Ren, who resigned"; "" if nobody won
}

// Result words a result for the player in its seat.
func (n Narrator) Result(o peer.Result) Result {
	if o.Winner == game.Nobody {
		why := "result.unfinished"
		if o.Refereed {
			why = "result.aborted"
		} else if o.Cause == peer.CauseAway {
			why = "result.cutOff"
		}
		return Result{Headline: n.say("result.none"), Reason: n.say(why)}
	}
	winner, loser := o.Winner, o.Winner.Other()
	won, lost, summary, score := "result.youWon", "result.theyWon", "result.bySets", o.Sets
	switch {
	case o.Cause == peer.CauseLapses:
		won, lost, summary = "result.theyTimedOut", "result.youTimedOut", "result.byTime"
	case o.Reason == peer.ReasonResigned:
		won, lost, summary = "result.theyResigned", "result.youResigned", "result.byResignation"
	case o.Reason == peer.ReasonAbandoned:
		won, lost, summary = "result.theyLeft", "result.youLeft", "result.byAbsence"
	case o.Reason == peer.ReasonCheat:
		won, lost, summary = "result.theyCheated", "result.youCheated", "result.byCheat"
	case o.Settings.Format != game.FormatZ:
	case o.Stages[winner] == game.WinningStage:
		summary, score = "result.byStages", o.Stages
	case o.Stages[winner] == o.Stages[loser]:
		won, lost, summary, score = "result.sameStage", "result.sameStage", "result.byRanking", o.Stages
	default:
		won, lost, summary, score = "result.higherStage", "result.higherStage", "result.byRanking", o.Stages
	}
	values := []any{"winner", n.name(winner), "loser", n.name(loser), "high", score[winner], "low", score[loser]}
	if o.Seat == winner {
		return Result{n.say("result.victory"), n.say(won, values...), n.say(summary, values...)}
	}
	return Result{n.say("result.defeat"), n.say(lost, values...), n.say(summary, values...)}
}

// Unanswered words the end of a match that has no outcome yet: a resignation shows
// before the opponent has answered it.
func (n Narrator) Unanswered(v game.View) Result {
	r := peer.Result{Outcome: peer.Outcome{Winner: v.Winner, Reason: peer.ReasonResigned}, Seat: v.Seat}
	if n.timedOut {
		r.Cause = peer.CauseLapses
	}
	return n.Result(r)
}

// Cheat says what a player did to break the protocol's rule of that name.
func (n Narrator) Cheat(rule string) string {
	return cmp.Or(n.say("cheat."+rule), n.say("cheat.malformed"))
}
