// Package reserve decides when a seat that is late or away has run out of time. A
// referee keeps a [Timer] for each seat, and a peer that judges alone keeps one for
// its opponent, so both follow one rule. It reads no clock: its owner says how much
// time has passed, and leaves out any that should not count.
package reserve

import (
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
)

const (
	// Total is what a seat has for a whole match, beyond its clocks.
	Total = 240 * time.Second
	// Stretch is the most of it that one delay may take.
	Stretch = 120 * time.Second
	// Free is how much of each delay costs nothing.
	Free = 5 * time.Second
	// Respite is the least that a seat has after an outage that was not its own.
	Respite = 30 * time.Second
	// Outage is how long a peer waits while nobody's time can run.
	Outage = 10 * time.Minute
	// ShowTime is how long a screen may take to show what led to a choice, before
	// the clock for it starts.
	ShowTime = 10 * time.Second
	// Patience is how long a delay lasts before the players are shown a countdown.
	Patience = 3 * time.Second

	// Heartbeat is the longest time between two ticks of whoever keeps time, and so the
	// most by which it misjudges how long it was not running.
	Heartbeat = 10 * time.Second
	// Oversleep is how late a tick must be to show that it was not.
	Oversleep = 2 * time.Second

	// Never is a time that does not come. Adding a few of it does not overflow.
	Never = 50 * 365 * 24 * time.Hour
)

// A Timer keeps one seat's time. The seat is delaying while it is away, and while it
// owes a message that needs no thought or whose clock has run out. The zero value has
// the whole reserve; call [Timer.Follow] before anything else.
type Timer struct {
	Used  time.Duration // of the reserve, by earlier delays
	Delay time.Duration // the present one, so far

	away    bool
	owed    obligation
	limit   time.Duration // for thought about what is owed
	thought time.Duration // of that, so far
	unpaid  time.Duration // since the message became owed, or the last delay ended
	respite time.Duration
	excused bool // the present delay costs nothing, if it ends in time
}

type obligation struct {
	wait int
	kind string
}

// Follow tells the timer how the match and the seat now stand.
func (t *Timer) Follow(l *ledger.Ledger, seat game.Seat, away bool) {
	view, account := l.View(), l.Account(seat)
	owed := obligation{view.Wait, account.Owes}
	if t.away = away; !away && (owed != t.owed || t.thought < t.limit) {
		t.endDelay()
	}
	if owed == t.owed {
		return
	}
	t.owed, t.thought, t.unpaid = owed, 0, 0
	switch clock := view.Clock(); {
	case account.Owes == "", account.Chooses() && clock == 0:
		t.limit = Never
	case account.Chooses():
		t.limit = ShowTime + clock
	default:
		t.limit = 0
	}
}

func (t *Timer) endDelay() {
	if t.Delay == 0 {
		t.excused = false
		return
	}
	// A program that is running moves when its clock ends. One that did not was not
	// thinking either, so the whole wait counts.
	if t.unpaid > t.limit+Free {
		t.Delay = max(t.Delay, t.unpaid)
	}
	if !t.excused {
		t.Used += min(max(t.Delay-Free, 0), Stretch)
	}
	t.Delay, t.unpaid, t.excused = 0, 0, false
}

// Pass counts time in which nothing changed.
func (t *Timer) Pass(span time.Duration) {
	thought := span
	if t.away { // the clock pays for what the reserve does not, or short absences would stop both
		thought = min(max(Free-t.Delay, 0), span)
	}
	t.Delay += max(span-t.UntilDelay(), 0)
	t.thought, t.unpaid, t.respite = t.thought+thought, t.unpaid+span, max(t.respite-span, 0)
}

// Reprieve follows an outage. The seat has at least [Respite] from now, and if it
// answers in time, its present delay costs it nothing.
func (t *Timer) Reprieve() { t.respite, t.excused = Respite, t.Delaying() }

// Delaying reports whether the seat is away or overdue.
func (t *Timer) Delaying() bool { return t.UntilDelay() == 0 }

// UntilDelay returns how long it is until the seat is delaying, if nothing changes.
func (t *Timer) UntilDelay() time.Duration {
	switch {
	case t.away:
		return 0
	case t.limit == Never:
		return Never
	}
	return max(t.limit-t.thought, 0)
}

// UntilNoticed returns how long it is until the delay has lasted for [Patience].
func (t *Timer) UntilNoticed() time.Duration { return t.UntilDelay() + max(Patience-t.Delay, 0) }

// Left returns how long it is until the seat's time runs out, if nothing changes.
func (t *Timer) Left() time.Duration {
	free, rest := t.UntilDelay()+Free-t.Delay, max(Total-t.Used, 0)
	left := free + min(rest, Stretch)
	if rest <= Stretch { // which a missed clock can take at once
		left = min(left, max(free, max(t.limit, rest)+Free-t.unpaid))
	}
	return min(max(left, t.respite), Never)
}
