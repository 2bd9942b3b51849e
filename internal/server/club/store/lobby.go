package store

import (
	"context"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/server/club/board"
)

// CodeOffline refuses a challenge that nobody would see.
const CodeOffline link.Code = "offline"

const challengeLife = 2 * time.Minute

// A Challenge is one player's invitation to another. One that is withdrawn has expired.
type Challenge struct {
	Sender, Target int32
	Room           string
	Format         game.Format
	Declined       bool
	Expires        board.Time
	Revision       int64
}

func (t *tx) challenges(since int64) (list []Challenge) {
	var c Challenge
	t.each([]any{&c.Sender, &c.Target, &c.Room, &c.Format, &c.Declined, &c.Expires, &c.Revision}, func() { list = append(list, c) },
		`SELECT sender, target, room, format, declined, expires, revision FROM challenges WHERE revision > $1`, since)
	return list
}

// Challenge replaces the sender's last, and returns it as stored.
func (db *DB) Challenge(ctx context.Context, c Challenge) (Challenge, error) {
	err := db.change(ctx, func(t *tx) {
		now := t.now.Unix()
		if !t.one([]any{new(int)}, `SELECT 1 FROM presence WHERE player = $1 AND expires > $2`, c.Target, now) {
			t.fail(Refuse(CodeOffline, "that player is not online"))
		}
		if t.one([]any{new(int)}, `SELECT 1 FROM challenges WHERE sender = $1 AND target = $2 AND declined = 1 AND expires > $3`, c.Sender, c.Target, now) {
			t.fail(Refuse(link.CodeTooFast, "that player has just declined"))
		}
		c.Expires, c.Revision = board.Time(t.now.Add(challengeLife).Unix()), t.revision
		t.exec(`INSERT INTO challenges VALUES ($1, $2, $3, $4, 0, $5, $6)
			ON CONFLICT (sender) DO UPDATE SET target = $2, room = $3, format = $4, declined = 0, expires = $5, revision = $6`,
			c.Sender, c.Target, c.Room, int(c.Format), int64(c.Expires), t.revision)
	})
	return c, err
}

// EndChallenge withdraws or declines a sender's, as the player who ends it may.
func (db *DB) EndChallenge(ctx context.Context, sender, by int32) error {
	return db.change(ctx, func(t *tx) {
		update := `UPDATE challenges SET declined = 1, revision = $4 WHERE sender = $1 AND target = $2 AND expires > $3`
		if by == sender { // one that was declined stays, or it could be sent again at once
			update = `UPDATE challenges SET expires = CASE declined WHEN 1 THEN expires ELSE $3 END, revision = $4
				WHERE sender = $1 AND sender = $2 AND expires > $3`
		}
		if !t.exec(update, sender, by, t.now.Unix(), t.revision) {
			t.fail(Refuse(CodeNotFound, "there is no such challenge"))
		}
	})
}

// NotePresent shows players as online until a time.
func (db *DB) NotePresent(ctx context.Context, players []int32, until time.Time) error {
	return db.write(ctx, func(t *tx) {
		for _, player := range players {
			t.exec(`INSERT INTO presence VALUES ($1, $2) ON CONFLICT (player) DO UPDATE SET expires = $2`, player, until.Unix())
		}
	})
}

// Present returns who is online: of all, or with a player's id, of that one.
func (db *DB) Present(ctx context.Context, only int32) (players []int32, err error) {
	condition := `player = $2`
	if only == 0 {
		condition = `0 = $2`
	}
	err = db.read(ctx, func(t *tx) {
		var player int32
		t.each([]any{&player}, func() { players = append(players, player) },
			`SELECT player FROM presence WHERE expires > $1 AND `+condition, t.now.Unix(), only)
	})
	return players, err
}

// SpendChallenge refuses a login's challenge that has been answered before, at any node.
func (db *DB) SpendChallenge(ctx context.Context, challenge string, expires time.Time) error {
	return db.write(ctx, func(t *tx) {
		if !t.exec(`INSERT INTO logins VALUES ($1, $2) ON CONFLICT DO NOTHING`, challenge, expires.Unix()) {
			t.fail(Refuse(link.CodeBadProof, "that challenge has been answered before"))
		}
	})
}

// NoteLive says which matches a node's referee has, as JSON, until a time.
func (db *DB) NoteLive(ctx context.Context, node string, matches []byte, until time.Time) error {
	return db.write(ctx, func(t *tx) {
		t.exec(`INSERT INTO live VALUES ($1, $2, $3) ON CONFLICT (node) DO UPDATE SET matches = $2, expires = $3`, node, string(matches), until.Unix())
	})
}

// Live returns what the other nodes have noted.
func (db *DB) Live(ctx context.Context, node string) (lists [][]byte, err error) {
	err = db.read(ctx, func(t *tx) {
		var matches string
		t.each([]any{&matches}, func() { lists = append(lists, []byte(matches)) }, `SELECT matches FROM live WHERE node <> $1 AND expires > $2`, node, t.now.Unix())
	})
	return lists, err
}
