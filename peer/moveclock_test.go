package peer

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/reserve"
	"github.com/logic-highlow/highlow/internal/testing/golden"
)

func TestARestartKeepsTheClockAndTheLapses(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, oneSet)
	d.choose(1)
	d.wait(time.Minute, 0, 1)
	d.deliverAll()
	before := d.sides[0].latest()
	for range 4 {
		d.wait(5*time.Second, 0, 1)
		d.now = d.now.Add(time.Second)
		d.restart(0)
		if u := d.sides[0].latest(); !u.Deadline.Equal(before.Deadline) || u.Lapses != 1 {
			t.Fatalf("the deadline has moved by %v, with %d lapses", u.Deadline.Sub(before.Deadline), u.Lapses)
		}
	}
}

func TestAClockThatRanOutUnseenGivesOneSecondChance(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, oneSet)
	seat := d.chooser()
	for lapses := range 2 {
		d.now = d.now.Add(time.Minute)
		d.restart(seat)
		u := d.sides[seat].latest()
		if u.Lapses != lapses || lapses == 0 && u.Deadline.Sub(d.now) != secondChance {
			t.Fatalf("%d lapses, and %v to go", u.Lapses, u.Deadline.Sub(d.now))
		}
	}
}

func TestClocksThatCannotBeUsedCountAsUnknown(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, oneSet)
	seat := d.chooser()
	kept := string(d.sides[seat].saved.Clocks)
	d.wait(4*time.Second, 0, 1)
	for name, clocks := range map[string]string{
		"torn": kept[:len(kept)/2], "later": strings.Replace(kept, `"version":1`, `"version":2`, 1),
		"another match's": strings.Replace(kept, `"match":"`, `"match":"0`, 1), "none": "",
	} {
		d.sides[seat].saved.Clocks = []byte(clocks)
		d.restart(seat)
		if s := d.sides[seat]; !s.unsure() || s.latest().Deadline.Sub(d.now) != 30*time.Second {
			t.Errorf("%s: unsure %t, with %v to go", name, s.unsure(), s.latest().Deadline.Sub(d.now))
		}
	}
}

func TestSettingTheComputersClockBackGainsNoTime(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, oneSet)
	seat := d.chooser()
	d.now = d.now.Add(-time.Hour)
	if d.restart(seat); d.sides[seat].latest().Deadline.Sub(d.now) > 30*time.Second {
		t.Errorf("%v to go", d.sides[seat].latest().Deadline.Sub(d.now))
	}
}

func TestClocksOfVersion1AreRead(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, oneSet)
	d.now = d.now.UTC()
	d.choose(1)
	d.wait(time.Minute, 0, 1)
	d.deliverAll()
	d.disconnect()
	d.wait(10*time.Second, 0)
	d.tell(0, ConnEvent{Kind: ServerLost})
	d.wait(10*time.Second, 0)
	const path = "testdata/clocks-v1.json"
	if golden.Writable(path) {
		golden.Check(t, path, string(d.sides[0].saved.Clocks)+"\n")
	}
	before := d.sides[0].session
	d.sides[0].saved.Clocks = []byte(golden.Read(t, path))
	d.restart(0)
	if s := d.sides[0]; !s.move.End.Equal(before.move.End) || s.move.Lapses != 1 || s.absence.Blind != 10*time.Second || s.opponent.Delay != 10*time.Second {
		t.Errorf("%+v, %+v, %+v", s.move, s.absence, s.opponent.Timer)
	}
}

func TestAPacedClockStartsOnceTheChoiceIsShown(t *testing.T) {
	t.Parallel()
	const clock = 10 * time.Second
	settings := oneSet
	settings.Clock = 10
	for show, starts := range map[time.Duration]time.Duration{0: 0, 7 * time.Second: 7 * time.Second, 15 * time.Second: reserve.ShowTime} {
		d := newDuel(t, 1, settings)
		d.sides[0].paced, d.sides[1].paced = true, true
		d.connect()
		seat := d.chooser()
		s, choice := d.sides[seat], d.sides[seat].latest().Choice
		d.do(seat, Command{Kind: CommandShown, Choice: choice - 1}) // an earlier one, from a screen that lags
		d.wait(show, 0, 1)
		d.do(seat, Command{Kind: CommandShown, Choice: choice})
		if d.wait(starts+clock-show-time.Millisecond, 0, 1); s.latest().Lapses != 0 || !d.sides[seat.Other()].latest().Countdown.IsZero() {
			t.Errorf("shown after %v, it was cut short", show)
		}
		if d.wait(time.Millisecond, 0, 1); s.latest().Lapses != 1 {
			t.Errorf("shown after %v, it did not lapse", show)
		}
	}
}

func TestBothSeatsKnowThatAClockResigned(t *testing.T) {
	t.Parallel()
	for _, connected := range []bool{true, false} {
		d := startDuel(t, 1, oneSet)
		for d.sides[0].latest().Lapses < MaxLapses {
			for d.deliverAll(); d.choose(1); {
				d.deliverAll()
			}
			if !connected && d.sides[0].latest().Lapses == MaxLapses-1 {
				d.disconnect()
			}
			d.wait(d.sides[0].latest().Deadline.Sub(d.now), 0, 1)
		}
		if !connected {
			d.restart(0)
			d.connect()
		}
		d.deliverAll()
		for seat := range game.Seat(2) {
			if result, _ := d.result(seat); result.Winner != 1 || result.Cause != CauseLapses {
				t.Errorf("connected %t: seat %d has winner %d, and the cause %q", connected, seat, result.Winner, result.Cause)
			}
		}
	}
}

func TestABotThatWasFrozenInMidThoughtStillMoves(t *testing.T) {
	t.Parallel()
	past := startDuel(t, 1, oneSet).sides[0].latest() // its deadline is long gone
	action := past.View.Legal[0]

	a := newAdviser(game.PlayerFunc(func(context.Context, game.View) (game.Action, error) { return action, nil }))
	a.observe(past)
	a.ask(t.Context())
	if advice := <-a.advice; !a.take(advice) || advice.action != action {
		t.Error("a late answer is dropped")
	}

	a = newAdviser(game.PlayerFunc(func(ctx context.Context, _ game.View) (game.Action, error) { return action, ctx.Err() }))
	a.observe(past)
	a.ask(t.Context())
	if a.take(<-a.advice) {
		t.Fatal("a failure for lack of time is taken for the bot's own")
	}
	if a.ask(t.Context()); a.cancel != nil {
		t.Fatal("it is asked again with no more time")
	}
	past.Deadline = time.Now().Add(time.Hour)
	a.observe(past)
	a.ask(t.Context())
	if advice := <-a.advice; !a.take(advice) || advice.err != nil {
		t.Error("it is not asked again with more time")
	}
}
