package signaling

import (
	"slices"
)

// joinQueue pairs p with the first who suits it, or has it wait in order of arrival.
func (mm *matchmaker) joinQueue(p *place) {
	p.waitsSince = p.since
	mm.recallSetback(p)
	if first := mm.firstFor(p); first != nil {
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
	mm.lookAgainLater(p)
}

func (mm *matchmaker) firstFor(p *place) *place {
	for _, q := range mm.queues[p.settings] {
		if q != p && p.suits(q.request) && !p.shuns(q) && !q.shuns(p) {
			return q
		}
	}
	return nil
}

// lookAgainLater pairs p with whomever it has stopped shunning.
func (mm *matchmaker) lookAgainLater(p *place) {
	wait, ok := p.untilForgiving()
	if !ok {
		return
	}
	p.stopTimer = mm.after(wait, func() {
		if first := mm.firstFor(p); first != nil {
			mm.leaveQueue(p)
			mm.pairStrangers(first, p)
		} else {
			mm.lookAgainLater(p)
		}
	})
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
