package narrate

import (
	"cmp"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/peer"
)

// A Result says who won a match, and why.
type Result struct {
	Headline string // for one player: "VICTORY"
	Reason   string // for that player: "Ren resigned."
	Summary  string // for anybody: "Aoi beat Ren, who resigned"; "" if nobody won
	LastSet  string // how the deciding set ended, if one was played out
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
	default:
		won, summary, score = n.rankedBy(winner), "result.byRanking", o.Stages
		lost = won
	}
	values := []any{"winner", n.name(winner), "loser", n.name(loser), "high", score[winner], "low", score[loser]}
	r := Result{Headline: n.say("result.defeat"), Reason: n.say(lost, values...), Summary: n.say(summary, values...)}
	if o.Seat == winner {
		r.Headline, r.Reason = n.say("result.victory"), n.say(won, values...)
	}
	if o.Club.Why == string(ruling.Aborted) {
		r.Headline = n.say("result.none")
	}
	if v := n.view; v != nil && o.Reason == peer.ReasonPlayed && o.Settings.Format != game.FormatZ {
		r.LastSet = n.setWon(game.Event{Seat: winner, Number: int8(v.SetNumber), Score: [2]int8{int8(v.Score[0]), int8(v.Score[1])}})
	}
	return r
}

// ranking says why a player wins a Z match whose decks have run out.
func (n Narrator) ranking(winner game.Seat) string {
	return n.say(n.rankedBy(winner), "winner", n.name(winner))
}

// rankedBy returns the key for the first thing in which the winner is ahead.
func (n Narrator) rankedBy(winner game.Seat) string {
	if n.view == nil || n.view.Race == nil {
		return "ranking.unknown"
	}
	switch a, b := n.view.Race.Players[winner], n.view.Race.Players[winner.Other()]; {
	case a.Stage != b.Stage:
		return "ranking.stage"
	case a.Correct != b.Correct:
		return "ranking.correct"
	case a.Latest != b.Latest:
		return "ranking.latest"
	case a.Wrong != b.Wrong:
		return "ranking.wrong"
	}
	return "ranking.seat"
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
