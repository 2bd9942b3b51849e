package peer

import (
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/reserve"
)

// leavesAfter checks that the seat stays for exactly span.
func (d *duel) leavesAfter(seat game.Seat, span time.Duration) {
	d.t.Helper()
	if d.wait(span-time.Second, seat); d.sides[seat].last.Done {
		d.t.Fatalf("it left before %v", span)
	}
	if d.wait(time.Second, seat); !d.sides[seat].last.Done {
		d.t.Fatalf("it stayed beyond %v", span)
	}
}

// unacknowledged returns a match that has just ended for the seat, which has
// yet to hear a bye.
func unacknowledged(t *testing.T) (*duel, game.Seat) {
	d := startDuel(t, 1, noClocks)
	d.playUntil(func() bool { return d.sides[0].result != nil || d.sides[1].result != nil })
	if d.sides[0].result != nil {
		return d, 0
	}
	return d, 1
}

func TestHowLongAPeerStaysAfterTheEnd(t *testing.T) {
	t.Parallel()
	t.Run("for a dead opponent whose pipe looks open", func(t *testing.T) {
		d, seat := unacknowledged(t)
		d.wait(30*time.Second, seat)
		d.disconnect()
		d.leavesAfter(seat, reserve.Stretch-30*time.Second)
	})
	t.Run("for a rude one", func(t *testing.T) {
		d, seat := unacknowledged(t)
		d.leavesAfter(seat, byeTime)
	})
	t.Run("when it restarts, and finds nobody", func(t *testing.T) {
		d, seat := unacknowledged(t)
		d.disconnect()
		d.restart(seat)
		d.leavesAfter(seat, partingTime)
	})
	t.Run("through an outage, for whoever returns after it", func(t *testing.T) {
		d, seat := unacknowledged(t)
		d.disconnect()
		d.tell(seat, ConnEvent{Kind: ServerLost})
		d.wait(5*time.Minute, seat)
		d.tell(seat, ConnEvent{Kind: ServerFound})
		d.leavesAfter(seat, partingTime)
	})
}

func TestPeerThatSleptWithoutADeadlineClaimsNothing(t *testing.T) {
	t.Parallel()
	d := startDuel(t, 1, noClocks)
	sleeper := d.chooser()
	d.now = d.now.Add(reserve.Stretch - reserve.Heartbeat) // with a dead pipe before it, long enough for its opponent to win
	d.tell(sleeper, ConnEvent{Kind: PipeLost})
	if result, _ := d.endsAfter(sleeper, grace, ReasonUnfinished); result.Winner != game.Nobody {
		t.Errorf("winner %d", result.Winner)
	}
}
