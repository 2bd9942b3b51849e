package store

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/server/club/board"
)

// A backup is a club in SQLite, whichever database it came from. So it can be restored
// to either, and an old one is brought up to date by the same migrations.

const sqliteMagic = "SQLite format 3\x00"

// lasting are the tables of a backup, each after those that it refers to.
var lasting = []string{"club", "players", "names", "rulings", "results", "invitations", "log", "tournaments", "tournament_events"}

// Backup writes the club as it is at one moment to a new file. The file appears whole or not at all.
func (db *DB) Backup(ctx context.Context, path string) error {
	dir, err := os.MkdirTemp(filepath.Dir(path), ".writing-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	draft, err := Open(ctx, FileIn(dir))
	if err != nil {
		return err
	}
	defer draft.Close()
	if _, err := draft.sql.ExecContext(ctx, `PRAGMA journal_mode = DELETE`); err != nil { // so that it is one file
		return err
	}
	if err := db.read(ctx, func(from *tx) { from.fail(draft.write(ctx, func(to *tx) { copyTables(from, to, lasting) })) }); err != nil {
		return err
	}
	draft.Close()
	return os.Rename(FileIn(dir), path)
}

// Restore replaces the whole club with a backup, or does nothing. Unless told to
// replace them, it refuses to lose results.
func (db *DB) Restore(ctx context.Context, admin string, backup io.Reader, replace bool) error {
	dir, err := os.MkdirTemp("", "highlow-restore-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	source, err := openBackup(ctx, backup, FileIn(dir))
	if err != nil {
		return err
	}
	defer source.Close()
	return source.read(ctx, func(from *tx) {
		from.fail(db.change(ctx, func(to *tx) {
			if results := to.nextID("results") - 1; results > 0 && !replace {
				to.fail(hint.With(Refuse(CodeBadRequest, "the club has %d results, which a restore would replace", results),
					`keep them with "highlow club backup", and then add --replace`))
			}
			to.exec(`DELETE FROM challenges`)
			to.exec(`DELETE FROM presence`)
			if admin == "" {
				copyTables(from, to, lasting)
			} else {
				copyForAdmin(from, to)
			}
			var theirs int64
			to.one([]any{&theirs}, `SELECT revision FROM club`)
			to.exec(`UPDATE club SET revision = $1, restored = $1`, max(theirs+1, to.revision))
			to.log(Entry{Admin: admin, Action: "restore"})
			to.changes(0) // as every node is about to
		}))
	})
}

// openBackup works on a copy, which migrations may change.
func openBackup(ctx context.Context, backup io.Reader, path string) (*DB, error) {
	head := make([]byte, len(sqliteMagic))
	if _, err := io.ReadFull(backup, head); err != nil || string(head) != sqliteMagic {
		return nil, Refuse(CodeBadRequest, "that is no backup of a club")
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	_, err = io.Copy(file, io.MultiReader(bytes.NewReader(head), backup))
	if err = cmp.Or(err, file.Close()); err != nil {
		return nil, err
	}
	if err := checkIsClub(ctx, path); err != nil {
		return nil, Refuse(CodeBadRequest, "that is no backup of a club, or is cut short: %v", err)
	}
	source, err := Open(ctx, path)
	if err == nil {
		if err = cmp.Or(source.checkSound(ctx), source.checkTypes(ctx), source.checkRecords(ctx), source.checkReadable(ctx)); err != nil {
			source.Close()
		}
	}
	if err != nil {
		return nil, Refuse(CodeBadRequest, "the backup cannot be used: %s", strings.TrimPrefix(err.Error(), path+": "))
	}
	return source, nil
}

// checkIsClub comes first, as Open would make an empty club in any database.
func checkIsClub(ctx context.Context, path string) error {
	plain, err := sql.Open("sqlite", fileAddress(path))
	if err != nil {
		return err
	}
	defer func() { _ = plain.Close() }()
	return plain.QueryRowContext(ctx, `SELECT version_id FROM `+versionTable+` WHERE version_id > 0`).Scan(new(int64))
}

// copyForAdmin keeps the log and the admins, which only the host may change.
func copyForAdmin(from, to *tx) {
	var admins []string
	var key string
	to.each([]any{&key}, func() { admins = append(admins, key) }, `SELECT public_key FROM players WHERE admin = 1`)
	copyTables(from, to, slices.DeleteFunc(slices.Clone(lasting), func(table string) bool { return table == "log" }))
	to.exec(`UPDATE players SET admin = 0`)
	for _, key := range admins {
		to.edit(to.player(key), func(p *board.Player) { p.Admin = true })
	}
}

func copyTables(from, to *tx, tables []string) {
	for _, table := range slices.Backward(tables) {
		to.exec(`DELETE FROM ` + table)
	}
	for _, table := range tables {
		columns := to.columns(table)
		if to.err != nil {
			return
		}
		values, into, marks := make([]any, len(columns)), make([]any, len(columns)), make([]string, len(columns))
		for i := range columns {
			into[i], marks[i] = &values[i], fmt.Sprint("$", i+1)
		}
		names := strings.Join(columns, ", ")
		insert := fmt.Sprintf(`INSERT INTO %s (%s) VALUES (%s)`, table, names, strings.Join(marks, ", "))
		from.each(into, func() {
			to.exec(insert, values...)
			from.fail(to.err)
		}, `SELECT `+names+` FROM `+table)
	}
	to.fail(from.err)
}

func (t *tx) columns(table string) (names []string) {
	if t.err != nil {
		return nil
	}
	rows, err := t.sql.QueryContext(t.ctx, `SELECT * FROM `+table+` LIMIT 0`)
	if err == nil {
		names, err = rows.Columns()
		_ = rows.Close()
	}
	t.fail(err)
	return names
}
