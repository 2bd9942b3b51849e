package club

import (
	"bufio"
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/play/tournament"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/signaling"
)

// A fixture is a club with a match, an admin and a tournament, in which nothing happens by
// itself. It is put back after each input that changes it, so a failure needs no earlier one.
type fixture struct {
	site
	callers [4]*player // a stranger, an entrant, the organiser and an admin
	file    []byte     // its backup
	words   *strings.Replacer
}

func newFixture(f *testing.F, database string) *fixture {
	s := startSite(f, Config{Database: database}, signaling.Config{NoRateLimit: true})
	aoi, ren, host := newPlayer("Aoi"), newPlayer("Ren"), newPlayer("Host")
	x := &fixture{site: *s, callers: [4]*player{{}, ren, aoi, host}}
	kept := s.play(aoi, ren)[0]
	s.join(host)
	s.do(store.Action{Action: "admin", Key: host.public()})
	invitation := s.do(store.Action{Action: "invite"})
	route := s.organise(clubapi.Order{Rounds: 3}, aoi, ren)
	id := strings.TrimPrefix(route, " /tournaments/")
	rig.Until(f, "the first round", func() bool { return len(s.hall.Find(id).Now().Rounds) > 0 })
	s.want(host, "GET /admin/backup", nil, &x.file)

	unsent := s.play(aoi, ren)[0]
	pairing, err := ruling.PairingIn(unsent.Ruling)
	rig.Check(f, err)
	quoted := func(v any) string { text, _ := json.Marshal(v); return string(text) }
	x.words = strings.NewReplacer("$ID", id, "$MATCH", kept.Match, "$KEY", quoted(ren.public()), "$WHO", inPath(ren),
		"$CODE", quoted(invitation.Code), "$PAIRING", quoted(pairing.Line), "$RECORD", quoted(unsent.Record))

	// Of its workers, only those that write nothing go on.
	s.close()
	s.working.Wait()
	s.closing, s.close = context.WithCancel(f.Context())
	s.working.Go(s.keepFollowing)
	s.working.Go(func() { s.rater.keepRating(s.closing) })
	x.putBack()
	return x
}

func (x *fixture) putBack() {
	rig.Check(x, x.db.Restore(x.Context(), "", bytes.NewReader(x.file), true))
	x.settle()
}

func (x *fixture) revision() int64 {
	revision, err := x.db.Revision(x.Context())
	rig.Check(x, err)
	return revision
}

// try calls the handler itself, so that a panic fails the test. It checks what holds for
// every answer, and returns the status, or 0 if there was none.
func (x *fixture) try(as *player, route string, body []byte) int {
	x.Helper()
	head := strings.Replace(x.words.Replace(route), " ", " "+Path, 1) + " HTTP/1.1\r\nHost: " + strings.TrimPrefix(x.url, "http://") + "\r\n\r\n"
	r, err := http.ReadRequest(bufio.NewReader(strings.NewReader(head)))
	if err != nil {
		return 0
	}
	r.Body, r.RemoteAddr = io.NopCloser(bytes.NewReader(body)), "127.0.0.1:1"
	r.Header.Set(clubapi.TokenHeader, as.token)
	if r.URL.Query().Has("seen") { // it may wait for news
		ctx, cancel := context.WithTimeout(x.Context(), 20*time.Millisecond)
		defer cancel()
		r = r.WithContext(ctx)
	}
	w := httptest.NewRecorder()
	if x.ServeHTTP(w, r); r.Context().Err() != nil {
		return 0
	}
	var refusal struct{ Code, Message string }
	isJSON := w.Header().Get("Content-Type") == "application/json"
	if w.Code >= 500 || isJSON && json.Unmarshal(w.Body.Bytes(), &refusal) != nil ||
		w.Code >= 400 && (w.Body.Len() > maxBody || isJSON && (refusal.Code == "" || refusal.Message == "")) {
		x.Errorf("%.80q: %d %.300s", route, w.Code, w.Body)
	}
	if w.Code == http.StatusOK && strings.HasPrefix(r.URL.Path, Path+"/admin/") && as != x.callers[3] {
		x.Errorf("%.80q is answered for %q", route, as.Name)
	}
	return w.Code
}

var readingRoutes = []string{
	"GET ", "GET /leaderboard?format=sets&bots=true&limit=1&next=0", "GET /players/$WHO?format=sets", "GET /online?limit=2", "GET /live",
	"GET /matches?player=$WHO&format=sets&limit=1&next=9000000000-7", "GET /matches/$MATCH", "GET /matches/$MATCH.hlr", "GET /matches/$MATCH.ruling",
	"GET /tournaments?limit=1", "GET /tournaments/$ID", "GET /tournaments/$ID/seat", "GET /tournaments/$ID/standings.csv",
	"GET /tournaments/$ID/matches.csv", "GET /tournaments/$ID/records.zip", "GET /login", "GET /me", "GET /inbox",
	"GET /admin/players?q=ao&limit=1&next=1", "GET /admin/log?limit=1&next=2",
}

func FuzzRoutes(f *testing.F) { fuzzRoutes(f, store.FileIn(f.TempDir())) }

// PostgreSQL refuses texts and numbers that SQLite takes.
func FuzzRoutesOnPostgres(f *testing.F) {
	fuzzRoutes(f, rig.StartPostgres(f, rig.SharedDir(f)).Database(f))
}

// No request is the server's fault, and none that is refused changes the club.
func fuzzRoutes(f *testing.F, database string) {
	const stranger, entrant, organiser, admin = uint8(0), uint8(1), uint8(2), uint8(3)
	for _, route := range append(readingRoutes, "GET /inbox?seen=1", "GET /admin/export", "DELETE /me/name", "DELETE /challenges/$WHO") {
		f.Add(admin, route, "")
	}
	f.Add(stranger, "POST /login", `{$PROOF,"join":true,"invitation":$CODE}`)
	f.Add(stranger, "POST /matches", `{"pairing":$PAIRING,"rematch":0,"record":$RECORD}`)
	f.Add(entrant, "GET /admin/backup", "")
	f.Add(entrant, "PUT /me/name", `{"name":"蓮","bot":true}`)
	f.Add(entrant, "DELETE /tournaments/$ID/seat", "")
	f.Add(entrant, "POST /tournaments", `{"name":"Cup","system":"knockout","field":"bots","final":2,"break":0,"no_show":10,"settings":{"format":"z","clock":30}}`)
	f.Add(entrant, "POST /tournaments", `{"name":"a\u0000","rounds":3,"starts":"2027-01-31T19:30:00+09:00"}`)
	f.Add(organiser, "POST /challenges", `{"to":$KEY,"room":"K7QD2MXP","format":"z"}`)
	f.Add(organiser, "POST /tournaments/$ID/actions", `{"action":"correct","round":1,"table":1,"winner":$KEY}`)
	f.Add(organiser, "POST /tournaments/$ID/actions", `{"action":"pause"}`)
	f.Add(organiser, "POST /tournaments/$ID/actions", `{"action":"remove","key":$KEY}`)
	f.Add(admin, "PUT /tournaments/$ID/seat", `{"name":"Host","bot":false,"paused":false}`)
	for _, action := range []string{
		`"ban","key":$KEY`, `"ban","key":"a\u0000bcdefgh"`, `"rename","key":"Ren","name":"Sora"`, `"void","match":"$MATCH"`,
		`"invite","uses":2,"days":3`, `"name","name":"Go"`, `"members","on":true`,
	} {
		f.Add(admin, "POST /admin/actions", `{"action":`+action+`}`)
	}
	shared := newFixture(f, database)
	f.Fuzz(func(t *testing.T, caller uint8, route, body string) {
		x := *shared
		x.TB = t
		if strings.Contains(body, "$PROOF") { // each is good only once
			proof, _ := json.Marshal(x.proof(newPlayer("Sora"), ""))
			body = strings.Replace(body, "$PROOF", strings.Trim(string(proof), "{}"), 1)
		}
		x.lobby.see(x.roster.Player(x.callers[entrant].public()).ID) // so that it can be challenged
		before := x.revision()
		status := x.try(x.callers[caller%4], route, []byte(x.words.Replace(body)))
		if x.revision() == before {
			return
		}
		if status > http.StatusOK && !strings.HasPrefix(route, "GET /admin/") { // a download is logged before its headers are read
			t.Errorf("it is refused with %d, and changes the club", status)
		}
		x.putBack()
	})
}

// A cell is one value in a backup.
type cell struct {
	table, column string
	row           int64
	value         any
}

// edit returns a backup as change leaves it.
func edit(t testing.TB, file []byte, change func(*sql.DB)) []byte {
	path := store.FileIn(t.TempDir())
	rig.Check(t, os.WriteFile(path, file, 0o600))
	db, err := sql.Open("sqlite", path+"?_pragma=synchronous(off)")
	rig.Check(t, err)
	change(db)
	rig.Check(t, db.Close())
	return []byte(golden.Read(t, path))
}

func cellsOf(t testing.TB, db *sql.DB) (cells []cell) {
	columns, err := db.Query(`SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' ORDER BY 1, 2`)
	rig.Check(t, err)
	for columns.Next() {
		var c cell
		rig.Check(t, columns.Scan(&c.table, &c.column))
		rows, err := db.Query(fmt.Sprintf(`SELECT rowid, %s FROM %s ORDER BY 1`, c.column, c.table))
		rig.Check(t, err)
		for rows.Next() {
			rig.Check(t, rows.Scan(&c.row, &c.value))
			cells = append(cells, c)
		}
	}
	return cells
}

// A backup is either refused, and changes nothing, or gives a club that answers. Most of
// its bytes are empty pages, so an input changes one value, and then patches the file.
func FuzzBackup(f *testing.F) {
	shared := newFixture(f, store.FileIn(f.TempDir()))
	var cells []cell
	edit(f, shared.file, func(db *sql.DB) { cells = cellsOf(f, db) })
	for i, c := range cells {
		if text, _ := c.value.(string); strings.HasPrefix(text, "{") && (c.row == 1 || strings.Contains(text, "tables")) {
			f.Add(uint8(i), int64(0), text, uint32(0), []byte{})
		}
	}
	f.Add(uint8(0), int64(-1), "", uint32(4096), []byte{0xff})
	f.Fuzz(func(t *testing.T, which uint8, number int64, text string, at uint32, patch []byte) {
		x, c := *shared, cells[int(which)%len(cells)]
		x.TB = t
		switch c.value.(type) {
		case string:
			c.value = text
		case []byte:
			c.value = []byte(text)
		default:
			c.value = number
		}
		file := edit(t, x.file, func(db *sql.DB) {
			_, _ = db.Exec(fmt.Sprintf(`UPDATE %s SET %s = $1 WHERE rowid = $2`, c.table, c.column), c.value, c.row) // or a constraint forbids it
		})
		copy(file[at%uint32(len(file)):], patch)
		t.Logf("%s.%s of row %d", c.table, c.column, c.row)
		before, admin := x.revision(), x.callers[3]
		if status := x.try(admin, "PUT /admin/backup", file); status != http.StatusOK {
			if x.revision() != before {
				t.Errorf("it is refused with %d, and changes the club", status)
			}
			return
		}
		defer x.putBack()
		x.settle()
		current, _ := x.hall.Current()
		for _, contest := range current {
			rig.Check(t, x.advance(t.Context(), contest, tournament.Sight{}))
		}
		for _, route := range readingRoutes {
			x.try(admin, route, nil)
		}
	})
}

// Only what the club has sealed is taken, for that purpose alone, and until it expires.
func FuzzToken(f *testing.F) {
	var c Club
	f.Add("KEY", "KEY.9000000000.AAAA", uint(0), byte(0))
	f.Add("a+b/c=", "..", uint(9), byte(1))
	f.Fuzz(func(t *testing.T, key, madeUp string, at uint, flip byte) {
		key = strings.ReplaceAll(key, ".", "") // no key has one
		for _, bad := range []string{madeUp, c.seal("challenge", key, time.Hour), c.seal("token", key, -time.Second)} {
			if _, _, ok := c.unseal("token", bad); ok {
				t.Errorf("took %q", bad)
			}
		}
		token := []byte(c.seal("token", key, time.Hour))
		token[at%uint(len(token))] ^= flip
		if got, _, ok := c.unseal("token", string(token)); ok != (flip == 0) || ok && got != key {
			t.Errorf("%q gives %q, %v", token, got, ok)
		}
	})
}
