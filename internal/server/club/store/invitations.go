package store

import (
	"context"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/server/club/board"
)

// The limits of an invitation.
const (
	MaxUses     = 1000
	MaxDays     = 365
	DefaultDays = 7
)

// An Invitation makes keys members. Only its hash is stored.
type Invitation struct {
	Code    string     `json:"invitation,omitzero"`
	Expires board.Time `json:"expires,omitzero"`
	Uses    int        `json:"uses,omitzero"`
}

func hashOf(code string) string {
	return digest.Sum("invitation", []byte(code)).String()
}

func (t *tx) invite(uses, days int) Invitation {
	if uses < 1 || uses > MaxUses || days < 1 || days > MaxDays {
		t.fail(Refuse(CodeBadRequest, "an invitation has 1 to %d uses, and lasts 1 to %d days", MaxUses, MaxDays))
	}
	i := Invitation{link.NewRoomCode() + link.NewRoomCode(), board.Time(t.now.Add(time.Duration(days) * 24 * time.Hour).Unix()), uses}
	t.exec(`INSERT INTO invitations VALUES ($1, $2, $3)`, hashOf(i.Code), uses, int64(i.Expires))
	return i
}

// Redeem makes a key a member. One that is already uses nothing up.
func (db *DB) Redeem(ctx context.Context, key, code string) error {
	hash := hashOf(link.ClubInvitation(code))
	needed := func(t *tx) bool {
		member := t.player(key).Member
		if !member && !t.one([]any{new(int)}, `SELECT 1 FROM invitations WHERE hash = $1 AND uses > 0 AND expires > $2`, hash, t.now.Unix()) {
			t.fail(Refuse(link.CodeBadInvitation, "the invitation is mistyped, used up or too old"))
		}
		return !member
	}
	var write bool
	if err := db.read(ctx, func(t *tx) { write = needed(t) }); err != nil || !write { // a guess takes no lock
		return err
	}
	return db.change(ctx, func(t *tx) {
		if needed(t) {
			t.exec(`UPDATE invitations SET uses = uses - 1 WHERE hash = $1`, hash)
			t.edit(t.player(key), func(p *board.Player) { p.Member = true })
		}
	})
}
