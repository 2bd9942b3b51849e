package reserve

import (
	"os"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/wire"
)

// A clockwork steps a timer through a real match, whose clock is of 30 seconds.
type clockwork struct {
	Timer
	*testing.T
	ledger *ledger.Ledger
	frames []wire.Frame
}

func newClockwork(t *testing.T) *clockwork {
	file, err := os.ReadFile("../../../peer/testdata/record-v1.hlr")
	if err != nil {
		t.Fatal(err)
	}
	whole, err := ledger.Read(file, game.Nobody, nil)
	if err != nil {
		t.Fatal(err)
	}
	frames, _ := wire.ParseAll(whole.Frames())
	l, _ := ledger.Begin(frames[:2], game.Nobody)
	return &clockwork{T: t, ledger: l, frames: frames[2:]}
}

// next plays on until seat 0 newly owes that kind of message.
func (c *clockwork) next(kind string) {
	for wait := c.ledger.View().Wait; wait == c.ledger.View().Wait || c.ledger.Account(0).Owes != kind; c.frames = c.frames[1:] {
		m, err := c.ledger.Check(c.frames[0])
		if err != nil || c.ledger.Add(m) != nil {
			c.Fatal(err)
		}
		c.Follow(c.ledger, 0, false)
	}
}

func (c *clockwork) expect(left, used time.Duration) {
	c.Helper()
	if c.Left() != left*time.Second || c.Used != used*time.Second {
		c.Fatalf("%v left and %v used, want %d s and %d s", c.Left(), c.Used, left, used)
	}
}

func TestEachDelaySpendsWhatItTakesBeyondTheFreeSeconds(t *testing.T) {
	c := newClockwork(t)
	for _, step := range []struct{ left, used, delay time.Duration }{{125, 0, 5}, {125, 0, 110}, {125, 105, 110}, {35, 210, 35}, {5, 240, 0}} {
		c.next(wire.Open)
		c.expect(step.left, step.used)
		c.Pass(step.delay * time.Second)
		c.expect(step.left-step.delay, step.used)
	}
}

func TestThinkingIsFreeAndStandsStillWhileAway(t *testing.T) {
	c := newClockwork(t)
	c.next(wire.Act)
	c.expect(40+125, 0)
	c.Pass(10 * time.Second)
	c.Follow(c.ledger, 0, true)
	c.expect(125, 0)
	c.Pass(15 * time.Second)
	c.Follow(c.ledger, 0, false)
	c.expect(25+125, 10)
}

func TestShortAbsencesDoNotStopTheClock(t *testing.T) {
	c := newClockwork(t)
	c.next(wire.Act)
	for range 33 {
		c.Follow(c.ledger, 0, true)
		c.Pass(Free)
		c.Follow(c.ledger, 0, false)
	}
	if c.Left() != 0 {
		t.Errorf("%v left", c.Left())
	}
}

func TestAMissedClockIsChargedWhole(t *testing.T) {
	c := newClockwork(t)
	c.next(wire.Act)
	c.Pass(110 * time.Second)
	c.next(wire.Open)
	c.expect(125, 105)
}

func TestAnOutageLeavesARespiteAndCostsNothing(t *testing.T) {
	c := newClockwork(t)
	c.next(wire.Open)
	c.Pass(120 * time.Second)
	c.Reprieve()
	c.expect(30, 0)
	c.Pass(29 * time.Second)
	c.next(wire.Open)
	c.expect(125, 0)
}
