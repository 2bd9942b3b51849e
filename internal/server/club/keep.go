package club

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"encoding/json"
	"slices"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/record"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/server/club/board"
	"github.com/logic-highlow/highlow/internal/server/club/judged"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/internal/server/referee"
	"github.com/logic-highlow/highlow/peer"
)

// ratingTime is how long a result's players wait for their new ratings.
const ratingTime = 3 * time.Second

// Look implements [referee.Club].
func (c *Club) Look(ctx context.Context, of referee.Case) (referee.Entry, error) {
	var kept store.Kept
	var err error = errDown
	if !c.down.Load() {
		kept, err = c.db.Kept(ctx, of.Match)
	}
	if kept.Ruling != nil {
		c.catchUp(ctx, admitTime)
	}
	return c.entry(ctx, of, kept, c.board()), err
}

// Keep implements [referee.Club]. It verifies a rated record afresh, as anybody else will.
func (c *Club) Keep(ctx context.Context, of referee.Case) (referee.Entry, error) {
	var m *judged.Match
	if of.Pairing.Rated {
		release, err := take(ctx, c.limits.cores)
		if err != nil {
			return referee.Entry{}, err
		}
		m, err = judged.Read(of.Record, of.Ruling.File())
		if release(); err != nil {
			c.log.Error("the club cannot verify a match that the referee has ruled on", "match", of.Match, "error", err)
			return c.uncounted(ctx, of, judged.WhyUnfinished)
		}
	}
	return c.keep(ctx, of, m)
}

func (c *Club) keep(ctx context.Context, of referee.Case, m *judged.Match) (referee.Entry, error) {
	players, kib := c.playersOf(of.Hellos), 1+len(of.Record)>>10
	var over time.Duration
	if m != nil && m.Why == "" {
		if why := c.whyLeftOut(of, m, players); why != "" {
			return c.uncounted(ctx, of, why)
		}
		over = overdraft
		for _, p := range players {
			if p.ID == 0 {
				kib += keyKiB
			}
		}
	}
	if !c.limits.hasRoom(over, of.Callers) {
		return c.uncounted(ctx, of, whyLimit)
	}
	before := c.board()
	kept, err := c.db.Keep(ctx, of.Ruling, of.Record, m, reportsOf(of)...)
	if err == nil && kept.Revision != 0 {
		c.limits.charge(kib, of.Callers)
	}
	if err != nil || m == nil {
		return c.entry(ctx, of, kept, before), err
	}
	ctx, cancel := context.WithTimeout(ctx, ratingTime)
	defer cancel()
	c.catchUp(ctx, ratingTime)
	after, isRated := c.rater.await(ctx, cmp.Or(kept.Revision, c.roster.seen()))
	switch {
	case kept.Revision == 0:
	case kept.Why != "":
		c.countRefusal(kept.Why)
	default:
		c.count(func(s *Stats) { s.Stored++ })
		if isRated {
			c.noteRatings(ctx, m, &kept, before, after)
		}
	}
	return c.entry(ctx, of, kept, after), nil
}

// whyLeftOut finds a reason that the record cannot show.
func (c *Club) whyLeftOut(of referee.Case, m *judged.Match, players [2]*board.Player) string {
	isOut := func(p *board.Player) bool { return p.Banned || c.lacksInvitation(p) }
	switch {
	case players[m.Winner].Banned, of.Ruling.Rematch > 0 && slices.ContainsFunc(players[:], isOut): // nobody is admitted to a rematch
		return whyBarred
	case players[m.Winner.Other()].IsHouse() && m.Reason != ledger.Played: // it only gives up when its server tells it to
		return whyHouse
	}
	return ""
}

func (c *Club) noteRatings(ctx context.Context, m *judged.Match, kept *store.Kept, before, after *board.Board) {
	var ratings, changes [2]int
	for seat, who := range m.Players {
		p := c.roster.Player(identity.Show(who.Key))
		ratings[seat] = int(after.Of(p, m.Format).Rating)
		changes[seat] = ratings[seat] - int(before.Of(p, m.Format).Rating)
		kept.Change[seat] += changes[seat]
	}
	_ = c.db.NoteRatings(ctx, m.ID, ratings, changes) // a chart does without the point
}

// uncounted is for a match that is not stored. Its tournament must learn of it all the same.
func (c *Club) uncounted(ctx context.Context, of referee.Case, why string) (referee.Entry, error) {
	c.countRefusal(why)
	return c.entry(ctx, of, store.Kept{Why: why}, c.board()), c.db.Report(ctx, reportsOf(of)...)
}

func (c *Club) playersOf(hellos [2]*ledger.Hello) [2]*board.Player {
	return [2]*board.Player{c.roster.Player(keyOf(hellos[0])), c.roster.Player(keyOf(hellos[1]))}
}

// entry says what is kept of a match, and in a rated one, who its players are.
func (c *Club) entry(ctx context.Context, of referee.Case, kept store.Kept, rated *board.Board) (e referee.Entry) {
	if e.Ruling = ruling.LineIn(kept.Ruling); e.Ruling != "" && (of.Ruling == nil || e.Ruling != of.Ruling.Line) {
		e.Record, _ = kept.Record() // the seats have their own
	}
	if !of.Pairing.Rated {
		return e
	}
	said := peer.Club{Rated: true, Counted: kept.Ruling != nil && kept.Why == "", Why: kept.Why}
	players, format := c.playersOf(of.Hellos), of.Hellos[0].Settings.Format
	var wins [2]int
	if players[0].ID != 0 && players[1].ID != 0 && !c.down.Load() {
		wins, _ = c.db.Wins(ctx, [2]int32{players[0].ID, players[1].ID}, format) // a card does without
	}
	for seat, p := range players {
		named, s := *p, rated.Of(p, format)
		if !said.Counted {
			named.Claim(of.Hellos[seat].ShownName(), c.roster.ownedByOthers(p))
		}
		said.Cards[seat] = peer.Card{
			Name: cmp.Or(named.Name, link.Anonymous), Rating: int(s.Rating), Error: int(s.Error), Provisional: s.Provisional,
			Matches: int(s.Matches), Wins: wins[seat], Change: kept.Change[seat],
		}
	}
	e.Names = [2]string{said.Cards[0].Name, said.Cards[1].Name}
	e.Club, _ = json.Marshal(said) // it has nothing that JSON lacks
	return e
}

// Blame implements [referee.Club].
func (c *Club) Blame(ctx context.Context, of referee.Case, key ed25519.PublicKey) error {
	c.count(func(s *Stats) { s.Aborts++ })
	shown := identity.Show(key)
	if c.roster.Player(shown).ID == 0 {
		if !c.limits.hasRoom(0, of.Callers) {
			return nil
		}
		c.limits.charge(keyKiB, of.Callers)
	}
	defer c.catchUp(ctx, admitTime)
	return c.db.NoteAbort(ctx, shown)
}

// Recall implements [referee.Club].
func (c *Club) Recall(ctx context.Context, match string) (s referee.Show, _ error) {
	m, err := c.db.Match(ctx, match)
	if err != nil {
		return s, err
	}
	kept, err := c.db.Kept(ctx, match)
	file, damaged := kept.Record()
	s = referee.Show{Match: match, Ruling: ruling.LineIn(kept.Ruling), Names: new([2]string)}
	for seat, of := range m.Seats {
		s.Names[seat] = cmp.Or(c.roster.WithID(of.Player).Name, link.Anonymous)
	}
	var unsplit, unread error
	s.Frames, unsplit = record.Split(file)
	s.Pairing, unread = ruling.PairingIn(kept.Ruling)
	return s, cmp.Or(err, damaged, unsplit, unread)
}
