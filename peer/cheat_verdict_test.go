package peer

import (
	"bytes"
	"slices"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/reserve"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// What the honest side must be left with, after each kind of cheat.

// convicted checks that the honest seat won, and that its record proves why.
func (d *duel) convicted(cheater game.Seat, rules ...string) *Violation {
	d.t.Helper()
	result, report := d.result(cheater.Other())
	if result.Reason != ReasonCheat || result.Winner != cheater.Other() || report.Verdict != Cheat || report.Winner != result.Winner {
		d.t.Fatalf("result %+v\nreport %+v", result.Outcome, report)
	}
	v := report.Violation
	if v.Seat != cheater || !slices.Contains(rules, v.Rule) || *v != *result.Violation || v.Detail == "" {
		d.t.Fatalf("the record says %v and the result %v, want seat %d and %s", v, result.Violation, cheater, rules)
	}
	return v
}

// caught sends a message that must end the match at once, with no card shown on
// the strength of it.
func (r *rogue) caught(m wire.Message, rules ...string) {
	r.t.Helper()
	shown := len(r.victim.updates)
	r.post(m)
	if v := r.convicted(r.seat, rules...); v.Message != m.Number {
		r.t.Fatalf("%v, but the cheat was message %d", v, m.Number)
	}
	for _, u := range r.victim.updates[shown:] {
		if len(u.View.Events) > 0 {
			r.t.Fatalf("the player is shown %+v", u.View.Events)
		}
	}
}

func (r *rogue) longestWait() time.Duration {
	s := settingsOf(r.victim.hello)
	return time.Duration(max(s.Clock, s.DraftClock, s.ReadyClock))*time.Second + reserve.ShowTime + grace
}

// forfeited checks that the rogue lost by its silence, which the player saw
// counted down and the record lays at its door.
func (r *rogue) forfeited() {
	r.t.Helper()
	result, report := r.result(r.seat.Other())
	abandoned := result.Reason == ReasonAbandoned && report.Verdict == Unfinished && report.Owing[r.seat] && !report.Owing[r.seat.Other()]
	lostAnyway := result.Reason == ReasonPlayed && report.Verdict == Valid && report.Winner == result.Winner
	// A peer that has just come back cannot tell a quitter from one who gave up on it.
	unsure := r.crashed && r.victim.left && result.Reason == ReasonUnfinished && result.Winner == game.Nobody && report.Owing[r.seat]
	if !unsure && (result.Winner != r.seat.Other() || !abandoned && !lostAnyway) {
		r.t.Fatalf("result %+v\nreport %+v", result.Outcome, report)
	}
	if abandoned && !slices.ContainsFunc(r.victim.updates, func(u Update) bool { return !u.Countdown.IsZero() }) {
		r.t.Fatal("the player was shown no countdown")
	}
}

// lostFairly checks that the record is a valid win for the honest side.
func (r *rogue) lostFairly(reasons ...Reason) {
	r.t.Helper()
	result, report := r.result(r.seat.Other())
	if report.Verdict != Valid || result.Winner != r.seat.Other() || !slices.Contains(reasons, result.Reason) || !sameOutcome(result.Outcome, report.Outcome) {
		r.t.Fatalf("result %+v\nreport %+v", result.Outcome, report)
	}
}

// shrugged checks that what try sends costs the pipe and changes nothing else.
func (r *rogue) shrugged(try func()) {
	r.t.Helper()
	before := len(r.victim.saved.Record)
	try()
	if v := r.victim; !v.last.ClosePipe || v.last.Err != nil || v.result != nil || len(v.saved.Record) != before {
		r.t.Fatalf("closed %t, error %v, result %+v, %d bytes recorded", v.last.ClosePipe, v.last.Err, v.result, len(v.saved.Record)-before)
	}
	if r.dial(); r.victim.latest().Path == "" {
		r.t.Fatal("the honest side does not meet its opponent again")
	}
	r.playsOn()
}

func (r *rogue) shruggedFrame(frame []byte) {
	r.t.Helper()
	r.shrugged(func() { r.inject(r.seat.Other(), frame) })
}

// playsOn checks that the match is as sound as if nothing had been tried.
func (r *rogue) playsOn() {
	r.t.Helper()
	r.advance()
	r.advance()
	report := mustVerify(r.t, r.victim.saved.Record)
	if want := reportOf(r.me.ledger); report.Verdict != want.Verdict || report.Violation != nil || report.StateHash != want.StateHash {
		r.t.Fatalf("report %+v\nwant %+v", report, want)
	}
	if r.victim.result == nil && !r.decided() {
		r.post(r.parting(wire.Resign))
		if result := r.victim.latest().Result; result == nil || result.Reason != ReasonResigned {
			r.t.Fatalf("the match does not go on: %+v", result)
		}
	}
	r.behave()
}

// settled checks what holds however the match ended: the player is told, the
// session lets go, and neither a restart nor a replay finds another story.
func (r *rogue) settled() {
	r.t.Helper()
	r.wait(grace, r.seat.Other())
	last := r.victim.latest()
	if last.Result == nil || len(last.View.Legal) > 0 || !r.victim.last.Done || r.victim.last.Err != nil {
		r.t.Fatalf("result %+v, legal %v, done %t, error %v", last.Result, last.View.Legal, r.victim.last.Done, r.victim.last.Err)
	}
	if last.Result.Reason != ReasonCheat {
		return
	}
	if report, steps, err := Replay(bytes.NewReader(r.victim.saved.Record)); err != nil || len(steps) == 0 || report.Verdict != Cheat {
		r.t.Fatalf("replay: %s, %d steps, %v", report.Verdict, len(steps), err)
	}
	r.crashVictim()
	r.wait(grace, r.seat.Other())
	if again := r.victim.latest().Result; again == nil || again.Winner == r.seat {
		r.t.Fatalf("after a restart the result is %+v", again)
	}
}
