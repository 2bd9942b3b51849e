package club

import (
	"net/netip"
	"time"

	"github.com/logic-highlow/highlow/internal/protocol/record"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/server/club/judged"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/internal/server/referee"
	"github.com/logic-highlow/highlow/peer"
)

const (
	// sendTime is how long after its pairing a result is taken.
	sendTime   = 30 * 24 * time.Hour
	maxRematch = 1000
	maxResult  = record.MaxSize/3*4 + maxBody
)

func badResult(format string, args ...any) error { return store.Refuse(codeBadResult, format, args...) }

// takeResult rules on a match that ended while its referee could not be reached.
func (c *Club) takeResult(q *request) (any, error) {
	if !q.allowedBy(c.limits.results) || c.limits.isFull(q.from) {
		return nil, errTooFast
	}
	var sent struct {
		peer.Unsent
		Record []byte `json:"record"`
	}
	if q.read(&sent, maxResult); q.fault != nil {
		return nil, q.fault
	}
	pairing, err := ruling.ReadPairing(sent.Pairing)
	switch {
	case err != nil:
		return nil, badResult("%v", err)
	case !pairing.Key.Equal(c.key.Public()):
		return nil, badResult("the pairing is signed by another server, or under an earlier secret")
	case !pairing.Rated:
		return nil, badResult("the pairing is not rated")
	case time.Since(pairing.Time) > sendTime || sent.Rematch < 0 || sent.Rematch > maxRematch:
		return nil, badResult("the pairing is more than 30 days old, or has had more than %d rematches", maxRematch)
	case c.down.Load():
		return nil, errDown
	}
	of, m, err := c.ruleOn(q, pairing, sent.Rematch, sent.Record)
	if err != nil {
		return nil, err
	}
	if m.Why == "" {
		if why := c.whyLeftOut(of, m, c.playersOf(of.Hellos)); why != "" {
			return nil, badResult("the club leaves the match out: %s", why)
		}
	}
	entry, err := c.keep(q.Context(), of, m)
	if err != nil {
		return nil, err
	}
	if entry.Ruling == "" {
		return nil, errTooFast
	}
	stands := ruling.Ruling{Line: entry.Ruling, Under: pairing}
	return map[string]any{"ruling": string(stands.File()), "club": entry.Club}, nil
}

func (c *Club) ruleOn(q *request, pairing *ruling.Pairing, rematch int, file []byte) (of referee.Case, _ *judged.Match, _ error) {
	for _, turns := range []chan struct{}{c.limits.sent, c.limits.cores} {
		release, err := take(q.Context(), turns)
		if err != nil {
			return of, nil, err
		}
		defer release()
	}
	l, err := judged.Open(file)
	if err != nil {
		return of, nil, badResult("the record is not sound: %v", err)
	}
	view, outcome := l.View(), l.Outcome()
	switch {
	case !pairing.Binds(view.Hellos, rematch):
		return of, nil, badResult("the record does not belong to the pairing")
	case !outcome.Proven:
		return of, nil, badResult("the record proves no winner")
	case len(view.Chains[outcome.Winner]) == 0: // anybody can copy a hello
		return of, nil, badResult("the winner has signed no move in the record")
	}
	of = referee.Case{
		Pairing: pairing, Match: view.Match.String(), Hellos: view.Hellos, Callers: [2]netip.Addr{q.from}, Record: l.Record(),
		Ruling: pairing.Rule(l, rematch, outcome.Winner, outcome.Reason, time.Now(), c.key),
	}
	m, err := judged.Judge(l, of.Ruling)
	return of, m, err
}
