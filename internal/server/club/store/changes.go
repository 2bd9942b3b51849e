package store

import (
	"context"

	"github.com/logic-highlow/highlow/internal/server/club/board"
)

// Settings are a club's own.
type Settings struct {
	Name        string
	MembersOnly bool
}

// Changes are the rows that have changed since some revision.
type Changes struct {
	Revision int64
	Whole    bool // these are all rows, so forget any from before
	Settings

	Players     []*board.Player
	Results     []board.Result
	Challenges  []Challenge
	Tournaments []Tournament // each with its new events
}

// Revision returns the latest.
func (db *DB) Revision(ctx context.Context) (revision int64, err error) {
	err = db.sql.QueryRowContext(ctx, `SELECT revision FROM club`).Scan(&revision)
	return revision, err
}

// Settings returns the club's own.
func (db *DB) Settings(ctx context.Context) (s Settings, err error) {
	err = db.sql.QueryRowContext(ctx, `SELECT name, members_only FROM club`).Scan(&s.Name, &s.MembersOnly)
	return s, err
}

// Changes returns those since a revision, or all since 0.
func (db *DB) Changes(ctx context.Context, since int64) (c *Changes, err error) {
	err = db.read(ctx, func(t *tx) { c = t.changes(since) })
	return c, err
}

func (t *tx) changes(since int64) *Changes {
	c := new(Changes)
	var restored int64
	t.one([]any{&c.Revision, &restored, &c.Name, &c.MembersOnly}, `SELECT revision, restored, name, members_only FROM club`)
	// A revision also goes back if the host puts back a copy by the database's own means.
	if c.Whole = since == 0 || restored > since || c.Revision < since; c.Whole {
		since = 0
	}
	var p board.Player
	t.each(fieldsOf(&p), func() { c.Players = append(c.Players, new(p)) }, `SELECT `+playerColumns+` FROM players WHERE revision > $1`, since)

	var r board.Result
	var players [2]int32
	var winner int
	t.each([]any{&r.ID, &r.Format, &r.Void, &players[0], &players[1], &winner, &r.Edge, &r.Time}, func() {
		r.Winner, r.Loser = players[winner], players[1-winner]
		c.Results = append(c.Results, r)
	}, `SELECT id, format, voided, player0, player1, winner, edge, ruled FROM results WHERE revision > $1`, since)

	c.Challenges, c.Tournaments = t.challenges(since), t.changedTournaments(since)
	return c
}

// Apply brings a tally up to date.
func (c *Changes) Apply(t *board.Tally) {
	if c.Whole {
		*t = board.Tally{}
	}
	for _, p := range c.Players {
		t.SetPlayer(p)
	}
	for _, r := range c.Results {
		t.SetResult(r)
	}
}
