package hall

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/logic-highlow/highlow/internal/play/tournament"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
)

// Room returns the code of the room in which a table's players meet. It is no secret, since
// nobody else is admitted. It begins with a hash, which spreads the tables over the nodes.
// Its round begins with 0 or 1, which no code that is made up at random has.
func Room(t ruling.Table) string {
	place := fmt.Sprintf("%s%03d%03d", t.Tournament, t.Round, t.Number)
	return strings.ToUpper(digest.Sum("table", []byte(place)).String()[:2]) + place
}

// TableIn undoes [Room], and reports whether the code is a table's.
func TableIn(room string) (t ruling.Table, is bool) {
	if len(room) != 16 || room[10] != '0' && room[10] != '1' {
		return t, false
	}
	t.Tournament = room[2:10]
	t.Round, _ = strconv.Atoi(room[10:13]) // or the code is not the same again
	t.Number, _ = strconv.Atoi(room[13:])
	return t, Room(t) == room
}

// TableOf returns a player's in the latest round.
func (m *Moment) TableOf(player string) (tournament.Table, bool) {
	i, has := m.tables[player]
	if !has {
		return tournament.Table{}, false
	}
	return m.Rounds[len(m.Rounds)-1][i], true
}

// Awaits reports whether that table waits for the player.
func (m *Moment) Awaits(at ruling.Table, player string) bool {
	t, has := m.TableOf(player)
	return has && at.Round == len(m.Rounds) && at.Number == t.Number && t.State == tournament.Waiting
}

func timeOf(seconds int64) time.Time {
	if seconds == 0 {
		return time.Time{}
	}
	return time.Unix(seconds, 0).UTC()
}
