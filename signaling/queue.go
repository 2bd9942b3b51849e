package signaling

import (
	"cmp"
	"slices"
	"time"
)

// joinQueue pairs p with the one who suits it best, or has it wait in order of arrival.
func (mm *matchmaker) joinQueue(p *place) {
	p.waitsSince = p.since
	mm.recallSetback(p)
	first, wait := mm.bestFor(p)
	if first != nil {
		mm.pairStrangers(first, p)
		return
	}
	queue := mm.queues[p.settings]
	at := len(queue)
	for at > 0 && queue[at-1].waitsSince.After(p.waitsSince) {
		at--
	}
	mm.queues[p.settings] = slices.Insert(queue, at, p)
	if p.offer != "" {
		mm.offers[p.offer] = p
	}
	mm.send(p.gateway, note{Kind: noteMessage, Place: p.number, Since: p.waitsSince.UnixNano(), message: waitingMessage})
	mm.lookAgainLater(p, wait)
}

// bestFor returns the opponent whom p may meet now, if any: the one to whom there is the
// least reluctance, and then the longest waiting. Otherwise it returns how long it is
// until that changes, or 0 for never.
func (mm *matchmaker) bestFor(p *place) (best *place, wait time.Duration) {
	var least time.Duration
	for _, q := range mm.queues[p.settings] {
		if q == p || !p.suits(q.request) || p.shuns(q) || q.shuns(p) {
			continue
		}
		var reluctance time.Duration
		if mm.reluctance != nil {
			reluctance = mm.reluctance(q.player(), p.player(), mm.playing[p.settings])
		}
		switch left := reluctance - max(time.Since(p.waitsSince), time.Since(q.waitsSince), 0); {
		case reluctance <= 0:
			return q, 0
		case left > 0:
			wait = min(cmp.Or(wait, left), left)
		case best == nil || reluctance < least:
			best, least = q, reluctance
		}
	}
	return best, wait
}

// lookAgainLater pairs p once it has waited for long enough, or has stopped shunning somebody.
func (mm *matchmaker) lookAgainLater(p *place, wait time.Duration) {
	if forgiving, ok := p.untilForgiving(); ok {
		wait = min(cmp.Or(wait, forgiving), forgiving)
	}
	if wait == 0 {
		return
	}
	p.stopTimer = mm.after(wait, func() {
		if first, wait := mm.bestFor(p); first != nil {
			mm.leaveQueue(p)
			mm.pairStrangers(first, p)
		} else {
			mm.lookAgainLater(p, wait)
		}
	})
}

// countPlaying overlooks a house bot, which will not come back to the queue.
func (mm *matchmaker) countPlaying(p *place, change int) {
	if p.attempt == nil || p.waitsSince.IsZero() {
		return
	}
	if mm.playing[p.settings] += change; mm.playing[p.settings] == 0 {
		delete(mm.playing, p.settings)
	}
}

func (mm *matchmaker) leaveQueue(p *place) {
	if p.room != "" {
		return
	}
	cancel(&p.stopTimer)
	delete(mm.offers, p.offer)
	queue := slices.DeleteFunc(mm.queues[p.settings], func(q *place) bool { return q == p })
	if mm.queues[p.settings] = queue; len(queue) == 0 {
		delete(mm.queues, p.settings)
	}
}

// pairStrangers also watches that the pairing comes to something.
func (mm *matchmaker) pairStrangers(first, second *place) {
	mm.pair(first, second)
	mm.noteAttempt(first, second)
	mm.noteAttempt(second, first)
	mm.countPlaying(first, 1)
	mm.countPlaying(second, 1)
	mm.expectSignal(first, second)
}

// expectSignal ends a pairing whose seats do not take their turns to speak, so that
// the other player need not wait out its own patience. One that gave no client id
// would lose its place by that.
func (mm *matchmaker) expectSignal(from, waiter *place) {
	if waiter.clientID == "" {
		return
	}
	from.stopTimer = mm.after(answerTimeout, func() {
		if from.seat == 0 {
			mm.remove(from)
			mm.refuse(from, errNoAnswer)
			return
		}
		// Seat 0 may have said nothing that can be answered, so neither is dismissed.
		mm.tell(from, leftMessage)
		mm.tell(waiter, leftMessage)
	})
}

// noteSignal is told of each signal that p sends to its opponent.
func (mm *matchmaker) noteSignal(p, opponent *place) {
	if p.attempt == nil || p.attempt.spoke {
		return
	}
	p.attempt.spoke = true
	if cancel(&p.stopTimer); p.seat == 0 && opponent.attempt != nil && !opponent.attempt.spoke {
		mm.expectSignal(opponent, p)
	}
}
