package peer

import (
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
)

// Each of these tests is a case that the simulation can reach, made short.

func TestAnswerToATornWriteIsStoredOnce(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, oneSet)
	caller := d.chooser()
	d.do(caller, Command{Kind: CommandAct, Action: game.Action{Kind: game.High}})
	d.deliver(caller)
	s := d.sides[caller.Other()]
	s.saved.Record = s.saved.Record[:len(s.saved.Record)-1] // it has the call, but not its answer
	d.restart(caller.Other())
	d.restart(caller.Other())
	d.connect()
	d.playOut()
	d.agreed()
}

// late returns a match whose chooser has just come back from a long restart.
func late(t *testing.T) (*duel, game.Seat) {
	settings := oneSet
	settings.Clock = 300
	d := startDuel(t, 1, settings)
	seat := d.chooser()
	d.wait(290*time.Second, 0, 1)
	d.disconnect()
	d.wait(100*time.Second, seat.Other())
	d.restart(seat)
	d.connect()
	d.deliverAll()
	return d, seat
}

func TestPeerThatCameBackTooLateClaimsNothing(t *testing.T) {
	t.Parallel()
	d, seat := late(t)
	d.disconnect()
	d.wait(grace, seat.Other())
	d.sides[seat].Tick(d.now)
	d.wait(grace, seat)
	waiter, _ := d.result(seat.Other())
	if latecomer, _ := d.result(seat); waiter.Winner != seat.Other() || latecomer.Winner == seat {
		t.Errorf("the waiter has winner %d, and the latecomer %d", waiter.Winner, latecomer.Winner)
	}
}

func TestPeerThatCameBackInTimeCanStillWin(t *testing.T) {
	t.Parallel()
	call := Command{Kind: CommandAct, Action: game.Action{Kind: game.High}}
	t.Run("against a staller", func(t *testing.T) {
		d, seat := late(t)
		d.do(seat, call)
		d.endsAfter(seat, grace, ReasonAbandoned)
	})
	t.Run("against one that answers and then leaves", func(t *testing.T) {
		d, seat := late(t)
		d.do(seat, call)
		d.deliverAll()
		d.disconnect()
		d.endsAfter(seat, grace, ReasonAbandoned)
	})
}

func TestPeerStaysForAnOpponentThatHasJustComeBack(t *testing.T) {
	t.Parallel()
	d, seat := unacknowledged(t)
	d.disconnect()
	d.wait(80*time.Second, seat)
	d.connect()
	for !d.sides[seat].handshake.proved() {
		d.deliver(seat)
		d.deliver(seat.Other())
	}
	d.leavesAfter(seat, byeTime)
}

func TestPeerThatCrashedWhileMeetingKnowsThatItWasAway(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, oneSet)
	d.disconnect()
	d.sides[0].saved.Record = []byte{}
	d.restart(0)
	d.connect()
	d.deliverAll()
	d.choose(0)
	d.disconnect()
	d.endsAfter(0, grace, ReasonUnfinished)
}
