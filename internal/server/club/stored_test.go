package club

import (
	"cmp"
	"crypto/ed25519"
	"database/sql"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/signaling"
)

const (
	membersDB   = "testdata/members-v2.db"
	membersHold = "testdata/members-v2.json"
	century     = 100 * 365 * 24 * time.Hour
)

// held is what the players of the stored club have been given. None of it runs out.
type held struct{ Token, Challenge, Invitation, Match, House string }

// storeMembers has Aoi, an admin, beat Ren, who is then banned.
func storeMembers(t *testing.T) {
	s := startSite(t, Config{Database: store.FileIn(t.TempDir()), HouseLevel: "casual"}, signaling.Config{})
	aoi, ren := newPlayer("Aoi"), person("Ren")
	first := s.sit(aoi, "ROOM")
	rig.Receive(t, first.waits)
	second := s.sit(ren, "ROOM")
	s.until(second, func(u lifecycle.Update) bool { return len(u.View.Legal) > 0 })
	second.Do(peer.Command{Kind: peer.CommandAct, Action: game.Action{Kind: game.Ready}})
	s.until(second, func(u lifecycle.Update) bool { return u.View.Phase == game.PhaseRank })
	second.Do(peer.Command{Kind: peer.CommandResign})
	rig.Receive(t, first.done)
	for _, a := range []store.Action{
		{Action: "admin", Key: aoi.public()}, {Action: "rename", Key: aoi.public(), Name: "Ａoi あおい"},
		{Action: "ban", Key: ren.public()}, {Action: "members", On: true},
	} {
		s.do(a)
	}
	text, _ := json.MarshalIndent(held{
		s.seal("token", aoi.public(), century), s.seal("challenge", "NONCE", century), s.do(store.Action{Action: "invite"}).Code,
		first.result.Match, identity.Show(HouseKey(secret, "casual").Public().(ed25519.PublicKey)),
	}, "", " ")
	golden.Check(t, membersHold, string(text)+"\n")
	plain, err := sql.Open("sqlite", s.database)
	rig.Check(t, err)
	_, err = plain.Exec(`UPDATE invitations SET expires = ?`, time.Now().Add(century).Unix())
	rig.Check(t, cmp.Or(err, plain.Close(), os.RemoveAll(membersDB), s.db.Backup(t.Context(), membersDB)))
}

func TestAStoredClubStillKnowsItsMembers(t *testing.T) {
	t.Parallel()
	if golden.Writable(membersDB) {
		storeMembers(t)
	}
	var has held
	address := store.FileIn(t.TempDir())
	rig.Check(t, cmp.Or(json.Unmarshal([]byte(golden.Read(t, membersHold)), &has), os.WriteFile(address, []byte(golden.Read(t, membersDB)), 0o600)))
	s := startSite(t, Config{Database: address, HouseLevel: "casual"}, signaling.Config{})
	aoi, sora := person("Aoi"), person("Sora")
	aoi.token = has.Token
	var me map[string]any
	if s.want(aoi, "GET /me", nil, &me); golden.Lacks(me, map[string]any{"name": "Ａoi あおい", "name_locked": true, "admin": true}) != "" {
		t.Errorf("the token is that of %v", me)
	}
	var log struct{ Entries []any }
	var house page[struct{ Key string }]
	s.want(aoi, "GET /admin/log", nil, &log)
	if s.want(aoi, "GET /admin/players?q=House", nil, &house); len(log.Entries) != 5 || house.Total != 1 || house.Players[0].Key != has.House {
		t.Errorf("the log is %+v, and the house bots are %+v", log, house)
	}
	s.refuses(nil, "POST /login", s.proof(person("Ren"), ""), http.StatusForbidden, link.CodeBanned)

	proof := s.proof(sora, "")
	proof["join"] = true
	s.refuses(nil, "POST /login", proof, http.StatusForbidden, link.CodeMembersOnly)
	proof["challenge"], proof["invitation"] = has.Challenge, has.Invitation
	proof["proof"] = identity.Login.Prove(sora.key, has.Challenge, proof["host"].(string))
	s.want(nil, "POST /login", proof, nil)
	s.login(sora)
	s.refuses(sora, "PUT /me/name", map[string]string{"name": "aoi あおい"}, http.StatusConflict, link.CodeNameTaken)

	golden.Check(t, "testdata/spectator-v1.txt", s.spectate(has.Match))
}

// spectate returns a spectator's conversation, up to the ruling.
func (s *site) spectate(match string) string {
	conn, _, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(s.url, "http")+link.SocketPath, nil)
	rig.Check(s, err)
	defer func() { _ = conn.Close() }()
	watch := fmt.Sprintf(`{"type":"watch","match":%q}`, match)
	rig.Check(s, cmp.Or(conn.SetReadDeadline(time.Now().Add(rig.Patience)), conn.WriteMessage(websocket.TextMessage, []byte(watch))))
	said := "> " + watch + "\n"
	for !strings.Contains(said, `"ruling":`) {
		_, text, err := conn.ReadMessage()
		rig.Check(s, err)
		said += "< " + string(text) + "\n"
	}
	return said
}

// Nodes of two releases share the table while a host upgrades.
func TestAnotherNodesLiveMatchesAreRead(t *testing.T) {
	golden.Reread[[]liveMatch](t, golden.Read(t, "testdata/live-v1.json"))
}
