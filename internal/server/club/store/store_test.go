package store

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/play/rating"
	"github.com/logic-highlow/highlow/internal/play/tournament"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/server/club/board"
	"github.com/logic-highlow/highlow/internal/server/club/clubname"
	"github.com/logic-highlow/highlow/internal/server/club/judged"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
)

type club struct {
	*testing.T
	*DB
	address string
	fresh   func(testing.TB) string
}

func open(t *testing.T, address string) *club {
	t.Helper()
	db, err := Open(t.Context(), address)
	rig.Check(t, err)
	t.Cleanup(db.Close)
	return &club{T: t, DB: db, address: address}
}

func TestStore(t *testing.T) {
	rig.WithEitherDatabase(t, func(t *testing.T, fresh func(testing.TB) string) {
		for name, test := range map[string]func(*club){
			"proof outranks a forfeit":              proofOutranksAForfeit,
			"a pairing has one result":              aPairingHasOneResult,
			"unrated rulings expire":                unratedRulingsExpire,
			"nodes start and write together":        nodesWorkTogether,
			"a later release's is left untouched":   aLaterOneIsUntouched,
			"a backup moves between databases":      aBackupMoves,
			"a bad backup changes nothing":          aBadBackupChangesNothing,
			"a bad action changes nothing":          aBadActionChangesNothing,
			"only what was seen to end is put away": onlyWhatEndedIsPutAway,
			"a lock that stays is a fault":          aLockThatStaysIsAFault,
		} {
			t.Run(name, func(t *testing.T) {
				c := open(t, fresh(t))
				c.fresh = fresh
				test(c)
			})
		}
	})
}

func idOf(name string) string { return digest.Sum("a test's match", []byte(name)).String() }

// result makes up one that the store has no reason to doubt.
func result(pairing, match string, winner game.Seat, reason ledger.Reason, names ...string) *judged.Match {
	given := &ruling.Ruling{
		Match: idOf(match), Winner: winner, Reason: reason, Proven: reason != ruling.Forfeit, Time: time.Now(),
		Line: fmt.Sprint(winner, " ", reason), Under: &ruling.Pairing{ID: pairing, Line: pairing},
	}
	m := &judged.Match{ID: given.Match, Ruling: given, Winner: winner, Reason: reason, Edge: 100}
	for seat, name := range append(names, "Aoi", "Ren")[:2] {
		key := digest.Sum("a test's key", []byte(name))
		m.Players[seat] = peer.Identity{Name: name, Key: key[:]}
	}
	return m
}

func (c *club) keep(m *judged.Match) Kept {
	c.Helper()
	k, err := c.Keep(c.Context(), m.Ruling, []byte("record of "+m.Ruling.Line), m)
	rig.Check(c, err)
	return k
}

func (c *club) all() *Changes {
	c.Helper()
	all, err := c.Changes(c.Context(), 0)
	rig.Check(c, err)
	return all
}

// contents is all that a backup should bring back.
func (c *club) contents() string {
	all := c.all()
	var rows []string
	for _, p := range all.Players {
		rows = append(rows, fmt.Sprint(*p))
	}
	rig.Check(c, c.Export(c.Context(), func(*Changes) {}, func(match string, k Kept) error {
		record, err := k.Record()
		rows = append(rows, fmt.Sprintf("%s %s %s", match, k.Ruling, record))
		return err
	}))
	for _, r := range all.Results {
		rows = append(rows, fmt.Sprint(r))
	}
	slices.Sort(rows)
	return fmt.Sprint(all.Settings, rows)
}

func proofOutranksAForfeit(c *club) {
	for _, step := range []struct {
		winner game.Seat
		reason ledger.Reason
		stands string
	}{
		{0, ruling.Forfeit, "0 forfeit"}, {1, ruling.Forfeit, "0 forfeit"}, {1, ledger.Played, "1 played"},
		{0, ruling.Forfeit, "1 played"}, {0, ledger.Resigned, "1 played"}, {0, ledger.Cheat, "0 cheat"},
	} {
		k := c.keep(result("P", "m", step.winner, step.reason))
		m, err := c.Match(c.Context(), idOf("m"))
		record, unread := k.Record()
		if rig.Check(c, cmp.Or(err, unread)); ruling.LineIn(k.Ruling) != step.stands || fmt.Sprint(m.Winner, " ", m.Reason) != step.stands || string(record) != "record of "+step.stands {
			c.Fatalf("after %+v: %s, and %+v", step, k.Ruling, m)
		}
	}
	if all := c.all().Results; len(all) != 1 || all[0].Result != (rating.Result{Winner: 1, Loser: 2, Edge: 100, Time: all[0].Time}) {
		c.Errorf("%+v", all)
	}
}

func aPairingHasOneResult(c *club) {
	aborted, rematch := result("P", "made up", 0, ledger.Resigned), result("P", "again", 0, ruling.Forfeit)
	aborted.Why, rematch.Ruling.Rematch = judged.WhyAborted, 1
	var whys []string
	for _, m := range []*judged.Match{aborted, result("P", "m", 0, ledger.Played), result("P", "other", 1, ledger.Played), rematch} {
		whys = append(whys, c.keep(m).Why)
	}
	_, _, err := c.Do(c.Context(), "", Action{Action: "void", Match: "https://example.org/#/club/match/" + idOf("again")[:10]})
	rig.Check(c, err)
	rematch.Ruling.Proven = true // a proof does not undo what the host has done
	if whys = append(whys, c.keep(rematch).Why); !slices.Equal(whys, []string{"aborted", "", "duplicate", "", "void"}) || len(c.all().Results) != 2 {
		c.Errorf("%q", whys)
	}
}

func unratedRulingsExpire(c *club) {
	c.keep(result("P", "rated", 0, ledger.Played))
	_, err := c.Keep(c.Context(), result("Q", "unrated", 0, ledger.Played).Ruling, nil, nil)
	rig.Check(c, err)
	for _, want := range []int{2, 1} {
		rig.Check(c, c.Sweep(c.Context()))
		var got int
		rig.Check(c, c.write(c.Context(), func(t *tx) {
			t.one([]any{&got}, `SELECT COUNT(*) FROM rulings`)
			t.exec(`UPDATE rulings SET expires = expires - $1`, int64((unratedLife + time.Hour).Seconds()))
		}))
		if got != want || len(c.all().Players) != 2 {
			c.Errorf("%d rulings are left, want %d", got, want)
		}
	}
}

func nodesWorkTogether(c *club) {
	const nodes, matches = 4, 10
	address := c.fresh(c)
	var working sync.WaitGroup
	for range nodes {
		working.Go(func() {
			db, err := Open(c.Context(), address)
			for i := 0; i < matches && err == nil; i++ {
				m := result(fmt.Sprint(i), fmt.Sprint(i), 0, ledger.Played, fmt.Sprint("ren", strings.Repeat(".", i)), "Aoi")
				_, err = db.Keep(c.Context(), m.Ruling, nil, m)
			}
			if err != nil {
				c.Error(err)
				return
			}
			db.Close()
		})
	}
	working.Wait()
	all, named := open(c.T, address).all(), 0
	for _, p := range all.Players {
		named += min(len(p.Name), 1)
	}
	if len(all.Results) != matches || len(all.Players) != matches+1 || named != 2 {
		c.Errorf("%d results of %d players, and %d have a name", len(all.Results), len(all.Players), named)
	}
}

func aLaterOneIsUntouched(c *club) {
	c.keep(result("P", "m", 0, ledger.Played))
	rig.Check(c, c.write(c.Context(), func(t *tx) { t.exec(`INSERT INTO ` + versionTable + ` (version_id, is_applied) VALUES (99, TRUE)`) }))
	state := c.contents
	if !c.postgres {
		c.Close()
		state = func() string { text, _ := os.ReadFile(c.address); return string(text) }
	}
	before := state()
	if _, err := Open(c.Context(), c.address); err == nil || !strings.Contains(err.Error(), "version 99, from a newer highlow") || state() != before {
		c.Errorf("got %v", err)
	}
}

func (c *club) backup() []byte {
	c.Helper()
	dir := c.TempDir()
	path := filepath.Join(dir, "a backup?#%20.db")
	rig.Check(c, c.Backup(c.Context(), path))
	file, err := os.ReadFile(path)
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		c.Errorf("it leaves %v", entries)
	}
	rig.Check(c, err)
	return file
}

func aBackupMoves(c *club) {
	c.keep(result("P", "m", 0, ledger.Played))
	c.keep(result("Q", "n", 1, ruling.Forfeit, "蓮", "O'Brien"))
	var invitation Invitation
	for _, a := range []Action{{Action: "ban", Key: "蓮"}, {Action: "name", Name: `<Tuesday's> "Club"`}, {Action: "members", On: true}, {Action: "invite"}} {
		var err error
		_, invitation, err = c.Do(c.Context(), "", a)
		rig.Check(c, err)
	}
	for _, address := range []string{c.fresh(c), filepath.Join(c.TempDir(), "odd ?#% name.db")} {
		other := open(c.T, address)
		seen := other.all().Revision
		rig.Check(c, other.Restore(c.Context(), "", bytes.NewReader(c.backup()), false))
		if changes, _ := other.Changes(c.Context(), seen); other.contents() != c.contents() || !changes.Whole {
			c.Errorf("%s\nis not\n%s", other.contents(), c.contents())
		}
		rig.Check(c, cmp.Or(other.Redeem(c.Context(), "a key", invitation.Code), other.Check(c.Context())))
		if other.keep(result("R", "o", 0, ledger.Played, "REN", "Aoi")); slices.ContainsFunc(other.all().Players, func(p *board.Player) bool { return p.Name == "REN" }) {
			c.Error("names are not owned any more")
		}
	}
}

func aBadBackupChangesNothing(c *club) {
	c.keep(result("P", "m", 0, ledger.Played))
	good, before := c.backup(), c.contents()
	edited := func(query string) []byte {
		path := filepath.Join(c.TempDir(), "edited.db")
		rig.Check(c, os.WriteFile(path, good, 0o600))
		db := open(c.T, path)
		_, err := db.sql.ExecContext(c.Context(), query)
		rig.Check(c, err)
		db.Close()
		file, _ := os.ReadFile(path)
		return file
	}
	for name, bad := range map[string][]byte{
		"empty": nil, "text": []byte("highlow record 1\n"), "cut": good[:len(good)/2],
		"of a later release":       edited(`UPDATE ` + versionTable + ` SET version_id = 99 WHERE version_id = 1`),
		"of another program":       edited(`DROP TABLE ` + versionTable),
		"without a record":         edited(`DELETE FROM rulings`),
		"with a bad record":        edited(`UPDATE rulings SET record = substr(record, 1, 20)`),
		"with an unseen player":    edited(`UPDATE players SET revision = 0 WHERE id = 2`),
		"without a player":         edited(`PRAGMA foreign_keys = 0; DELETE FROM players WHERE id = 2`),
		"with a word for a time":   edited(`UPDATE players SET joined = 'x'`),
		"with a word for a rating": edited(`UPDATE results SET rating0 = 'x'`),
		"with a truth of 2":        edited(`UPDATE players SET banned = 2`),
		"with a stray name":        edited(`PRAGMA foreign_keys = 0; UPDATE names SET player = 9`),
		"with a far time":          edited(`UPDATE results SET ruled = 1099511627776`),
		"with a fleeting record":   edited(`UPDATE rulings SET expires = 1`),
		"with a huge id":           edited(`UPDATE results SET id = 2000000000`),
	} {
		if _, refused := errors.AsType[link.Refusal](c.Restore(c.Context(), "", bytes.NewReader(bad), true)); !refused {
			c.Errorf("one that is %s is not refused", name)
		}
	}
	if err := c.Restore(c.Context(), "", bytes.NewReader(good), false); !strings.Contains(fmt.Sprint(err), "would replace") || c.contents() != before || !c.Writable() {
		c.Errorf("over results: %v", err)
	}
}

func aBadActionChangesNothing(c *club) {
	c.keep(result("P", "m", 0, ledger.Played, "Player", "Ren"))
	c.keep(result("Q", "n", 0, ledger.Played, "player", "Ren"))
	before := c.all().Revision
	for _, a := range []Action{
		{Action: "drop"}, {Action: "ban"}, {Action: "ban", Key: "nobody"}, {Action: "ban", Key: "\x00\xff' OR 1=1"}, {Action: "unban", Key: strings.Repeat("A", 43) + "="},
		{Action: "rename", Key: "Player", Name: "ｒｅｎ"}, {Action: "rename", Key: "Ren", Name: "=cmd|x"}, {Action: "rename", Key: "Ren", Name: "a\x00"},
		{Action: "void", Match: "%"}, {Action: "void", Match: "00000000"}, {Action: "invite", Uses: MaxUses + 1}, {Action: "invite", Days: -1},
		{Action: "name", Name: strings.Repeat("x", clubname.MaxTitle+1)}, {Action: "name", Name: "\x1b[2J"}, {Action: "name", Name: "\xff"},
	} {
		_, _, err := c.Do(c.Context(), "", a)
		if _, refused := errors.AsType[link.Refusal](err); !refused {
			c.Errorf("%+v: %v", a, err)
		}
	}
	if log, _ := c.Entries(c.Context(), 0, 10); c.all().Revision != before || len(log) != 0 {
		c.Errorf("the log has %+v", log)
	}
}

func aLockThatStaysIsAFault(c *club) {
	if !c.postgres {
		c.Skip("SQLite gives up on a lock by itself, after 15 seconds")
	}
	other := open(c.T, c.address)
	rig.Check(c, other.change(c.Context(), func(*tx) {
		ctx, cancel := context.WithTimeout(c.Context(), 100*time.Millisecond)
		defer cancel()
		if c.Probe(ctx) == nil || c.Writable() {
			c.Error("it seems to take writes")
		}
	}))
	if rig.Check(c, c.Probe(c.Context())); !c.Writable() {
		c.Error("it has not recovered")
	}
}

func TestNoErrorShowsAPassword(t *testing.T) {
	for _, address := range []string{"mysql://u:hunter2@h/d", "u:hunter2@h/d", "host=h password=hunter2", "postgres://u:hunter2@[/d", "postgres://u:hunter2@127.0.0.1:1/d?sslmode=x"} {
		if _, err := Open(t.Context(), address); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func onlyWhatEndedIsPutAway(c *club) {
	plan, err := tournament.Plan{Created: 1_800_000_000}.Checked()
	rig.Check(c, cmp.Or(err, c.Enrol(c.Context(), "key of Aoi"), c.AddTournament(c.Context(), Tournament{ID: "T", Organiser: 1, Name: "Friday", Plan: plan})))
	for want, events := range []int{3, 0} { // first as a steward saw it before a restore
		var archived int
		rig.Check(c, cmp.Or(c.PutAway(c.Context(), "T", events, 2), c.read(c.Context(), func(t *tx) { t.one([]any{&archived}, `SELECT archived FROM tournaments`) })))
		if archived != want {
			c.Errorf("after %d events, archived is %d", events, archived)
		}
	}
}
