// Package store keeps a club in SQLite or PostgreSQL, with the same SQL for both.
//
// Every change is one transaction that begins by raising the club's revision. That row
// is a lock, so changes happen one at a time, whichever node or command makes them, and
// what a change has checked stays true until it commits. It also numbers them, so a
// node keeps up by asking for [DB.Changes] since the last that it saw.
package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
)

// CodeNotFound and CodeBadRequest join the codes of package link. A method that
// returns a [link.Refusal] has changed nothing, and any other error is the database's.
const (
	CodeNotFound   link.Code = "not_found"
	CodeBadRequest link.Code = "bad_request"
)

// Refuse returns a refusal.
func Refuse(code link.Code, format string, args ...any) error {
	return link.Refusal{Code: code, Text: fmt.Sprintf(format, args...)}
}

// probeBytes are more than most records take.
const probeBytes = 128 << 10

// A DB is safe for concurrent use, also by several processes.
type DB struct {
	sql      *sql.DB
	postgres bool
	writer   chan struct{} // taken for a change, since SQLite would only poll for its lock
	failed   atomic.Bool   // the last change
}

// Close ends the connections.
func (db *DB) Close() { _ = db.sql.Close() } // all that was committed is durable

// Writable reports whether the last change could be made.
func (db *DB) Writable() bool { return !db.failed.Load() }

// Probe tries whether a result would fit.
func (db *DB) Probe(ctx context.Context) error {
	filler := make([]byte, probeBytes)
	rand.Read(filler) // or PostgreSQL would compress it away
	return db.write(ctx, func(t *tx) {
		t.exec(`UPDATE club SET revision = revision`) // for the lock that a change needs
		t.exec(`INSERT INTO probes VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET filler = excluded.filler`, filler)
	})
}

// A tx keeps its first error, and does nothing after it.
type tx struct {
	ctx      context.Context
	sql      *sql.Tx
	now      time.Time
	revision int64 // of a change
	err      error
}

// errUnchanged ends a change that turns out to be none.
var errUnchanged = errors.New("nothing to change")

func (t *tx) fail(err error) {
	if t.err == nil {
		t.err = err
	}
}

// portable spells a truth as both databases store it.
func portable(args []any) []any {
	for i, arg := range args {
		if truth, ok := arg.(bool); ok && truth {
			args[i] = 1
		} else if ok {
			args[i] = 0
		}
	}
	return args
}

func (t *tx) exec(query string, args ...any) (changed bool) {
	if t.err != nil {
		return false
	}
	result, err := t.sql.ExecContext(t.ctx, query, portable(args)...)
	if t.err = err; err != nil {
		return false
	}
	rows, _ := result.RowsAffected() // both drivers know
	return rows > 0
}

// each scans every row into the same places, and then calls do.
func (t *tx) each(into []any, do func(), query string, args ...any) {
	if t.err != nil {
		return
	}
	rows, err := t.sql.QueryContext(t.ctx, query, portable(args)...)
	if t.err = err; err != nil {
		return
	}
	defer func() { _ = rows.Close() }()
	for t.err == nil && rows.Next() {
		if t.err = rows.Scan(into...); t.err == nil {
			do()
		}
	}
	t.fail(rows.Err())
}

func (t *tx) one(into []any, query string, args ...any) (found bool) {
	t.each(into, func() { found = true }, query, args...)
	return found
}

func (t *tx) nextID(table string) (id int32) {
	t.one([]any{&id}, `SELECT COALESCE(MAX(id), 0) + 1 FROM `+table)
	return id
}

func (db *DB) transact(ctx context.Context, options *sql.TxOptions, do func(*tx)) error {
	begun, err := db.sql.BeginTx(ctx, options)
	if err != nil {
		return err
	}
	defer func() { _ = begun.Rollback() }() // unless it has committed
	t := &tx{ctx: ctx, sql: begun, now: time.Now()}
	if do(t); t.err != nil {
		return t.err
	}
	return begun.Commit()
}

// read sees the database as it was at one moment.
func (db *DB) read(ctx context.Context, do func(*tx)) error {
	options := &sql.TxOptions{ReadOnly: true}
	if db.postgres {
		options.Isolation = sql.LevelRepeatableRead
	}
	return db.transact(ctx, options, do)
}

// write is for what no node follows.
func (db *DB) write(ctx context.Context, do func(*tx)) error {
	select {
	case db.writer <- struct{}{}:
		defer func() { <-db.writer }()
	case <-ctx.Done():
		return ctx.Err()
	}
	err := db.transact(ctx, nil, func(t *tx) {
		if db.postgres { // or a node that hangs would keep the lock from all others
			t.exec(`SELECT set_config('idle_in_transaction_session_timeout', '15s', true), set_config('lock_timeout', '15s', true)`)
		}
		do(t)
	})
	if errors.Is(err, errUnchanged) {
		return nil
	}
	if _, refused := errors.AsType[link.Refusal](err); !refused && !errors.Is(ctx.Err(), context.Canceled) {
		db.failed.Store(err != nil)
	}
	return err
}

func (db *DB) change(ctx context.Context, do func(*tx)) error {
	return db.write(ctx, func(t *tx) {
		t.one([]any{&t.revision}, `UPDATE club SET revision = revision + 1 RETURNING revision`)
		do(t)
	})
}

// Sweep forgets what has expired.
func (db *DB) Sweep(ctx context.Context) error {
	return db.write(ctx, func(t *tx) {
		for _, table := range []string{"rulings", "invitations", "challenges", "presence", "logins", "live"} {
			t.exec(`DELETE FROM `+table+` WHERE expires < $1`, t.now.Add(-time.Minute).Unix())
		}
	})
}
