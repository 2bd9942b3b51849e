package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
)

// Check looks for damage, and tries a write.
func (db *DB) Check(ctx context.Context) error { return cmp.Or(db.checkSound(ctx), db.Probe(ctx)) }

func (db *DB) checkSound(ctx context.Context) error {
	return db.read(ctx, func(t *tx) {
		var finding string
		if !db.postgres && t.one([]any{&finding}, `PRAGMA quick_check(1)`) && finding != "ok" {
			t.fail(fmt.Errorf("it is damaged: %.200s", finding))
		}
		for fault, query := range map[string]string{
			"it has no club":              `SELECT 1 - COUNT(*) FROM club`,
			"players are missing":         `SELECT COALESCE(MAX(id) + MIN(id) - 1, 0) - COUNT(*) FROM players`,
			"results are missing":         `SELECT COALESCE(MAX(id) + MIN(id) - 1, 0) - COUNT(*) FROM results`,
			"results lack their players":  `SELECT COUNT(*) FROM results WHERE player0 NOT IN (SELECT id FROM players) OR player1 NOT IN (SELECT id FROM players)`,
			"players are out of step":     `SELECT COUNT(*) FROM players WHERE revision NOT BETWEEN 1 AND (SELECT revision FROM club)`,
			"results are out of step":     `SELECT COUNT(*) FROM results WHERE revision NOT BETWEEN 1 AND (SELECT revision FROM club)`,
			"tournaments are out of step": `SELECT COUNT(*) FROM tournaments t WHERE revision NOT BETWEEN 1 AND (SELECT revision FROM club) OR events <> (SELECT COUNT(*) FROM tournament_events WHERE tournament = t.id AND revision > 0)`,
			"results are out of time":     `SELECT COUNT(*) FROM results WHERE ruled NOT BETWEEN 0 AND 253402214400`, // JSON has no year of five digits
			"records would expire":        `SELECT COUNT(*) FROM rulings WHERE expires IS NOT NULL AND why = '' AND match_id IN (SELECT match_id FROM results)`,
			"results lack their record":   `SELECT COUNT(*) FROM results r WHERE NOT EXISTS (SELECT 1 FROM rulings WHERE match_id = r.match_id)`,
		} {
			var wrong int64
			if t.one([]any{&wrong}, query); wrong != 0 {
				t.fail(errors.New("it is damaged: " + fault))
			}
		}
	})
}

// checkTypes is for SQLite, which stores any value in any column.
func (db *DB) checkTypes(ctx context.Context) error {
	stored := map[string]string{"INTEGER": "integer", "BIGINT": "integer", "TEXT": "text", "BYTEA": "blob"}
	return db.read(ctx, func(t *tx) {
		for _, table := range lasting {
			var column, declared string
			wrong := "0"
			t.each([]any{&column, &declared}, func() {
				wrong += fmt.Sprintf(` OR typeof("%s") NOT IN ('null', '%s')`, strings.ReplaceAll(column, `"`, `""`), stored[declared])
			}, `SELECT name, type FROM pragma_table_info($1)`, table)
			if t.one([]any{new(int)}, `SELECT 1 FROM `+table+` WHERE `+wrong+` LIMIT 1`) {
				t.fail(fmt.Errorf("it is damaged: a value in its %s is of the wrong kind", table))
			}
		}
	})
}

// checkReadable finds what would otherwise be taken for a fault of the club's own database.
func (db *DB) checkReadable(ctx context.Context) error {
	return db.read(ctx, func(t *tx) {
		if t.one([]any{new(int)}, `SELECT 1 FROM pragma_foreign_key_check LIMIT 1`) {
			t.fail(errors.New("it is damaged: a row refers to one that is missing"))
		}
		t.changes(0)
		for _, row := range t.tournaments(`archived <> 0`) {
			t.addEvents(&row, 0)
		}
	})
}

func (db *DB) checkRecords(ctx context.Context) error {
	return db.read(ctx, func(t *tx) {
		var k Kept
		t.each([]any{&k.gzipped}, func() {
			_, err := k.Record()
			t.fail(err)
		}, `SELECT record FROM rulings`)
	})
}
