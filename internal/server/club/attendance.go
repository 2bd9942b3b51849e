package club

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/logic-highlow/highlow/internal/play/tournament"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/server/club/hall"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/signaling"
)

const (
	// A player must have waited alone for half of a table's time to win by a no-show, within
	// these bounds. The least outlasts the time for which an opponent can keep one from the room.
	leastClaim, mostClaim = 15 * time.Second, 30 * time.Second
	// seenMemory is longer than a tournament waits for a match that nobody has seen.
	seenMemory = 30 * time.Minute
	// muteTime is how long a node that does not reach the database holds up all time-outs.
	muteTime = 5 * time.Minute
)

// An attendance is where the steward has found the players of tournaments.
type attendance struct {
	waiting  map[ruling.Table]string // alone in its room, for long enough
	called   map[ruling.Table]bool   // a referee has a match of it from one player alone
	seen     map[string]int64        // when a referee last had each pairing
	allHeard time.Time               // when every node last reached the database
}

func (a *attendance) sight(id string) tournament.Sight {
	at := func(round, table int) ruling.Table { return ruling.Table{Tournament: id, Round: round, Number: table} }
	return tournament.Sight{
		Waiting: func(round, table int) string { return a.waiting[at(round, table)] },
		Called:  func(round, table int) bool { return a.called[at(round, table)] },
		Seen:    func(pairing string) int64 { return a.seen[pairing] },
	}
}

// findMatches notes those of every node, and reports this one's that have begun.
func (c *Club) findMatches(ctx context.Context, a *attendance, own []liveMatch) error {
	others, heard, err := c.othersLive(ctx)
	if err != nil {
		return err
	}
	now := time.Now()
	if server := c.server.Load(); server == nil || 1+heard >= server.Stats().Nodes || a.allHeard.IsZero() {
		a.allHeard = now
	} else if now.Sub(a.allHeard) < muteTime {
		c.unsteady()
	}
	clear(a.called)
	for _, m := range slices.Concat(own, others) {
		if a.seen[m.Pairing] = now.Unix(); m.OneSided {
			a.called[ruling.Table{Tournament: m.Tournament, Round: m.Round, Number: m.Table}] = true
		}
	}
	maps.DeleteFunc(a.seen, func(_ string, at int64) bool { return now.Sub(time.Unix(at, 0)) > seenMemory })
	return c.reportMeetings(ctx, own)
}

func (c *Club) reportMeetings(ctx context.Context, own []liveMatch) error {
	var reports []store.Report
	for _, m := range own {
		e := tournament.Event{
			Kind: tournament.Meet, Time: time.Now().Unix(), Round: m.Round, Table: m.Table,
			Players: []string{m.Players[0].Key, m.Players[1].Key}, Pairing: m.Pairing, Match: m.Match,
		}
		if t := c.hall.Find(m.Tournament); t != nil && !m.OneSided {
			if _, err := t.Check(e); err == nil {
				reports = append(reports, store.Report{Tournament: t.ID, Event: e})
			}
		}
	}
	err := c.db.Report(ctx, reports...)
	if reports != nil {
		c.catchUp(ctx, answerTime)
	}
	return err
}

// reviewTables sends away those who wait at a table that no longer waits for them, and
// returns those who have waited long enough to win if their opponent never comes.
func (c *Club) reviewTables() map[ruling.Table]string {
	type sitter struct {
		at  ruling.Table
		key string
	}
	server, sitters := c.server.Load(), map[sitter]time.Time{}
	if server == nil {
		return nil
	}
	sitterOf := func(p signaling.Player) (sitter, bool) {
		at, is := hall.TableIn(p.Room)
		return sitter{at, identity.Show(p.Key)}, is
	}
	// A tournament may be busy pairing, for which the server must not wait.
	server.ReviewRooms(func(p signaling.Player, since time.Time) error {
		if s, is := sitterOf(p); is {
			sitters[s] = since
		}
		return nil
	})
	waiting, astray := map[ruling.Table]string{}, map[sitter]time.Time{}
	for s, since := range sitters {
		if t := c.hall.Find(s.at.Tournament); t == nil || !t.Now().Awaits(s.at, s.key) {
			astray[s] = since
		} else if time.Since(since) >= min(max(time.Duration(t.Plan.NoShow)*time.Second/2, leastClaim), mostClaim) {
			waiting[s.at] = s.key
		}
	}
	if len(astray) > 0 {
		server.ReviewRooms(func(p signaling.Player, since time.Time) error {
			if s, _ := sitterOf(p); astray[s].Equal(since) {
				return errNoTable
			}
			return nil
		})
	}
	return waiting
}
