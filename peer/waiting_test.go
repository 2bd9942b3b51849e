package peer

import (
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/reserve"
)

var callHigh = Command{Kind: CommandAct, Action: game.Action{Kind: game.High}}

func (d *duel) connectDirectly() {
	d.tellBoth(ConnEvent{Kind: PipeOpened, Pipe: fakePipe{direct: true}})
}

func TestAStalledChannelIsLeft(t *testing.T) {
	t.Parallel()
	for name, stall := range map[string]func(*duel) game.Seat{
		"in its handshake": func(d *duel) game.Seat {
			d.connectDirectly()
			return 0
		},
		"in a call": func(d *duel) game.Seat {
			seat := d.chooser()
			d.do(seat, callHigh)
			return seat
		},
		"at the end": func(d *duel) game.Seat {
			d.do(1, Command{Kind: CommandResign})
			d.deliver(1)
			return 0
		},
	} {
		d := newDuel(t, 1, oneSet)
		d.connectDirectly()
		d.chooser()
		seat := stall(d)
		if d.wait(stallTime-time.Millisecond, seat); d.sides[seat].last.ClosePipe {
			t.Errorf("%s: it is left early", name)
		}
		if d.wait(time.Millisecond, seat); !d.sides[seat].last.ClosePipe {
			t.Errorf("%s: it is kept", name)
		}
		d.connect()
		d.playOut()
		d.agreed()
	}
}

func TestTheOnlyPipeIsKeptWhileThereIsNoServer(t *testing.T) {
	t.Parallel()
	d := newDuel(t, 1, oneSet)
	d.connectDirectly()
	seat := d.chooser()
	d.tell(seat, ConnEvent{Kind: ServerLost})
	d.do(seat, callHigh)
	d.endsAfter(seat, grace, ReasonAbandoned)
}

func TestAnOpponentThatFreezesBeforeEachMessageLoses(t *testing.T) {
	t.Parallel()
	for _, seed := range []uint64{1, 2, 3} {
		d := startDuel(t, seed, Settings{})
		began := d.now
		for d.sides[0].result == nil {
			for d.choose(0) || d.deliver(0) { //nolint:revive // the condition does the work
			}
			d.wait(110*time.Second, 0)
			d.sides[1].timing.wake, d.sides[1].move.End = time.Time{}, time.Time{} // the stock bot notices nothing
			if !d.deliver(1) && d.choose(1) {
				d.deliver(1)
			}
		}
		if r, took := d.sides[0].result, d.sides[0].timing.ended.Sub(began); r.Winner != 0 || took > 5*time.Minute {
			t.Errorf("seed %d: winner %d after %v", seed, r.Winner, took)
		}
	}
}

func TestAPeerThatSleptTooLongConcedesOnceItHasLooked(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, noClocks)
	sleeper := d.chooser()
	d.now = d.now.Add(time.Hour)
	d.tell(sleeper, ConnEvent{Kind: PipeLost})
	if result, _ := d.endsAfter(sleeper, lookTime, ReasonAbandoned); result.Winner != sleeper.Other() || result.Cause != CauseAway {
		t.Errorf("winner %d, cause %q", result.Winner, result.Cause)
	}
}

func TestAQuitterGainsNothingByStallingFirst(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, noClocks)
	d.chooser()
	for range 14 {
		d.disconnect()
		d.wait(19*time.Second, 0)
		d.connect()
		d.deliverAll()
	}
	d.disconnect()
	d.endsAfter(0, reserve.Total-14*14*time.Second+reserve.Free, ReasonAbandoned)
}
