package referee

import (
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/protocol/reserve"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
)

// standingGap is the least time between two standings, or two summonses, or an opponent who came and
// went could flood a seat with them.
const standingGap = 250 * time.Millisecond

// keepPatience is how long a club may take over a ruling, before the seats are told of a pause.
const keepPatience = time.Second

// told is what a socket was last told.
type told struct {
	at     time.Time
	news   news
	ruling *ruling.Ruling
}

// news is the part of a standing whose change is worth a message.
type news struct {
	here, counting    [2]bool
	paused, forgetful bool
}

// answer tells a seat whatever it has yet to hear.
func (p *Pair) answer(who game.Seat) {
	s := &p.seats[who]
	if theirs := p.seats[who.Other()].match; s.connected && !s.calling && !s.here || s.match != theirs {
		p.summon(who, theirs)
	}
	if !s.here || s.match.looking {
		return
	}
	m := s.match
	var lacks [][]byte
	for frames := m.ledger.Frames(); s.synced < len(frames); s.synced++ {
		if !s.has[s.synced] {
			lacks = append(lacks, frames[s.synced])
		}
	}
	last := ruling.FromReferee{Match: m.id}
	if s.told.at.IsZero() && !m.withheld() {
		last.Club = m.club
	}
	if s.told.ruling != m.ruling && !m.withheld() {
		s.told.ruling, s.told.at, last.Ruling, last.Club = m.ruling, time.Time{}, m.ruling.Line, m.club
	}
	if last.Standing = p.standingFor(who); lacks == nil && last.Standing == nil {
		return
	}
	for _, batch := range ruling.Batches(lacks) {
		if last.Batch = batch; batch.More {
			p.send(who, ruling.FromReferee{Match: m.id, Batch: batch})
		}
	}
	p.send(who, last)
}

func (p *Pair) send(who game.Seat, message ruling.FromReferee) {
	p.out.Messages[who] = append(p.out.Messages[who], message.Encode())
}

// summon asks a seat to call about its opponent's match or, failing that, its own.
func (p *Pair) summon(who game.Seat, m *match) {
	s := &p.seats[who]
	if m == nil && !s.calling && !s.here {
		m = s.match
	}
	switch wait := s.summonedAt.Add(standingGap).Sub(p.now); {
	case !s.connected || m == nil || s.summoned == m:
	case wait > 0:
		p.wakeIn(wait)
	default:
		s.summoned, s.summonedAt = m, p.now
		p.send(who, ruling.FromReferee{Match: m.id, Summons: true})
	}
}

// standingFor returns nil if the seat is not due one.
func (p *Pair) standingFor(who game.Seat) *ruling.Standing {
	s, m := &p.seats[who], p.seats[who].match
	if wait := m.filedAt.Add(keepPatience).Sub(p.now); m.withheld() && wait > 0 {
		p.wakeIn(wait)
		return nil
	}
	now := news{paused: p.paused(m), forgetful: p.cannotClaim(who, m)}
	for seat := range game.Seat(2) {
		now.here[seat], now.counting[seat] = p.isHere(seat, m), m.running[seat] && m.timers[seat].UntilNoticed() == 0
	}
	gap := reserve.Never
	if now != s.told.news {
		gap = standingGap
	} else if now.counting != [2]bool{} {
		gap = reserve.Heartbeat // for a fresh memo
	}
	if wait := s.told.at.Add(gap).Sub(p.now); !s.told.at.IsZero() && wait > 0 {
		if gap != reserve.Never {
			p.wakeIn(wait)
		}
		return nil
	}
	s.told.at, s.told.news = p.now, now

	standing := &ruling.Standing{Paused: now.paused, Forgetful: now.forgetful}
	memo := ruling.Memo{Match: m.id, Wait: m.ledger.View().Wait}
	for seat, t := range m.timers {
		standing.Seats[seat] = ruling.SeatStanding{Here: now.here[seat], Reserve: ruling.InMilliseconds(max(reserve.Total-t.Used, 0))}
		if now.counting[seat] {
			standing.Seats[seat].Left = ruling.InMilliseconds(t.Left())
		}
		memo.Used[seat], memo.Delay[seat] = ruling.InMilliseconds(t.Used), ruling.InMilliseconds(t.Delay)
	}
	if m.ruling == nil {
		standing.Memo = memo.Sign(p.key)
	}
	return standing
}
