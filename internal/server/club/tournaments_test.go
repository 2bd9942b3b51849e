package club

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/play/tournament"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/server/club/judged"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/signaling"
)

func TestTournaments(t *testing.T) {
	t.Parallel()
	rig.WithEitherDatabase(t, func(t *testing.T, fresh func(testing.TB) string) {
		for name, test := range map[string]func(*site){
			"an evening across two nodes": anEveningIsPlayedAndKept,
			"a table":                     aTableAdmitsOnlyItsPlayers,
			"what is impossible":          theImpossibleIsRefused,
			"a club of members":           onlyMembersOrganise,
			"a result that comes late":    aSentResultReachesItsTable,
		} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				s := startSite(t, Config{Database: fresh(t)}, signaling.Config{})
				s.fresh = fresh
				test(s)
			})
		}
	})
}

func (s *site) join(players ...*player) {
	s.Helper()
	for _, p := range players {
		var answer struct{ Token string }
		proof := s.proof(p, "")
		proof["join"] = true
		s.want(nil, "POST /login", proof, &answer)
		p.token = answer.Token
	}
}

// organise returns the route of a tournament that the first of its players has started.
func (s *site) organise(order clubapi.Order, players ...*player) string {
	s.Helper()
	s.join(players...)
	var made clubapi.Tournament
	order.Name, order.Settings, order.Break = "=Friday", oneSet, new(0)
	s.want(players[0], "POST /tournaments", order, &made)
	route := " /tournaments/" + made.ID
	for _, p := range players {
		s.want(p, "PUT"+route+"/seat", clubapi.Entry{Name: p.Name}, nil)
	}
	s.want(players[0], "POST"+route+"/actions", clubapi.Action{Action: tournament.Start}, nil)
	return route
}

func (s *site) awaitSeat(p *player, route string, is func(clubapi.Seat) bool) (seat clubapi.Seat) {
	s.Helper()
	rig.Until(s, "a seat", func() bool {
		seen := seat.Stamp
		seat = clubapi.Seat{}
		s.want(p, "GET"+route+"/seat?seen="+seen, nil, &seat)
		return is(seat)
	})
	return seat
}

func hasTable(round int) func(clubapi.Seat) bool {
	return func(s clubapi.Seat) bool { return s.Round == round && s.Room != "" }
}

func isOver(s clubapi.Seat) bool { return s.State == tournament.Finished }

func (s *site) impossible(as *player, route string, body any, why string) {
	s.Helper()
	var answer struct{ Code, Why, Message string }
	if status := s.ask(as, route, body, &answer); status != http.StatusConflict || answer.Why != why || answer.Message == "" {
		s.Errorf("%s %+v: %d %+v, want %s", route, body, status, answer, why)
	}
}

func anEveningIsPlayedAndKept(s *site) {
	other, aoi, ren := s.sibling(), newPlayer("Aoi"), newPlayer("Ren")
	route := s.organise(clubapi.Order{System: tournament.Knockout, Final: 2}, aoi, ren)
	var results []peer.Result
	for round := 1; ; round++ {
		seat := other.awaitSeat(ren, route, func(seat clubapi.Seat) bool { return hasTable(round)(seat) || isOver(seat) })
		if isOver(seat) {
			break
		}
		at := s
		if round%2 == 0 {
			at = other
		}
		first, second := at.sit(aoi, seat.Room), at.sit(ren, seat.Room)
		rig.Receive(s, first.done)
		rig.Receive(s, second.done)
		if results = append(results, first.result); first.err != nil || !first.result.Club.Counted || !strings.HasSuffix(route, first.result.Club.Tournament) {
			s.Fatalf("%+v: %v", first.result.Club, first.err)
		}
	}
	var shown clubapi.Tournament
	s.want(nil, "GET"+route, nil, &shown)
	for i, r := range results {
		if table := shown.Rounds[i][0]; table.Match != r.Match || table.Winner != identity.Show(r.Players[r.Winner].Key) || table.Reason != tournament.Played {
			s.Errorf("round %d is %+v", i+1, table)
		}
	}
	if len(shown.Rounds) != len(results) || shown.Players[0].Points != 2 || shown.Organiser.Name != "Aoi" {
		s.Errorf("%+v", shown)
	}
	s.checkExport(route, len(results))
	other.checkRecalled(results[0])

	backup, restored := filepath.Join(s.TempDir(), "backup.db"), startSite(s.TB, Config{Database: s.fresh(s.TB)}, signaling.Config{})
	rig.Check(s, s.db.Backup(s.Context(), backup))
	file, err := os.ReadFile(backup)
	rig.Check(s, cmp.Or(err, restored.db.Restore(s.Context(), "", bytes.NewReader(file), false)))
	restored.settle()
	var before, after []byte
	s.want(nil, "GET"+route, nil, &before)
	if restored.want(nil, "GET"+route, nil, &after); !bytes.Equal(before, after) {
		s.Errorf("restored, it is %s", after)
	}
	rig.Until(s, "the archive", func() bool { current, _ := restored.hall.Current(); return current == nil })
	var list struct{ Tournaments []clubapi.Heading }
	if restored.want(nil, "GET /tournaments", nil, &list); len(list.Tournaments) != 1 || list.Tournaments[0] != shown.Heading {
		s.Errorf("the list is %+v", list)
	}
}

func (s *site) checkExport(route string, matches int) {
	var file []byte
	s.want(nil, "GET"+route+"/records.zip", nil, &file)
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	rig.Check(s, err)
	dir := s.TempDir()
	rig.Check(s, os.CopyFS(dir, archive))
	read := func(name string) []byte {
		content, err := os.ReadFile(filepath.Join(dir, name))
		rig.Check(s, err)
		return content
	}
	rows, err := csv.NewReader(bytes.NewReader(read("matches.csv"))).ReadAll()
	if rig.Check(s, err); len(rows) != 1+matches || len(archive.File) != 2+2*matches {
		s.Fatalf("%d files, and %v", len(archive.File), rows)
	}
	for round, row := range rows[1:] {
		name := fmt.Sprintf("round-%02d-table-001", round+1)
		if m, err := judged.Read(read(name+".hlr"), read(name+".ruling")); err != nil || m.ID != row[6] || m.Players[m.Winner].Name != row[4] {
			s.Errorf("%s is not %v: %v", name, row, err)
		}
	}
}

// checkRecalled watches a match that this node's referee never had.
func (s *site) checkRecalled(r peer.Result) {
	conn, _, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(s.url, "http")+link.SocketPath, nil)
	rig.Check(s, err)
	defer func() { _ = conn.Close() }()
	rig.Check(s, conn.WriteJSON(link.Message{Type: link.TypeWatch, Match: r.Match}))
	for said := (ruling.ToSpectator{}); said.Ruling != ruling.LineIn(r.Ruling); {
		var m link.Message
		if err := cmp.Or(conn.ReadJSON(&m), json.Unmarshal(m.Data, &said)); err != nil {
			s.Fatalf("%+v: %v", m, err)
		}
	}
}

func aTableAdmitsOnlyItsPlayers(s *site) {
	aoi, ren, troll := person("Aoi"), person("Ren"), person("Troll")
	route := s.organise(clubapi.Order{Rounds: 1}, aoi, ren)
	room := s.awaitSeat(aoi, route, hasTable(1)).Room
	unrated, longer := *aoi, *aoi
	unrated.Rated, longer.Settings = false, peer.Settings{}
	for p, want := range map[*player]link.Code{troll: link.CodeNoTable, &unrated: link.CodeBadSettings, &longer: link.CodeBadSettings} {
		if code := s.refusalFor(p, room); code != want {
			s.Errorf("%s is told %q, want %s", p.Name, code, want)
		}
	}

	// One key cannot take both seats.
	first := s.sit(aoi, room)
	rig.Receive(s, first.waits)
	again := s.sit(aoi, room)
	rig.Receive(s, again.waits)
	rig.Receive(s, first.done)
	opponent := s.sit(ren, room)
	match := s.until(again, hasCards).Match
	if seat := s.awaitSeat(ren, route, func(seat clubapi.Seat) bool { return seat.Room == "" }); seat.Table.Match != match || seat.Table.Opponent.Name != "Aoi" {
		s.Errorf("%+v", seat)
	}
	other := s.sibling()
	var live struct{ Matches []liveMatch }
	rig.Until(s, "the other node to list it", func() bool { other.want(nil, "GET /live", nil, &live); return len(live.Matches) == 1 })
	if m := live.Matches[0]; m.Match != match || m.Players[0].Name != "Aoi" || m.Table != 1 || m.Pairing != "" {
		s.Errorf("%+v", m)
	}
	if code := other.refusalFor(ren, room); code != link.CodeNoTable {
		s.Errorf("a second match at the table is told %q", code)
	}
	s.impossible(aoi, "POST"+route+"/actions", clubapi.Action{Action: tournament.Correct, Round: 1, Table: 1, Winner: aoi.public()}, "playing")

	// To leave before the first ready check costs no rating, but it does cost the table.
	opponent.leave(lifecycle.ErrLeave)
	if seat := s.awaitSeat(aoi, route, isOver); seat.Points != 1 || seat.Table.Reason != tournament.Resigned || len(s.list("").Matches) != 0 {
		s.Errorf("%+v", seat)
	}
	s.want(aoi, "POST"+route+"/actions", clubapi.Action{Action: tournament.Correct, Round: 1, Table: 1, Winner: ren.public()}, nil)
	other.awaitSeat(ren, route, func(seat clubapi.Seat) bool { return seat.Rank == 1 })
	rig.Until(s, "the list to empty", func() bool { other.want(nil, "GET /live", nil, &live); return len(live.Matches) == 0 })
}

func TestANoShowForfeits(t *testing.T) {
	s, aoi, ren := withEvening(t), person("Aoi"), person("Ren")
	route := s.organise(clubapi.Order{System: tournament.Knockout, Final: 2, NoShow: tournament.MinNoShow}, aoi, ren)
	room, came := s.awaitSeat(aoi, route, hasTable(1)).Room, time.Now()
	at := s.sit(aoi, room)
	if rig.Receive(s, at.done); time.Since(came) < leastClaim {
		s.Errorf("a wait of %v wins, though the opponent may have been kept from the room", time.Since(came))
	}
	if refusal, _ := errors.AsType[link.Refusal](at.err); refusal.Code != link.CodeNoTable {
		s.Fatal(at.err)
	}
	var shown clubapi.Tournament
	if s.want(nil, "GET"+route, nil, &shown); shown.Rounds[0][0].Winner != aoi.public() || shown.Rounds[0][0].Reason != tournament.NoShow {
		s.Errorf("%+v", shown)
	}
}

func aSentResultReachesItsTable(s *site) {
	aoi, ren := newPlayer("Aoi"), newPlayer("Ren")
	aoi.mute, ren.mute = true, true
	route := s.organise(clubapi.Order{Rounds: 1}, aoi, ren)
	room := s.awaitSeat(aoi, route, hasTable(1)).Room
	first, second := s.sit(aoi, room), s.sit(ren, room)
	rig.Receive(s, first.done)
	rig.Receive(s, second.done)
	r := first.result
	s.want(nil, "POST /matches", map[string]any{"pairing": r.Unsent.Pairing, "record": r.Record}, nil)
	if seat := s.awaitSeat(aoi, route, isOver); seat.Table.Match != r.Match || (seat.Points == 1) != (r.Winner == r.Seat) {
		s.Errorf("%+v", seat)
	}
}

func theImpossibleIsRefused(s *site) {
	aoi, ren := person("Aoi"), person("Ren")
	s.refuses(nil, "POST /tournaments", clubapi.Order{Name: "Friday"}, http.StatusForbidden, clubapi.CodeBadToken)
	s.join(aoi, ren)
	for why, orders := range map[string][]clubapi.Order{
		"past":    {{Starts: time.Now().Add(-time.Hour)}, {Starts: time.Unix(0, 0)}},
		"invalid": {{System: "ladder"}, {Rounds: 21}, {Settings: peer.Settings{Clock: peer.NoClock}}, {Settings: peer.Settings{Settings: game.Settings{Sets: 9}}}, {Break: new(-1)}},
	} {
		for _, order := range orders {
			order.Name = "Friday"
			s.impossible(aoi, "POST /tournaments", order, why)
		}
	}
	for _, name := range []string{" ", "a\u202eb", strings.Repeat("x", 61)} {
		s.refuses(aoi, "POST /tournaments", clubapi.Order{Name: name}, http.StatusBadRequest, link.CodeBadName)
	}
	s.refuses(nil, "GET /tournaments/NOTTHERE", nil, http.StatusNotFound, store.CodeNotFound)

	var made clubapi.Tournament
	for range store.MaxOwnTournaments {
		s.want(aoi, "POST /tournaments", clubapi.Order{Name: "Friday", Field: tournament.People, Rounds: 5}, &made)
	}
	s.impossible(aoi, "POST /tournaments", clubapi.Order{Name: "Saturday"}, "too_many")
	route, start := " /tournaments/"+strings.ToLower(made.ID), clubapi.Action{Action: tournament.Start}
	s.want(aoi, "PUT"+route+"/seat", clubapi.Entry{Name: "Aoi"}, nil)
	s.want(aoi, "PUT"+route+"/seat", clubapi.Entry{Name: "Aoi"}, nil)
	s.impossible(aoi, "POST"+route+"/actions", start, "too_few")
	s.impossible(ren, "PUT"+route+"/seat", clubapi.Entry{Name: "Ren", Bot: true}, "field")
	s.refuses(ren, "PUT"+route+"/seat", clubapi.Entry{Name: "AOI"}, http.StatusConflict, link.CodeNameTaken)
	s.want(ren, "PUT"+route+"/seat", clubapi.Entry{Name: "Ren"}, nil)
	s.refuses(ren, "POST"+route+"/actions", start, http.StatusForbidden, clubapi.CodeNotOrganiser)
	s.refuses(aoi, "POST"+route+"/actions", clubapi.Action{Action: tournament.Finish}, http.StatusBadRequest, store.CodeBadRequest)
	s.do(store.Action{Action: "admin", Key: ren.public()})
	if s.want(ren, "POST"+route+"/actions", start, &made); made.PlannedRounds != 1 || made.Note != tournament.FewerRounds || made.Entrants != 2 {
		s.Errorf("%+v", made)
	}
}

func onlyMembersOrganise(s *site) {
	aoi, sora := person("Aoi"), person("Sora")
	s.join(aoi)
	s.do(store.Action{Action: "members", On: true})
	s.settle()
	proof := s.proof(sora, "")
	proof["join"] = true
	s.refuses(nil, "POST /login", proof, http.StatusForbidden, link.CodeMembersOnly)
	s.refuses(aoi, "POST /tournaments", clubapi.Order{Name: "Sunday"}, http.StatusForbidden, link.CodeMembersOnly)
}
