package store

import (
	"context"
	"slices"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/server/club/board"
	"github.com/logic-highlow/highlow/internal/server/club/clubname"
)

const playerColumns = `id, public_key, name, former, locked, bot, banned, member, admin, aborts, aborted, joined`

// minKeyStart is how much of a key must be typed, for a player whom the club knows.
const minKeyStart = 8

func fieldsOf(p *board.Player) []any {
	return []any{&p.ID, &p.Key, &p.Name, &p.Former, &p.Locked, &p.Bot, &p.Banned, &p.Member, &p.Admin, &p.Aborts, &p.Aborted, &p.Joined}
}

// player returns one with the id 0 for a key that the club does not know.
func (t *tx) player(key string) board.Player {
	p := board.Player{Key: key, Joined: t.now.Unix()}
	t.one(fieldsOf(&p), `SELECT `+playerColumns+` FROM players WHERE public_key = $1`, key)
	return p
}

// find takes a whole key, or the start or the name of one that the club knows.
func (t *tx) find(text string) board.Player {
	key, notKey := identity.Parse(text)
	if notKey == nil {
		return t.player(identity.Show(key))
	}
	var found []board.Player
	var p board.Player
	note := func() { found = append(found, p) }
	if clubname.Check(text) == nil {
		t.each(fieldsOf(&p), note, `SELECT `+playerColumns+` FROM players WHERE name = $1 LIMIT 2`, text)
	}
	if len(text) >= minKeyStart && !slices.ContainsFunc([]byte(text), func(b byte) bool { return b <= ' ' || b > '~' }) {
		t.each(fieldsOf(&p), note, `SELECT `+playerColumns+` FROM players WHERE substr(public_key, 1, $1) = $2 LIMIT 2`, len(text), text)
	}
	switch len(found) {
	case 0:
		t.fail(hint.With(Refuse(CodeNotFound, "%v, nor the name or the start of one that the club knows", notKey),
			`"highlow club players" lists those; anybody sees their own key by adding #/club/admin to the page's address`))
	case 1:
	default:
		t.fail(Refuse(CodeBadRequest, "%q could be more than one player; give the whole key", text))
	}
	return p
}

// edit saves a player if do changes it, or it is new.
func (t *tx) edit(p board.Player, do func(*board.Player)) board.Player {
	before := p
	if do(&p); p == before && p.ID != 0 {
		return p
	}
	if p.ID == 0 {
		p.ID = t.nextID("players")
	}
	t.exec(`INSERT INTO players (`+playerColumns+`, revision) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)
		ON CONFLICT (id) DO UPDATE SET name = $3, former = $4, locked = $5, bot = $6, banned = $7, member = $8, admin = $9,
			aborts = $10, aborted = $11, revision = $13`,
		p.ID, p.Key, p.Name, p.Former, p.Locked, p.Bot, p.Banned, p.Member, p.Admin, p.Aborts, p.Aborted, p.Joined, t.revision)
	if p.Name != before.Name || p.Former != before.Former {
		t.exec(`DELETE FROM names WHERE player = $1`, p.ID)
		for _, form := range p.Forms() {
			t.exec(`INSERT INTO names VALUES ($1, $2) ON CONFLICT DO NOTHING`, form, p.ID)
		}
	}
	return p
}

// ownedByOthers returns the test that [board.Player.Claim] needs.
func (t *tx) ownedByOthers(p *board.Player) func(form string) bool {
	return func(form string) bool {
		return t.one([]any{new(int32)}, `SELECT player FROM names WHERE form = $1 AND player <> $2`, form, p.ID)
	}
}

// introduce takes what a player says of itself where that counts.
func (t *tx) introduce(key, name string, bot bool) board.Player {
	return t.edit(t.player(key), func(p *board.Player) {
		p.Bot = p.Bot || bot
		p.Claim(name, t.ownedByOthers(p))
	})
}

// Introduce gives a key its name, as a rated match would.
func (db *DB) Introduce(ctx context.Context, key, name string, bot bool) error {
	return db.change(ctx, func(t *tx) { t.introduce(key, name, bot) })
}

// NoteAbort counts a rated match that a key has left before it began.
func (db *DB) NoteAbort(ctx context.Context, key string) error {
	return db.change(ctx, func(t *tx) { t.edit(t.player(key), func(p *board.Player) { p.NoteAbort(t.now) }) })
}

// Enrol makes a key known.
func (db *DB) Enrol(ctx context.Context, key string) error {
	return db.change(ctx, func(t *tx) { t.edit(t.player(key), func(*board.Player) {}) })
}

// EnrolHouseBot makes a key a member under a name that no match changes.
func (db *DB) EnrolHouseBot(ctx context.Context, key, name string) error {
	return db.change(ctx, func(t *tx) {
		if p := t.player(key); p.ID == 0 {
			t.edit(p, func(p *board.Player) { p.Name, p.Locked, p.Bot, p.Member = name, true, true, true })
		}
	})
}

// RemoveName frees a player's names. If the host chose one, the player still may not choose another.
func (db *DB) RemoveName(ctx context.Context, key string) error {
	return db.change(ctx, func(t *tx) { t.edit(t.player(key), func(p *board.Player) { p.Name, p.Former = "", "" }) })
}
