package club

import (
	"archive/zip"
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// stableFields are shown with their values. Some of them show that a request's field was read.
var stableFields = strings.Fields(`action admin banned bot break code declined ending entrants field final format member members_only
	name_locked no_show note paused planned_rounds round sets state status system total uses void why`)

// A conversation writes each request as it is spelled, and the shape of its answer.
type conversation struct {
	*site
	values     map[string]string // for each $word in a request
	answered   map[string]bool   // the routes that have succeeded
	transcript strings.Builder
}

// A released file cannot grow, so a later release gives its new routes a file of their own.
func TestEveryRouteKeepsItsFields(t *testing.T) {
	s := withEvening(t)
	c := &conversation{site: s, values: map[string]string{"$host": strings.TrimPrefix(s.url, "http://")}, answered: map[string]bool{}}
	c.transcript.WriteString(`# "NAME > " is a request below /v1/club, with that player's token, and "< " is its answer.
# $word varies from run to run. In an answer, a word in capitals is the type of a
# value, and a list has one element with the fields of them all.
`)
	aoi, ren := newPlayer("Aoi"), newPlayer("Ren")
	c.values["$aoi"], c.values["$ren"] = aoi.public(), ren.public()
	c.ofResults(aoi, ren)
	c.ofPlayers(aoi, ren)
	c.ofTournaments(aoi, ren)
	c.ofAdmins(aoi)
	golden.Covers(t, "testdata/conversation-v1.txt", c.transcript.String())
	for _, route := range s.Routes() {
		if !c.answered[route] {
			t.Errorf("no golden conversation has a successful %s", route)
		}
	}
}

func (c *conversation) ofResults(aoi, ren *player) {
	players := []*player{aoi, ren, newPlayer("Yui"), newPlayer("Sho")} // enough for a rank
	for i, a := range players {
		for _, b := range players[:i] {
			c.values["$match"] = c.play(a, b)[0].Match
		}
	}
	sent := c.playUnheard(newPlayer("Aoi"), newPlayer("Ren"))
	c.values["$pairing"], c.values["$record"] = sent.Pairing, base64.StdEncoding.EncodeToString(sent.Record)
	c.say(nil, `POST /matches {"pairing":"$pairing","rematch":0,"record":"$record"}`)
	c.say(nil, `POST /matches {"pairing":"$pairing","rematch":1,"record":"$record"}`)
	c.say(nil, "GET ")
	c.values["$next"] = c.say(nil, "GET /leaderboard?format=sets&bots=true&limit=3")["next"]
	c.say(nil, "GET /leaderboard?bots=true&next=$next")
	c.say(nil, "GET /players/$aoi?format=sets")
	c.say(nil, "GET /players/$aoi?format=z")
	c.values["$next"] = c.say(nil, "GET /matches?player=$aoi&format=sets&limit=2")["next"]
	c.say(nil, "GET /matches?next=$next")
	c.say(nil, "GET /matches?format=z")
	c.say(nil, "GET /matches/$match")
	c.say(nil, "GET /matches/$match.hlr")
	c.say(nil, "GET /matches/$match.ruling")
}

func (c *conversation) logIn(p *player, more string) {
	proof := c.proof(p, "")
	c.values["$key"], c.values["$challenge"] = p.public(), proof["challenge"].(string)
	c.values["$proof"] = base64.StdEncoding.EncodeToString(proof["proof"].([]byte))
	p.token = c.say(nil, `POST /login {"key":"$key","challenge":"$challenge","host":"$host","proof":"$proof"`+more+"}")["token"]
}

func (c *conversation) ofPlayers(aoi, ren *player) {
	c.say(nil, "GET /me")
	c.say(nil, "GET /login")
	c.logIn(aoi, "")
	c.login(ren)
	c.say(aoi, "GET /me")

	mio := person("Mio")
	c.logIn(mio, `,"join":true`)
	c.say(mio, `PUT /me/name {"name":"Aoi"}`)
	c.say(mio, `PUT /me/name {"name":"Mio","bot":true}`)
	c.say(nil, "GET /players/$key")
	c.say(mio, "DELETE /me/name")

	c.values["$stamp"] = c.say(ren, "GET /inbox")["stamp"]
	c.say(aoi, `POST /challenges {"to":"$ren","room":"K7QD2MXP","format":"z"}`)
	c.say(nil, "GET /online?format=sets")
	c.say(ren, "GET /inbox?seen=$stamp")
	c.say(ren, "DELETE /challenges/$aoi")
	c.say(aoi, "GET /inbox")
}

func (c *conversation) ofTournaments(aoi, ren *player) {
	c.values["$tomorrow"] = time.Now().AddDate(0, 0, 1).Format(time.RFC3339)
	c.values["$id"] = c.say(aoi, `POST /tournaments {"name":"Cup","system":"knockout","field":"people","final":2,"starts":"$tomorrow"}`)["id"]
	c.say(aoi, `POST /tournaments/$id/actions {"action":"start"}`)
	c.values["$id"] = c.say(aoi, `POST /tournaments {"name":"Friday","system":"swiss","field":"bots","settings":{"sets":1},"rounds":2,"break":300,"no_show":600}`)["id"]
	c.say(nil, "GET /tournaments")
	route, yui, sho := " /tournaments/"+c.values["$id"], newPlayer("Yui"), newPlayer("Sho")
	c.login(yui, sho)
	c.values["$sho"] = sho.public()
	for _, p := range []*player{ren, yui, sho} {
		c.want(p, "PUT"+route+"/seat", clubapi.Entry{Name: p.Name, Bot: true}, nil)
	}
	c.say(aoi, `PUT /tournaments/$id/seat {"name":"Aoi","bot":true}`)
	c.say(aoi, `PUT /tournaments/$id/seat {"paused":true}`)
	c.say(aoi, "DELETE /tournaments/$id/seat")
	c.say(aoi, `POST /tournaments/$id/actions {"action":"remove","key":"$sho"}`)
	c.want(aoi, "POST"+route+"/actions", clubapi.Action{Action: "start"}, nil)

	room := c.awaitSeat(ren, route, hasTable(1)).Room
	c.say(ren, "GET /tournaments/$id/seat?seen=")
	first, second := c.sit(person("Ren"), room), c.sit(yui, room)
	c.until(first, hasCards)
	c.until(second, hasCards)
	c.awaitSeat(ren, route, func(seat clubapi.Seat) bool { return seat.Room == "" })
	c.say(nil, "GET /live?tournament=$id")
	c.say(aoi, `POST /tournaments/$id/actions {"action":"pause"}`)
	c.say(ren, "GET /tournaments/$id/seat")
	c.say(aoi, `POST /tournaments/$id/actions {"action":"resume"}`)
	c.say(aoi, `POST /tournaments/$id/actions {"action":"end"}`)
	first.leave(lifecycle.ErrLeave)
	c.awaitSeat(ren, route, isOver)
	c.say(aoi, `POST /tournaments/$id/actions {"action":"correct","round":1,"table":1,"winner":"$ren"}`)
	c.say(nil, "GET /tournaments/$id?seen=")
	c.say(nil, "GET /tournaments/$id/standings.csv")
	c.say(nil, "GET /tournaments/$id/matches.csv")
	c.say(nil, "GET /tournaments/$id/records.zip")
}

func (c *conversation) ofAdmins(aoi *player) {
	c.do(store.Action{Action: "admin", Key: aoi.public()})
	c.values["$invitation"] = c.say(aoi, `POST /admin/actions {"action":"invite","uses":2,"days":30}`)["invitation"]
	for _, action := range []string{
		`"name","name":"Tuesdays"`, `"members","on":true`, `"rename","key":"$sho","name":"Kai"`, `"unban","key":"$sho"`, `"ban","key":"$sho"`,
		`"unvoid","match":"$match"`, `"void","match":"$match"`,
	} {
		c.say(aoi, `POST /admin/actions {"action":`+action+"}")
	}
	c.say(nil, "GET ")
	c.say(nil, "GET /matches/$match")
	c.say(aoi, "GET /admin/players?q=Kai")
	c.say(aoi, "GET /admin/log?limit=1")
	c.logIn(person("Sora"), `,"invitation":"$invitation"`)
	c.say(aoi, "GET /admin/players?limit=1")
	c.say(aoi, "GET /admin/export")
	c.values["$backup"] = c.say(aoi, "GET /admin/backup")[""]
	c.say(aoi, "PUT /admin/backup $backup")
}

// say returns the answer's fields as text, and under "" the whole answer.
func (c *conversation) say(as *player, line string) map[string]string {
	c.Helper()
	c.settle()
	method, rest, _ := strings.Cut(line, " ")
	path, body, _ := strings.Cut(rest, " ")
	var inPath, inBody []string
	for word, value := range c.values {
		quoted, _ := json.Marshal(value)
		inPath, inBody = append(inPath, word, url.QueryEscape(value)), append(inBody, `"`+word+`"`, string(quoted), word, value)
	}
	path, body = strings.NewReplacer(inPath...).Replace(path), strings.NewReplacer(inBody...).Replace(body)
	request, err := http.NewRequestWithContext(c.Context(), method, c.url+Path+path, strings.NewReader(body))
	rig.Check(c, err)
	name := "anyone"
	if as != nil {
		name = as.Name
		request.Header.Set("Highlow-Token", as.token)
	}
	response, err := http.DefaultClient.Do(request)
	rig.Check(c, err)
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	rig.Check(c, err)
	if _, route := c.routes.Handler(request); response.StatusCode == http.StatusOK {
		c.answered[route] = true
	}

	kind, _, _ := strings.Cut(response.Header.Get("Content-Type"), ";")
	fields, shape := map[string]string{"": string(text)}, any(nil)
	if kind == "application/json" {
		var answer map[string]any
		rig.Check(c, json.Unmarshal(text, &answer))
		for name, value := range answer {
			fields[name] = fmt.Sprint(value)
		}
		shape = golden.Shape(answer, stableFields...)
	} else {
		shape = c.partsOf(kind, text)
	}
	shown, _ := json.Marshal(shape)
	fmt.Fprintf(&c.transcript, "\n%s > %s\n< %d %s %s\n", name, strings.TrimSpace(line), response.StatusCode, kind, shown)
	return fields
}

// partsOf says only what kind of file it is. Each kind has a golden file of its own.
func (c *conversation) partsOf(kind string, file []byte) map[string]string {
	parts := map[string]string{}
	switch first, _, _ := strings.Cut(strings.ReplaceAll(string(file), "\x00", "\n"), "\n"); kind {
	case "text/csv":
		for column := range strings.SplitSeq(strings.Trim(first, "\ufeff\r"), ",") {
			parts[column] = "COLUMN"
		}
	case "application/zip":
		archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
		rig.Check(c, err)
		for _, f := range archive.File {
			parts[matchID.ReplaceAllString(f.Name, "MATCH")] = "FILE"
		}
	default:
		parts["begins"] = first
	}
	return parts
}

var matchID = regexp.MustCompile(`[0-9a-f]{64}`)
