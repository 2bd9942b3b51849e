package store

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/server/club/board"
)

// A Match is a result as it is listed.
type Match struct {
	Cursor
	Match  string
	Format game.Format
	Seats  [2]Seat
	Winner game.Seat
	Reason string
	Void   bool
}

// A Seat is one player's part of a [Match]. What is not known is nil.
type Seat struct {
	Player                   int32
	Accuracy, Rating, Change *int
}

// A Cursor is a match's place in a list.
type Cursor struct {
	Time board.Time
	ID   int32
}

// A Filter chooses matches. Its zero value chooses all that are not void.
type Filter struct {
	Player  int32
	Formats []game.Format
	Before  Cursor
	Limit   int
}

const matchColumns = `ruled, id, match_id, format, winner, reason, voided, player0, accuracy0, rating0, change0, player1, accuracy1, rating1, change1`

func (m *Match) fields() []any {
	fields := []any{&m.Time, &m.ID, &m.Match, &m.Format, &m.Winner, &m.Reason, &m.Void}
	for seat := range m.Seats {
		s := &m.Seats[seat]
		fields = append(fields, &s.Player, &s.Accuracy, &s.Rating, &s.Change)
	}
	return fields
}

// Match returns one by its id, even if it is void.
func (db *DB) Match(ctx context.Context, id string) (m Match, err error) {
	err = db.read(ctx, func(t *tx) {
		if !t.one(m.fields(), `SELECT `+matchColumns+` FROM results WHERE match_id = $1`, id) {
			t.fail(Refuse(CodeNotFound, "the club has no such match"))
		}
	})
	return m, err
}

// Matches returns the newest first. It asks once for each index and merges the answers,
// so the time does not depend on how many matches there are.
func (db *DB) Matches(ctx context.Context, f Filter) (list []Match, err error) {
	if f.Before == (Cursor{}) {
		f.Before.Time = math.MaxInt64
	}
	if f.Formats == nil {
		f.Formats = board.Formats[:]
	}
	conditions := []string{`0 = $5`}
	if f.Player != 0 {
		conditions = []string{`player0 = $5`, `player1 = $5`}
	}
	err = db.read(ctx, func(t *tx) {
		var m Match
		for _, format := range f.Formats {
			for _, condition := range conditions {
				t.each(m.fields(), func() { list = append(list, m) }, `SELECT `+matchColumns+` FROM results
					WHERE format = $1 AND (ruled, id) < ($2, $3) AND voided = 0 AND `+condition+` ORDER BY ruled DESC, id DESC LIMIT $4`,
					int(format), int64(f.Before.Time), f.Before.ID, f.Limit, f.Player)
			}
		}
	})
	slices.SortFunc(list, func(a, b Match) int { return cmp.Or(cmp.Compare(b.Time, a.Time), cmp.Compare(b.ID, a.ID)) })
	return list[:min(len(list), f.Limit)], err
}

// Wins returns how often each of two players has beaten the other.
func (db *DB) Wins(ctx context.Context, players [2]int32, format game.Format) (wins [2]int, err error) {
	err = db.read(ctx, func(t *tx) {
		var winner, count int
		for first := range players {
			t.each([]any{&winner, &count}, func() { wins[first^winner] += count },
				`SELECT winner, COUNT(*) FROM results WHERE player0 = $1 AND player1 = $2 AND format = $3 AND voided = 0 GROUP BY winner`,
				players[first], players[1-first], int(format))
		}
	})
	return wins, err
}

// Export calls begin with the whole club, and then each with every result that is not
// void, all as they were at one moment.
func (db *DB) Export(ctx context.Context, begin func(*Changes), each func(match string, k Kept) error) error {
	return db.read(ctx, func(t *tx) {
		begin(t.changes(0))
		var match string
		var k Kept
		t.each([]any{&match, &k.Ruling, &k.gzipped}, func() { t.fail(each(match, k)) },
			`SELECT match_id, ruling, record FROM results JOIN rulings USING (match_id) WHERE voided = 0 ORDER BY id`)
	})
}
