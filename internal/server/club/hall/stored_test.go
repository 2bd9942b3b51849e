package hall

import (
	"cmp"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/play/tournament"
	"github.com/logic-highlow/highlow/internal/server/club/board"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

const (
	storedClub = "testdata/club-v2.db"
	storedID   = "K7QD2MXP"
)

type roster []*board.Player

func (r roster) WithID(id int32) *board.Player { return r[id-1] }

func (r roster) Player(key string) *board.Player {
	return r[slices.IndexFunc(r, func(p *board.Player) bool { return p.Key == key })]
}

// storeAnEvening writes a Swiss in which the first player of each table wins.
func storeAnEvening(t *testing.T) {
	db, err := store.Open(t.Context(), store.FileIn(t.TempDir()))
	rig.Check(t, err)
	defer db.Close()
	const now = 1_800_000_000
	plan, err := tournament.Plan{Created: now, Rounds: 2}.Checked()
	rig.Check(t, cmp.Or(err, db.Enrol(t.Context(), "key of Aoi"), db.AddTournament(t.Context(), store.Tournament{ID: storedID, Organiser: 1, Name: "Friday", Plan: plan})))
	machine, count := tournament.New(plan), 0
	add := func(e tournament.Event, name string) {
		e.Time = now
		rig.Check(t, cmp.Or(machine.Apply(e), db.Append(t.Context(), storedID, count, e, name)))
		count++
	}
	for i, name := range []string{"Aoi", "Ren", "Sora"} {
		add(tournament.Event{Kind: tournament.Enter, Player: "key of " + name, Rating: 1500 - i}, name)
	}
	add(tournament.Event{Kind: tournament.Start}, "")
	for e, due := machine.Next(now, tournament.Sight{}); due; e, due = machine.Next(now, tournament.Sight{}) {
		if add(e, ""); e.Kind == tournament.Pair {
			add(tournament.Event{Kind: tournament.Result, Round: e.Round, Table: 1, Pairing: "P" + e.Tables[0][1], Winner: e.Tables[0][0], Reason: tournament.Played}, "")
		}
	}
	rig.Check(t, cmp.Or(db.PutAway(t.Context(), storedID, count, 3), db.Backup(t.Context(), storedClub)))
}

func TestAStoredTournamentStillGivesItsStandings(t *testing.T) {
	if golden.Writable(storedClub) {
		storeAnEvening(t)
	}
	address := store.FileIn(t.TempDir())
	rig.Check(t, os.WriteFile(address, []byte(golden.Read(t, storedClub)), 0o600))
	db, err := store.Open(t.Context(), address)
	rig.Check(t, err)
	defer db.Close()
	all, err := db.Changes(t.Context(), 0)
	row, unread := db.Tournament(t.Context(), storedID)
	rig.Check(t, cmp.Or(err, unread))
	slices.SortFunc(all.Players, func(a, b *board.Player) int { return int(a.ID - b.ID) })

	shown := new(Hall).Recall(row).Now().Show(roster(all.Players))
	text, err := json.MarshalIndent(shown, "", " ")
	rig.Check(t, err)
	golden.Check(t, "testdata/tournament-v1.json", string(text)+"\n")
	for name, sheet := range Sheets {
		golden.Check(t, "testdata/"+strings.Replace(name, ".", "-v1.", 1), sheet(&shown))
	}
}
