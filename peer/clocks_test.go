package peer

import (
	"errors"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/reserve"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// grace is the longest that one delay may last.
const grace = reserve.Free + reserve.Stretch

var noClocks = Settings{Settings: oneSet.Settings, Clock: NoClock, DraftClock: NoClock, ReadyClock: NoClock}

// endsAfter checks that the seat's match ends for that reason after exactly span.
func (d *duel) endsAfter(seat game.Seat, span time.Duration, reason Reason) (Result, Report) {
	d.t.Helper()
	end := d.now.Add(span)
	d.wait(span-time.Second, seat)
	if u := d.sides[seat].latest(); u.Result != nil || !u.Countdown.Equal(end) {
		d.t.Fatalf("a second early: ended %t, countdown to %v instead of %v", u.Result != nil, u.Countdown, end)
	}
	d.wait(time.Second, seat)
	result, report := d.result(seat)
	if result.Reason != reason {
		d.t.Fatalf("reason %s, want %s", result.Reason, reason)
	}
	return result, report
}

func TestClockPlaysTheDefaultAndThreeLapsesResign(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, oneSet)
	for i, clock := range []time.Duration{60 * time.Second, 45 * time.Second} {
		d.choose(1)
		d.deliverAll()
		if got := d.sides[0].latest().Deadline.Sub(d.now); got != clock {
			t.Fatalf("a clock of %v, want %v", got, clock)
		}
		d.wait(clock, 0, 1)
		d.deliverAll()
		if got := d.sides[0].latest().Lapses; got != i+1 {
			t.Fatalf("%d lapses", got)
		}
	}
	for d.choose(1) {
		d.deliverAll()
	}
	d.wait(30*time.Second, 0, 1)
	d.deliverAll()
	if report := d.agreed(); report.Winner != 1 || report.Reason != ReasonResigned {
		t.Errorf("%+v", report)
	}
}

func TestAChoiceClearsTheLapses(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, oneSet)
	d.wait(time.Minute, 0, 1)
	d.deliverAll()
	d.choose(0)
	if a, b := d.sides[0].latest().Lapses, d.sides[1].latest().Lapses; a != 0 || b != 1 {
		t.Errorf("lapses %d and %d", a, b)
	}
}

func TestStallingBehindEmotesAndReconnectionsLoses(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, oneSet)
	staller := d.chooser()
	for range 5 {
		d.wait(20*time.Second, staller.Other())
		d.sides[staller].move.End = d.now.Add(time.Minute) // its own clock never runs out
		d.connect()
		d.deliverAll()
		d.do(staller, Command{Kind: CommandEmote, Emote: "thinking"})
		d.deliverAll()
	}
	result, report := d.endsAfter(staller.Other(), reserve.ShowTime+30*time.Second+grace-100*time.Second, ReasonAbandoned)
	if result.Winner != staller.Other() || report.Verdict != Unfinished || !report.Owing[staller] {
		t.Errorf("%+v\n%+v", result.Outcome, report)
	}
}

func TestWithoutClocksOnlyALostOpponentIsGivenUp(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, noClocks)
	waiter := d.chooser().Other()
	d.wait(24*time.Hour, 0, 1)
	if u := d.sides[waiter].latest(); u.Result != nil || !u.Deadline.IsZero() || !u.Countdown.IsZero() {
		t.Fatalf("%+v", u)
	}
	d.disconnect()
	d.endsAfter(waiter, grace, ReasonAbandoned)
}

func TestPeerThatReachesNobodyClaimsNothing(t *testing.T) {
	t.Parallel()
	for name, vanish := range map[string]func(*duel) (waits time.Duration){
		"offline": func(d *duel) time.Duration {
			d.tell(0, ConnEvent{Kind: ServerLost})
			return reserve.Outage
		},
		"restarted after a minute": func(d *duel) time.Duration {
			d.now = d.now.Add(time.Minute)
			d.restart(0)
			return grace
		},
		"restarted by a store that keeps no clocks": func(d *duel) time.Duration {
			d.sides[0].saved.Clocks = nil
			d.restart(0)
			return grace
		},
	} {
		d := startDuel(t, 1, noClocks)
		d.chooser()
		d.disconnect()
		if result, _ := d.endsAfter(0, vanish(d), ReasonUnfinished); result.Winner != game.Nobody {
			t.Errorf("%s: winner %d", name, result.Winner)
		}
	}
}

func TestPeerThatSleptReadsBeforeItJudges(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, noClocks)
	caller := d.chooser()
	d.do(caller, Command{Kind: CommandAct, Action: game.Action{Kind: game.High}})
	d.deliver(caller)
	d.now = d.now.Add(time.Hour)
	d.sides[caller].Tick(d.now)
	d.flush(caller)
	d.playOut()
	d.agreed()
}

func TestWithheldLastSeed(t *testing.T) {
	t.Parallel()
	for _, withholder := range []string{"winner", "loser"} {
		d := startDuel(t, 2, noClocks)
		d.playOut()
		winner := d.agreed().Winner
		silent := winner
		if withholder == "loser" {
			silent = winner.Other()
		}

		d = startDuel(t, 2, noClocks)
		d.playUntil(func() bool {
			m, _ := d.queued(silent)
			decided := d.sides[silent].ledger.View().Decided()
			return m.Kind == wire.Seed && decided
		})
		if withholder == "loser" {
			result, report := d.endsAfter(winner, grace, ReasonPlayed)
			if result.Winner != winner || report.Verdict != Valid || report.StateHash != result.StateHash {
				t.Errorf("the loser voided the result: %+v", report)
			}
			continue
		}
		result, report := d.endsAfter(silent.Other(), grace, ReasonAbandoned)
		if result.Winner == winner || report.Verdict != Unfinished {
			t.Errorf("the winner needed no seed: %+v", report)
		}
	}
}

func TestWinnerByResignationMustStillRevealItsSeed(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, oneSet)
	d.chooser()
	d.do(0, Command{Kind: CommandResign})
	d.endsAfter(0, grace, ReasonAbandoned)
}

func TestSilentOpponentBeforeTheMatch(t *testing.T) {
	t.Parallel()
	d := newDuel(t, 1, Settings{})
	d.connect()
	d.wait(greetingTime, 0)
	d.tell(1, ConnEvent{Kind: OpponentLeft})
	for seat, s := range d.sides {
		if !errors.Is(s.last.Err, ErrNoOpponent) {
			t.Errorf("seat %d: error %v", seat, s.last.Err)
		}
	}
}
