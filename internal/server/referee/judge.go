package referee

import (
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/reserve"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
)

func (p *Pair) advanceTo(now time.Time) {
	span, slept := max(now.Sub(p.now), 0), !p.out.Wake.IsZero() && now.Sub(p.out.Wake) > reserve.Oversleep
	p.now = p.now.Add(span)
	for _, m := range p.matches() {
		for who := range game.Seat(2) {
			if m.running[who] && !slept {
				m.timers[who].Pass(span)
			}
			if p.isHere(who, m) {
				m.lastHere[who] = p.now
			}
		}
		if slept {
			m.reprieve()
		}
	}
}

func (m *match) reprieve() {
	for who := range m.timers {
		m.timers[who].Reprieve()
	}
}

// recall takes up what an earlier referee had counted. A seat may bring an old memo,
// but the time used only grows.
func (m *match) recall(memo ruling.Memo) {
	for who := range m.timers {
		m.timers[who].Used = max(m.timers[who].Used, memo.Used[who].Duration())
	}
	if !m.timed {
		m.memo = &memo
	}
}

// paused reports whether a seat's absence may be the cluster's fault, or a result could not be kept.
func (p *Pair) paused(m *match) bool {
	return p.custody.Split && (!p.seats[0].connected || !p.seats[1].connected) || p.custody.ClubDown && m.pairing.Rated || m.withheld()
}

// keepTime runs a seat's time only while its opponent is here, and not itself late.
func (p *Pair) keepTime(m *match) {
	here := [2]bool{p.isHere(0, m), p.isHere(1, m)}
	if !m.timed && here == [2]bool{} {
		return
	}
	for who := range game.Seat(2) {
		reached := here[who.Other()] && p.seats[who.Other()].pipe
		m.timers[who].Follow(m.ledger, who, !here[who] && !reached)
	}
	if m.timed = true; m.memo != nil {
		for who := range m.timers {
			if t := &m.timers[who]; t.Delaying() && !here[who] && m.memo.Wait == m.ledger.View().Wait {
				t.Delay = m.memo.Delay[who].Duration()
			}
		}
		m.memo = nil
		m.reprieve()
	}
	for who := range game.Seat(2) {
		m.running[who] = m.ruling == nil && !p.paused(m) && here[who.Other()] && !m.timers[who.Other()].Delaying()
	}
}

func (p *Pair) judge(m *match) {
	p.keepTime(m)
	outcome, view := m.ledger.Outcome(), m.ledger.View()
	switch {
	case outcome.Proven && (view.Finished || !m.awaitsSeed(outcome.Winner.Other())):
		p.ruleByRecord(m)
	case m.ruling != nil:
	case outcome.Reason == ledger.Resigned && !p.seats[0].connected && !p.seats[1].connected:
		p.rule(m, outcome.Winner, ledger.Resigned)
	}
	for who := range game.Seat(2) {
		if m.running[who] && m.timers[who].Left() == 0 && !p.ruleByRecord(m) {
			p.ruleOnTime(m, who)
		}
	}
	for who, t := range m.timers {
		if !m.running[who] || t.Left() == reserve.Never {
			continue
		}
		p.wakeIn(min(t.Left(), reserve.Heartbeat))
		if t.UntilNoticed() > 0 {
			p.wakeIn(t.UntilNoticed())
		}
	}
}

// awaitsSeed gives a loser a moment for its last seed. The result does not need it,
// but a review shows the last deck only with it.
func (m *match) awaitsSeed(loser game.Seat) bool {
	return m.running[loser] && m.timers[loser].UntilNoticed() > 0
}

// ruleByRecord says what verify would, and reports whether that is anything.
func (p *Pair) ruleByRecord(m *match) (proven bool) {
	if m.ruling != nil && m.ruling.Proven && !m.ruling.OutrankedBy(m.ledger.Outcome()) {
		return true
	}
	m.ledger.Audit()
	outcome := m.ledger.Outcome()
	if outcome.Proven {
		p.rule(m, outcome.Winner, outcome.Reason)
	}
	return outcome.Proven
}

func (p *Pair) ruleOnTime(m *match, late game.Seat) {
	view, waiter := m.ledger.View(), late.Other()
	keepsSeedBack := p.seats[late].connected && m.ledger.Account(late).HoldsSeed
	switch m.late = late; {
	case view.Resigned == waiter && !keepsSeedBack:
		p.rule(m, late, ledger.Resigned)
	case p.cannotClaim(waiter, m), p.now.Sub(m.pairing.Time) > link.TicketLife: // rulings expire, while tickets are renewed
		m.late = game.Nobody
		p.rule(m, game.Nobody, ruling.Aborted)
	case !view.Chains[late].HasMet(): // it may have given up on a waiter that was not yet ready
		p.rule(m, game.Nobody, ruling.Aborted)
	default:
		p.rule(m, waiter, ruling.Forfeit)
	}
}

// cannotClaim reports whether a seat's opponent may have left with good reason: after
// a ruling that is forgotten, or after waiting in vain for one.
func (p *Pair) cannotClaim(who game.Seat, m *match) bool {
	own, other := &p.seats[who], &p.seats[who.Other()]
	switch {
	case own.unsure.IsZero():
		return false
	case other.stranded && other.match == m:
		return true
	case m.pairing.Rated && m.looked && own.soonBack: // the club would have the ruling
		return false
	}
	return own.unsure.Before(p.custody.Since) && m.lastHere[who.Other()].Before(p.custody.Since)
}

// isStranded reports whether a seat waits for an opponent that it cannot be given a win over.
func (p *Pair) isStranded(who game.Seat) bool {
	m := p.seats[who].match
	return m != nil && p.isHere(who, m) && !p.isHere(who.Other(), m) && (p.paused(m) || p.cannotClaim(who, m))
}

func (p *Pair) rule(m *match, winner game.Seat, reason ruling.Reason) {
	if !p.sound(m) {
		m.running = [2]bool{}
		return
	}
	m.ruling, m.running = m.pairing.Rule(m.ledger, m.rematch, winner, reason, p.now, p.key), [2]bool{}
	p.out.Rulings = append(p.out.Rulings, m.ruling)
	p.file(m)
}
