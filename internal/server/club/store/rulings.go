package store

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/protocol/record"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/server/club/judged"
)

// unratedLife is as long as anybody can win a match of that pairing by forfeit.
const unratedLife = link.TicketLife

// The reasons, beside those of package judged, that a kept ruling has no result that counts.
const (
	WhyVoid      = "void"
	WhyDuplicate = "duplicate" // its pairing has one already
	whyUnrated   = "unrated"
)

// A Kept is a stored ruling.
type Kept struct {
	Ruling []byte // its file; nil if there is none
	Why    string // "" if it has a result that counts
	Change [2]int // of each seat's rating, if that has been noted
	// Revision is the one that stored it, if that was just now.
	Revision int64

	proof   ruling.Proof
	gzipped []byte
}

// Record returns the one that the ruling rests on.
func (k Kept) Record() ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(k.gzipped))
	var plain []byte
	if err == nil {
		plain, err = io.ReadAll(io.LimitReader(r, record.MaxSize+1))
	}
	if err != nil {
		return nil, fmt.Errorf("a stored record is damaged: %w", err)
	}
	return plain, nil
}

func compress(plain []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(plain) // to memory
	_ = w.Close()
	return out.Bytes()
}

func (t *tx) kept(match string) (k Kept) {
	var void bool
	t.one([]any{&k.Ruling, &k.gzipped, &k.proof, &k.Why, &void, &k.Change[0], &k.Change[1]},
		`SELECT ruling, record, proof, why, COALESCE(voided, 0), COALESCE(change0, 0), COALESCE(change1, 0)
		FROM rulings LEFT JOIN results USING (match_id) WHERE match_id = $1 AND (expires IS NULL OR expires >= $2)`, match, t.now.Unix())
	if void {
		k.Why = WhyVoid
	}
	return k
}

// Kept returns what is stored of a match.
func (db *DB) Kept(ctx context.Context, match string) (k Kept, err error) {
	err = db.read(ctx, func(t *tx) { k = t.kept(match) })
	return k, err
}

// Keep stores a ruling with its record, and with its result if it is of a rated match m
// that counts. Once it returns, all that is durable. It returns the ruling that stands,
// which is an earlier one unless this one outranks it. M is nil for an unrated match.
// The reports are stored with the ruling, or not at all.
func (db *DB) Keep(ctx context.Context, given *ruling.Ruling, record []byte, m *judged.Match, reports ...Report) (k Kept, err error) {
	gzipped := compress(record)
	err = db.change(ctx, func(t *tx) {
		if k = t.kept(given.Match); k.Ruling != nil && k.proof >= given.Proof() {
			t.fail(errUnchanged)
			return
		}
		why, expires := whyUnrated, new(t.now.Add(unratedLife).Unix())
		if m != nil {
			var stays bool
			if why, stays = t.count(m); stays {
				expires = nil
			}
		}
		t.exec(`INSERT INTO rulings VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (match_id) DO UPDATE SET proof = $2, expires = $3, why = $4, ruling = $5, record = $6`,
			given.Match, int(given.Proof()), expires, why, given.File(), gzipped)
		for _, r := range reports {
			t.report(r)
		}
		k = t.kept(given.Match)
		k.Revision = t.revision
	})
	return k, err
}

// count gives a pairing, and each of its rematches, one result at most.
func (t *tx) count(m *judged.Match) (why string, hasResult bool) {
	pairing, rematch, ruled := m.Ruling.Under.ID, m.Ruling.Rematch, m.Ruling.Time.Unix()
	var match string
	switch known := t.one([]any{&match}, `SELECT match_id FROM results WHERE pairing = $1 AND rematch = $2`, pairing, rematch); {
	case m.Why != "" && match == m.ID: // both players have signed a second history, and it never began
		t.exec(`UPDATE results SET voided = 1, revision = $2 WHERE match_id = $1`, m.ID, t.revision)
		return m.Why, true
	case m.Why != "":
		return m.Why, false
	case known && match != m.ID:
		return WhyDuplicate, false
	case known:
		t.exec(`UPDATE results SET winner = $2, reason = $3, ruled = $4, edge = $5, accuracy0 = $6, accuracy1 = $7, revision = $8 WHERE match_id = $1`,
			m.ID, int(m.Winner), string(m.Reason), ruled, m.Edge, m.Accuracy[0], m.Accuracy[1], t.revision)
		return "", true
	}
	var ids [2]int32
	for seat, who := range m.Players {
		ids[seat] = t.introduce(identity.Show(who.Key), who.Name, who.Bot).ID
	}
	t.exec(`INSERT INTO results (id, match_id, pairing, rematch, format, player0, player1, winner, reason, ruled, edge, accuracy0, accuracy1, voided, revision)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, 0, $14)`,
		t.nextID("results"), m.ID, pairing, rematch, int(m.Format), ids[0], ids[1], int(m.Winner), string(m.Reason), ruled,
		m.Edge, m.Accuracy[0], m.Accuracy[1], t.revision)
	return "", true
}

// NoteRatings stores what the players were told after a match, for their charts. If its
// ruling has been replaced, the changes add up.
func (db *DB) NoteRatings(ctx context.Context, match string, ratings, changes [2]int) error {
	return db.write(ctx, func(t *tx) {
		t.exec(`UPDATE results SET rating0 = $2, rating1 = $3, change0 = COALESCE(change0, 0) + $4, change1 = COALESCE(change1, 0) + $5 WHERE match_id = $1`,
			match, ratings[0], ratings[1], changes[0], changes[1])
	})
}
