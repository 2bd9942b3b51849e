package club

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/http"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/server/club/board"
	"github.com/logic-highlow/highlow/internal/server/club/export"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/signaling"
)

// loopback lets a player say which address it has.
var loopback = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}

func TestClub(t *testing.T) {
	rig.WithEitherDatabase(t, func(t *testing.T, fresh func(testing.TB) string) {
		for name, test := range map[string]func(*site){
			"a rated match counts, and outlives a restart": aRatedMatchCounts,
			"a rematch counts too":                         aRematchCounts,
			"names":                                        namesBelongToKeys,
			"a result that is sent counts once":            aSentResultCountsOnce,
			"a ban":                                        aBanEndsSockets,
			"members":                                      onlyMembersPlay,
			"aborts":                                       abortsCostAWait,
			"logins":                                       loginsAreProved,
			"challenges":                                   challengesCrossNodes,
			"admins, with a backup and an export":          adminsLookAfterTheClub,
			"bad requests":                                 badRequestsAreRefused,
			"an address can store only so much":            anAddressHasAShare,
			"a full share spares nobody a loss":            aFullShareSparesNobody,
			"what only looks like a win":                   whatOnlyLooksLikeAWin,
			"a cheat spares no skill":                      aCheatSparesNoSkill,
			"nobody is admitted by a rematch":              aRematchAdmitsNobody,
		} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				s := startSite(t, Config{Database: fresh(t)}, signaling.Config{TrustedProxies: loopback})
				s.fresh = fresh
				test(s)
			})
		}
	})
}

func aRatedMatchCounts(s *site) {
	aoi, ren := newPlayer("Aoi"), newPlayer("Ren")
	results := s.play(aoi, ren)
	winner := results[0].Winner
	for _, r := range results {
		won, lost := r.Club.Cards[winner], r.Club.Cards[winner.Other()]
		if !r.Club.Counted || !r.Refereed || r.Unsent != (peer.Unsent{}) || won.Rating != 1547 || won.Change != 47 || won.Wins != 1 || lost.Change != -47 || !lost.Provisional {
			s.Fatalf("%+v", r.Club)
		}
	}
	before := s.bots()
	s.stop()
	s = s.sibling()
	if after := s.bots(); !slices.Equal(before, after) || len(after) != 2 || after[0].Name != results[0].Players[winner].Name || after[0].Rating != 1547 {
		s.Fatalf("%+v, and after a restart %+v", before, after)
	}
	var record, file []byte
	s.want(nil, "GET /matches/"+results[0].Match+".hlr", nil, &record)
	s.want(nil, "GET /matches/"+results[0].Match+".ruling", nil, &file)
	if report, _ := peer.Verify(bytes.NewReader(record)); report.Verdict != peer.Valid || report.StateHash != results[0].StateHash || !bytes.Equal(file, results[0].Ruling) {
		s.Errorf("%+v, with %s", report, file)
	}

	second := s.play(ren, aoi)[0]
	if cards := second.Club.Cards; cards[0].Wins+cards[1].Wins != 2 || cards[second.Winner].Wins == 0 || cards[0].Matches != 2 {
		s.Errorf("%+v", cards)
	}
	first := s.list("?limit=1&player=" + inPath(aoi))
	if rest := s.list("?format=sets&next=" + first.Next); first.Matches[0].Match != second.Match || len(rest.Matches) != 1 || rest.Next != "" || rest.Matches[0].Winner != winner {
		s.Errorf("%+v, and then %+v", first, rest)
	}
	var profile struct {
		Rating   int
		History  []struct{ Rating int }
		Accuracy *int
	}
	if s.want(nil, "GET /players/"+inPath(ren), nil, &profile); len(profile.History) != 2 || profile.History[1].Rating != profile.Rating || profile.Accuracy == nil {
		s.Errorf("%+v", profile)
	}

	ren.Rated = false
	if r := s.play(aoi, ren); r[0].Club.Why != whyOpponent || r[1].Club.Why != "" || r[0].Club.Rated || r[0].Refereed || len(s.list("").Matches) != 2 {
		s.Errorf("with one who does not ask: %+v", r[0].Club)
	}
}

func aRematchCounts(s *site) {
	var sittings []*sitting
	for _, name := range []string{"Aoi", "Ren"} {
		p := newPlayer(name)
		p.rematch = 1
		sittings = append(sittings, s.sit(p, "ROOM"))
	}
	for matches := 1; matches <= 2; matches++ {
		for _, at := range sittings {
			s.until(at, func(u lifecycle.Update) bool { return u.Club.Counted && u.Club.Cards[0].Matches == matches })
			if matches == 1 {
				at.Do(peer.Command{Kind: peer.CommandRematch})
			}
		}
	}
	if listed := s.list("").Matches; len(listed) != 2 {
		s.Errorf("%+v", listed)
	}
}

func namesBelongToKeys(s *site) {
	ren, twin := newPlayer("Ren"), newPlayer("twin")
	twin.Name = "REN" // nobody has it yet
	if r := s.play(ren, twin)[0]; r.Club.Cards[0].Name != "Ren" || r.Club.Cards[1].Name != link.Anonymous {
		s.Fatalf("%+v", r.Club)
	}
	for name, want := range map[string]link.Code{
		"ren": link.CodeNameTaken, "Ｒеn": link.CodeNameTaken, "<b>": link.CodeBadName, "House bot": link.CodeBadName, "Renn": "", "casual bot": "",
	} {
		if twin.Name = name; s.refusalFor(twin, "ROOM") != want {
			s.Errorf("%q is not refused with %q", name, want)
		}
	}
	twin.Name, twin.Insist = "ren", false
	if r := s.play(ren, twin); r[0].Club.Guests != [2]bool{false, true} || r[1].Club.Why != whyName || r[1].Club.Rated {
		s.Errorf("as a guest: %+v", r[1].Club)
	}

	ren.Name, twin.Name, twin.Insist = "Lotus", "Twin", true
	s.play(ren, twin)
	if twin.Name = "Ren"; s.refusalFor(twin, "ROOM") != link.CodeNameTaken {
		s.Error("a former name is free")
	}
	s.do(store.Action{Action: "rename", Key: "Lotus", Name: "Guest 7"})
	ren.Name = "<b>rude</b>"
	if r := s.play(ren, twin)[1]; r.Club.Cards[0].Name != "Guest 7" || r.Club.Cards[1].Name != "Ren" || !r.Club.Counted {
		s.Errorf("after a rename: %+v", r.Club)
	}
	s.login(twin)
	s.want(twin, "DELETE /me/name", nil, nil)
	if seats := s.list("").Matches[0].Players; seats[1].Name != "" || seats[1].Key != twin.public() {
		s.Errorf("without a name: %+v", seats)
	}
	s.refuses(twin, "PUT /me/name", map[string]any{"name": "House bot"}, http.StatusBadRequest, link.CodeBadName)
	s.refuses(twin, "PUT /me/name", map[string]any{"name": s.list("").Matches[0].Players[0].Name}, http.StatusConflict, link.CodeNameTaken)
	s.want(twin, "PUT /me/name", map[string]any{"name": "Kai"}, nil)
	if seats := s.list("").Matches[0].Players; seats[1].Name != "Kai" {
		s.Errorf("with a name again: %+v", seats)
	}
}

type sentResult struct {
	peer.Unsent
	Record []byte `json:"record"`
}

func (s *site) playUnheard(a, b *player) sentResult {
	a.mute, b.mute = true, true
	r := s.play(a, b)[0]
	if r.Club.Counted || r.Club.Why != "pending" || r.Unsent.Pairing == "" {
		s.Fatalf("without a referee: %+v", r.Club)
	}
	return sentResult{r.Unsent, r.Record}
}

func aSentResultCountsOnce(s *site) {
	sent, other := s.playUnheard(newPlayer("Aoi"), newPlayer("Ren")), s.playUnheard(newPlayer("Aoi"), newPlayer("Ren"))
	foreign := startSite(s.TB, Config{Database: s.fresh(s)}, signaling.Config{Secret: bytes.Repeat([]byte("x"), 32)}).playUnheard(newPlayer("Aoi"), newPlayer("Ren"))
	flipped := bytes.Clone(sent.Record)
	flipped[len(flipped)/2] ^= 1
	unrated := ruling.NewPairing("ID", []byte("{}"), ruling.Terms{Club: true}, time.Now(), s.key)
	for _, bad := range []sentResult{
		foreign,
		{sent.Unsent, other.Record},
		{sent.Unsent, flipped},
		{sent.Unsent, sent.Record[:len(sent.Record)/2]},
		{sent.Unsent, nil},
		{peer.Unsent{Pairing: sent.Pairing, Rematch: 1}, sent.Record},
		{peer.Unsent{Pairing: strings.Replace(sent.Pairing, `"sets":1`, `"sets":3`, 1)}, sent.Record},
		{peer.Unsent{Pairing: unrated.Line}, sent.Record},
	} {
		s.refuses(nil, "POST /matches", bad, http.StatusUnprocessableEntity, codeBadResult)
	}

	nodes := []*site{s, s.sibling()}
	var answers [6]struct {
		Ruling string
		Club   peer.Club
	}
	var sending sync.WaitGroup
	for i := range answers {
		sending.Go(func() { nodes[i%2].ask(nil, "POST /matches", sent, &answers[i]) })
	}
	sending.Wait()
	for _, answer := range answers {
		if !answer.Club.Counted || answer.Ruling != answers[0].Ruling || answer.Club.Cards[0].Matches != 1 {
			s.Errorf("%+v", answer)
		}
	}
	if a, b := nodes[0].bots(), nodes[1].bots(); !slices.Equal(a, b) || a[0].Matches != 1 || len(s.list("").Matches) != 1 {
		s.Errorf("%+v and %+v", a, b)
	}
}

func person(name string) *player {
	p := newPlayer(name)
	p.chooses = nil
	return p
}

func hasCards(u lifecycle.Update) bool { return u.Club.Cards[0].Rating != 0 }

func aBanEndsSockets(s *site) {
	troll, aoi := newPlayer("Troll"), newPlayer("Aoi")
	s.play(troll, aoi)
	s.login(troll)
	waiting, seated, opponent := s.sit(troll, "ALONE"), s.sit(person("Troll"), "ROOM"), s.sit(person("Aoi"), "ROOM")
	rig.Receive(s, waiting.waits)
	s.until(seated, hasCards)
	s.sibling().do(store.Action{Action: "ban", Key: troll.public()})
	for _, at := range []*sitting{waiting, seated} {
		if rig.Receive(s, at.done); !strings.Contains(fmt.Sprint(at.err), "banned") {
			s.Errorf("it was told %v", at.err)
		}
	}
	opponent.leave(nil)
	if troll.Rated = false; s.refusalFor(troll, "") != link.CodeBanned || len(s.bots()) != 1 {
		s.Errorf("the board has %+v", s.bots())
	}
	s.refuses(troll, "GET /me", nil, http.StatusForbidden, link.CodeBanned)
	if s.do(store.Action{Action: "unban", Key: troll.public()[:8]}); s.refusalFor(troll, "") != "" || len(s.bots()) != 2 {
		s.Error("it is still out")
	}
}

func onlyMembersPlay(s *site) {
	s.do(store.Action{Action: "members", On: true})
	code := s.do(store.Action{Action: "invite", Uses: 2}).Code
	aoi, ren, late, keyless := newPlayer("Aoi"), newPlayer("Ren"), newPlayer("Late"), newPlayer("Old")
	keyless.key, keyless.Rated = nil, false
	for i, step := range []struct {
		*player
		invitation string
		want       link.Code
	}{
		{aoi, "", link.CodeMembersOnly}, {keyless, "", link.CodeMembersOnly}, {aoi, "WRONG", link.CodeBadInvitation},
		{aoi, strings.ToLower(code), ""}, {aoi, code, ""}, {aoi, "", ""},
	} {
		if step.Invitation = step.invitation; s.refusalFor(step.player, "ROOM") != step.want {
			s.Errorf("step %d is not answered with %q", i, step.want)
		}
	}
	proof := s.proof(ren, "")
	proof["invitation"] = "https://example.org/#/club/join/" + code
	s.want(nil, "POST /login", proof, nil)
	if late.Invitation = code; s.refusalFor(late, "") != link.CodeBadInvitation || !s.play(aoi, ren)[0].Club.Counted {
		s.Error("the invitation is not for exactly two")
	}
}

func abortsCostAWait(s *site) {
	dodger, aoi := person("Dodger"), person("Aoi")
	for aborts := 1; aborts <= 3; aborts++ {
		if code := s.refusalFor(dodger, ""); code != "" {
			s.Fatalf("after %d aborts: %s", aborts-1, code)
		}
		room := link.NewRoomCode()
		leaving, staying := s.sit(dodger, room), s.sit(aoi, room)
		s.until(leaving, hasCards)
		s.until(staying, hasCards)
		staying.Do(peer.Command{Kind: peer.CommandAct, Action: game.Action{Kind: game.Ready}})
		leaving.leave(nil)
		if rig.Receive(s, staying.done); staying.result.Club.Why != "aborted" || staying.result.Club.Counted {
			s.Fatalf("%+v", staying.result.Club)
		}
		rig.Until(s, "the blame", func() bool { return s.roster.Player(dodger.public()).Aborts == aborts })
		s.refuses(nil, "GET /matches/"+staying.result.Match+".hlr", nil, http.StatusNotFound, store.CodeNotFound)
	}
	if s.refusalFor(dodger, "") != link.CodeCooling || s.refusalFor(dodger, "ROOM") != "" || s.refusalFor(aoi, "") != "" || len(s.list("").Matches) != 0 {
		s.Error("the wait is not the dodger's alone, and only for the queue")
	}
}

func loginsAreProved(s *site) {
	aoi, ren, other := newPlayer("Aoi"), newPlayer("Ren"), s.sibling()
	s.refuses(nil, "POST /login", s.proof(aoi, ""), http.StatusForbidden, clubapi.CodeStranger)
	s.do(store.Action{Action: "admin", Key: aoi.public()})
	forged, stale := s.proof(ren, ""), s.proof(aoi, "")
	forged["key"], stale["challenge"] = aoi.public(), s.seal("challenge", "A", -time.Second)
	used := s.proof(aoi, "")
	s.want(nil, "POST /login", used, nil)
	for _, bad := range []any{forged, stale, used, s.proof(aoi, "other.test"), map[string]any{}} {
		s.refuses(nil, "POST /login", bad, http.StatusForbidden, link.CodeBadProof)
	}
	s.login(aoi)
	other.want(aoi, "GET /me", nil, nil)
	for _, token := range []string{"", aoi.token + "A", s.seal("token", aoi.public(), -time.Second), s.seal("challenge", aoi.public(), time.Hour)} {
		s.refuses(&player{token: token}, "GET /me", nil, http.StatusForbidden, clubapi.CodeBadToken)
	}
}

func challengesCrossNodes(s *site) {
	aoi, ren, other := newPlayer("Aoi"), newPlayer("Ren"), s.sibling()
	s.play(aoi, ren)
	s.login(aoi, ren)
	ask := map[string]string{"to": ren.public(), "room": "k7qd2mxp", "format": "z"}
	s.refuses(aoi, "POST /challenges", ask, http.StatusConflict, store.CodeOffline)

	type inbox struct {
		Stamp      string
		Challenges []struct{ Room, Format string }
		Sent       *struct{ Declined bool }
	}
	var empty, full, sent inbox
	other.want(ren, "GET /inbox", nil, &empty)
	rig.Until(s, "Ren to be online", func() bool {
		var online page[board.Standing]
		s.want(nil, "GET /online", nil, &online)
		return online.Total == 1 && online.Players[0].Name == "Ren"
	})
	var waiting sync.WaitGroup
	waiting.Go(func() { other.ask(ren, "GET /inbox?seen="+empty.Stamp, nil, &full) })
	s.want(aoi, "POST /challenges", ask, nil)
	if waiting.Wait(); fmt.Sprint(full.Challenges) != "[{K7QD2MXP z}]" {
		s.Fatalf("%+v", full)
	}
	s.want(aoi, "DELETE /challenges/"+inPath(aoi), nil, nil)
	if other.want(ren, "GET /inbox?seen="+full.Stamp, nil, &empty); len(empty.Challenges) != 0 {
		s.Errorf("withdrawn, but %+v", empty)
	}
	s.want(aoi, "POST /challenges", ask, nil)
	other.want(ren, "DELETE /challenges/"+inPath(aoi), nil, nil)
	if s.want(aoi, "GET /inbox", nil, &sent); sent.Sent == nil || !sent.Sent.Declined {
		s.Errorf("declined, but %+v", sent)
	}
	s.want(aoi, "DELETE /challenges/"+inPath(aoi), nil, nil)
	s.refuses(aoi, "POST /challenges", ask, http.StatusTooManyRequests, link.CodeTooFast)
	s.refuses(ren, "POST /challenges", ask, http.StatusBadRequest, store.CodeBadRequest)
	s.refuses(aoi, "DELETE /challenges/"+inPath(ren), nil, http.StatusNotFound, store.CodeNotFound)
}

func adminsLookAfterTheClub(s *site) {
	players := []*player{newPlayer("Aoi"), newPlayer("Ren"), newPlayer("Yui"), newPlayer("Sho")}
	for i, a := range players {
		for _, b := range players[:i] {
			s.play(a, b)
		}
	}
	admin, extra := players[0], s.play(players[0], players[1])[0].Match
	s.login(players...)
	for _, route := range s.Routes() {
		if route = strings.Replace(route, Path, "", 1); strings.Contains(route, "/admin/") {
			s.refuses(admin, route, nil, http.StatusForbidden, codeNotAdmin)
		}
	}
	s.do(store.Action{Action: "admin", Key: admin.public()})
	s.want(admin, "POST /admin/actions", store.Action{Action: "void", Match: extra}, nil)
	s.want(admin, "POST /admin/actions", store.Action{Action: "rename", Key: players[2].public(), Name: "ゆい"}, nil)
	s.refuses(admin, "POST /admin/actions", store.Action{Action: "admin", Key: players[1].public()}, http.StatusBadRequest, store.CodeBadRequest)
	s.refuses(admin, "POST /admin/actions", store.Action{Action: "rename", Key: "Ren", Name: "AOI"}, http.StatusConflict, link.CodeNameTaken)
	before := s.bots()
	if before[0].Matches != 3 || before[0].Rank != 1 || before[3].Provisional {
		s.Fatalf("%+v", before)
	}

	var backup, archive []byte
	s.want(admin, "GET /admin/backup", nil, &backup)
	s.want(admin, "GET /admin/export", nil, &archive)
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	rig.Check(s, err)
	dir := filepath.Join(s.TempDir(), "export")
	rig.Check(s, os.CopyFS(dir, files))
	found, err := export.Find([]string{dir})
	rig.Check(s, err)
	read, err := found.Rate(s.Context(), new(atomic.Int64))
	if rig.Check(s, err); read.Faults != nil || !slices.Equal(read.All(game.FormatSets), before) {
		s.Errorf("the export gives %+v, with %v", read.All(game.FormatSets), read.Faults)
	}

	other := s.sibling()
	s.play(newPlayer("Later"), players[3])
	s.do(store.Action{Action: "admin", Key: "Later"})
	s.do(store.Action{Action: "admin", Key: "Ren"})
	s.do(store.Action{Action: "unadmin", Key: "Aoi"})
	admin = players[1]
	s.settle()
	s.refuses(admin, "PUT /admin/backup", backup[:len(backup)/2], http.StatusBadRequest, store.CodeBadRequest)
	s.want(admin, "PUT /admin/backup", backup, nil)
	if !slices.Equal(s.bots(), before) || !slices.Equal(other.bots(), before) {
		s.Errorf("restored, the board is %+v", other.bots())
	}
	s.refuses(players[0], "GET /admin/log", nil, http.StatusForbidden, codeNotAdmin)
	if !s.roster.Player(newPlayer("Later").public()).Admin {
		s.Error("an admin has removed another, by a restore")
	}
	var log struct {
		Entries []struct{ Admin, Action string }
		Next    string
	}
	if s.want(admin, "GET /admin/log?limit=3", nil, &log); fmt.Sprint(log) != fmt.Sprintf("{[{%s restore} { unadmin} { admin}] 7}", admin.public()) {
		s.Errorf("the log is %v", log)
	}
	var sought page[struct{ Matches int }]
	if s.want(admin, "GET /admin/players?q=SH", nil, &sought); fmt.Sprint(sought) != "{[{3}] 1 }" {
		s.Errorf("found %v", sought)
	}
}

func badRequestsAreRefused(s *site) {
	for _, route := range []string{
		"GET /leaderboard?limit=201", "GET /leaderboard?limit=0", "GET /leaderboard?next=-1", "GET /leaderboard?format=x", "GET /leaderboard?bots=maybe",
		"GET /matches?next=1-2x", "GET /matches?next=1-99999999999", "GET /matches?player=%27%20OR%201=1", "GET /online?limit=x", "GET /players/%00",
	} {
		s.refuses(nil, route, nil, http.StatusBadRequest, store.CodeBadRequest)
	}
	for _, route := range []string{"GET /players/" + inPath(newPlayer("nobody")), "GET /matches/..%2Fclub.db", "GET /matches/" + strings.Repeat("0", 64) + ".hlr"} {
		s.refuses(nil, route, nil, http.StatusNotFound, store.CodeNotFound)
	}
	s.refuses(nil, "POST /matches", []byte("{"), http.StatusBadRequest, store.CodeBadRequest)
	s.refuses(nil, "POST /login", make([]byte, maxBody+1), http.StatusRequestEntityTooLarge, store.CodeBadRequest)
	var beyond page[board.Standing]
	if s.want(nil, "GET /leaderboard?next=2147483647", nil, &beyond); beyond.Players == nil || beyond.Next != "" {
		s.Errorf("%+v", beyond)
	}
}

func anAddressHasAShare(s *site) {
	const class, home = "198.51.100.1", "203.0.113.1"
	aoi, ren := newPlayer("Aoi").from(class), newPlayer("Ren").from(class)
	s.limits.stored.Charge(netip.MustParseAddr(class), storedKiBADay-2*keyKiB)
	if !s.play(aoi, ren)[0].Club.Counted || s.refusalFor(aoi, "") != link.CodeClubFull || s.refusalFor(newPlayer("Yui").from(home), "") != "" {
		s.Fatal("two new keys and a record do not use up the class's share alone")
	}
	aoi.Insist, ren.Insist = false, false
	if r := s.play(aoi, ren)[0]; r.Club.Rated || r.Club.Why != whyLimit {
		s.Errorf("%+v", r.Club)
	}
	full := netip.MustParseAddr(class)
	if !s.limits.hasRoom(0, [2]netip.Addr{full, netip.MustParseAddr(home)}) || s.limits.hasRoom(0, [2]netip.Addr{full, netip.MustParseAddr("127.0.0.1")}) {
		s.Error("a ruling is not stored exactly if one of its players has room, house bots aside")
	}
}

func TestAProofForAnotherAddressCostsOnlyTheRating(t *testing.T) {
	s := startSite(t, Config{Database: store.FileIn(t.TempDir())}, signaling.Config{PublicURL: "https://cards.test", TrustedProxies: loopback})
	aoi, ren := newPlayer("Aoi").from("203.0.113.1"), newPlayer("Ren")
	if s.refusalFor(aoi, "") != link.CodeBadProof {
		t.Error("it is taken")
	}
	aoi.Insist = false
	if r := s.play(aoi, ren)[1]; r.Reason != peer.ReasonPlayed || r.Club.Why != whyOpponent {
		t.Errorf("%+v", r.Club)
	}
}
