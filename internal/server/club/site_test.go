package club

import (
	"bytes"
	"cmp"
	"context"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/internal/client/link/socket"
	"github.com/logic-highlow/highlow/internal/play/bot"
	"github.com/logic-highlow/highlow/internal/protocol/digest"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
	"github.com/logic-highlow/highlow/internal/server/club/board"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/internal/server/referee"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/signaling"
)

var (
	secret = bytes.Repeat([]byte("s"), 32)
	oneSet = peer.Settings{Settings: game.Settings{Sets: 1}}
)

// A site is one node with a club, on loopback.
type site struct {
	testing.TB
	*Club
	database string
	fresh    func(testing.TB) string
	url      string
	stop     func()
}

func startSite(t testing.TB, config Config, server signaling.Config) *site {
	if server.Secret == nil {
		server.Secret = secret
	}
	judge := referee.New(&server)
	c, err := Open(t.Context(), config, &server, judge)
	rig.Check(t, err)
	sockets, err := signaling.New(server)
	rig.Check(t, err)
	c.Guard(sockets)
	mux := http.NewServeMux()
	mux.Handle("/", sockets)
	mux.Handle(Path, c)
	mux.Handle(Path+"/", c)
	web := httptest.NewServer(mux)
	s := &site{TB: t, Club: c, database: config.Database, url: web.URL}
	s.stop = sync.OnceFunc(func() {
		web.CloseClientConnections()
		web.Close()
		_ = sockets.Close()
		judge.Close()
		c.Close()
	})
	t.Cleanup(s.stop)
	return s
}

func (s *site) sibling() *site {
	return startSite(s.TB, Config{Database: s.database}, signaling.Config{})
}

func (s *site) do(a store.Action) store.Invitation {
	s.Helper()
	_, invitation, err := s.db.Do(s.Context(), "", a)
	rig.Check(s, err)
	return invitation
}

// A player is a real client, whose frames go by the server.
type player struct {
	driver.Config
	key     ed25519.PrivateKey
	token   string
	header  http.Header
	chooses game.Player // or nil, for a person
	mute    bool        // nothing of its reaches the referee
	rematch int
}

func newPlayer(name string) *player {
	seed := digest.Sum("a test's key", []byte(name))
	chooses, _ := bot.New("random", uint64(seed[0]))
	return &player{Config: driver.Config{Name: name, Rated: true, Insist: true, Settings: oneSet}, key: ed25519.NewKeyFromSeed(seed[:]), chooses: chooses}
}

// from gives the player an address, on a site that trusts loopback as a proxy.
func (p *player) from(address string) *player {
	p.header = http.Header{"X-Forwarded-For": {address}}
	return p
}

func (p *player) public() string { return identity.Show(p.key.Public().(ed25519.PublicKey)) }

type platform struct {
	socket.Opener
	driver.NoChannels
}

// muted has no line to the referee.
type muted struct {
	lifecycle.Conn
	events chan peer.ConnEvent
}

func (m muted) Events() <-chan peer.ConnEvent { return m.events }

func mute(ctx context.Context, conn lifecycle.Conn) muted {
	m := muted{conn, make(chan peer.ConnEvent, 4096)}
	go func() {
		for {
			select {
			case e := <-conn.Events():
				if e.Kind < peer.RefereeFound {
					m.events <- e
				}
			case <-ctx.Done():
				return
			}
		}
	}()
	return m
}

// A sitting is a player's time on a site.
type sitting struct {
	*lifecycle.Client
	leave   context.CancelCauseFunc
	updates chan lifecycle.Update
	waits   chan link.Waiting
	done    chan struct{}
	result  peer.Result
	err     error
}

func (s *site) sit(p *player, room string) *sitting {
	ctx, leave := context.WithCancelCause(s.Context())
	at := &sitting{leave: leave, updates: make(chan lifecycle.Update, 4096), waits: make(chan link.Waiting, 64), done: make(chan struct{})}
	search := p.Config
	search.Server, search.Room, search.OnWaiting = s.url, room, func(w link.Waiting) { at.waits <- w }
	sockets := platform{Opener: socket.Opener{Header: p.header}}
	at.Client = lifecycle.New(lifecycle.Config{
		Dial: func(ctx context.Context, search driver.Config) (lifecycle.Conn, error) {
			conn, err := driver.Dial(ctx, &sockets, search)
			if err == nil && p.mute {
				return mute(s.Context(), conn), nil
			}
			return conn, err
		},
		Search: search, Key: p.key, Player: p.chooses, Rematches: p.rematch > 0,
		OnUpdate: func(u lifecycle.Update) { at.updates <- u },
	})
	go func() {
		defer close(at.done)
		defer sockets.Wait()
		defer at.HangUp()
		ending, err := at.Play(ctx)
		at.result, at.err = ending.Result, err
	}()
	s.Cleanup(func() { <-at.done })
	return at
}

func (s *site) until(at *sitting, is func(lifecycle.Update) bool) lifecycle.Update {
	s.Helper()
	for {
		if u := rig.Receive(s, at.updates); is(u) {
			return u
		}
	}
}

// play returns each one's result, with the first in seat 0.
func (s *site) play(a, b *player) (results [2]peer.Result) {
	s.Helper()
	room := link.NewRoomCode()
	first := s.sit(a, room)
	select {
	case <-first.waits:
	case <-first.done:
		s.Fatal(first.err)
	}
	for seat, at := range []*sitting{first, s.sit(b, room)} {
		rig.Receive(s, at.done)
		rig.Check(s, at.err)
		results[seat] = at.result
	}
	return results
}

// refusalFor returns "" for a player who is let in.
func (s *site) refusalFor(p *player, room string) link.Code {
	s.Helper()
	person := *p
	person.chooses = nil // as a bot would wait
	at := s.sit(&person, room)
	select {
	case <-at.waits:
		at.leave(nil)
		<-at.done
		return ""
	case <-at.done:
	}
	refusal, ok := errors.AsType[link.Refusal](at.err)
	if !ok {
		s.Fatal(at.err)
	}
	return refusal.Code
}

// ask returns the status, and reads the answer into a pointer, or into bytes.
func (s *site) ask(as *player, route string, body, answer any) int {
	s.Helper()
	method, path, _ := strings.Cut(route, " ")
	text, isBytes := body.([]byte)
	if !isBytes {
		text, _ = json.Marshal(body)
	}
	request, err := http.NewRequestWithContext(s.Context(), method, s.url+Path+path, bytes.NewReader(text))
	rig.Check(s, err)
	if as != nil {
		maps.Copy(request.Header, as.header)
		request.Header.Set(clubapi.TokenHeader, as.token)
	}
	response, err := http.DefaultClient.Do(request)
	rig.Check(s, err)
	defer func() { _ = response.Body.Close() }()
	text, err = io.ReadAll(response.Body)
	rig.Check(s, err)
	if raw, ok := answer.(*[]byte); ok {
		*raw = text
	} else if answer != nil {
		rig.Check(s, json.Unmarshal(text, answer))
	}
	return response.StatusCode
}

func (s *site) want(as *player, route string, body, answer any) {
	s.Helper()
	var text []byte
	if status := s.ask(as, route, body, &text); status != http.StatusOK {
		s.Fatalf("%s: %d %s", route, status, text)
	}
	if raw, ok := answer.(*[]byte); ok {
		*raw = text
	} else if answer != nil {
		rig.Check(s, json.Unmarshal(text, answer))
	}
}

// refuses also checks that nothing was stored. So it is not for a site with a running
// tournament or a match in play, where the club writes by itself.
func (s *site) refuses(as *player, route string, body any, status int, code link.Code) {
	s.Helper()
	before, err := s.db.Revision(s.Context())
	var answer struct{ Code, Message string }
	if got := s.ask(as, route, body, &answer); got != status || answer.Code != string(code) || answer.Message == "" {
		s.Errorf("%.80s: %d %+v, want %d %s", route, got, answer, status, code)
	}
	after, unknown := s.db.Revision(s.Context())
	if rig.Check(s, cmp.Or(err, unknown)); after != before {
		s.Errorf("%.80s changed the club", route)
	}
}

func (s *site) proof(p *player, host string) map[string]any {
	var fresh struct{ Challenge string }
	s.want(nil, "GET /login", nil, &fresh)
	host = cmp.Or(host, strings.TrimPrefix(s.url, "http://"))
	return map[string]any{"key": p.public(), "challenge": fresh.Challenge, "host": host, "proof": identity.Login.Prove(p.key, fresh.Challenge, host)}
}

func (s *site) login(players ...*player) {
	s.Helper()
	for _, p := range players {
		var answer struct{ Token string }
		s.want(nil, "POST /login", s.proof(p, ""), &answer)
		p.token = answer.Token
	}
}

func (s *site) settle() {
	s.catchUp(s.Context(), rig.Patience)
	s.rater.await(s.Context(), s.roster.seen())
}

func (s *site) bots() []board.Standing {
	s.Helper()
	s.settle()
	var answer page[board.Standing]
	s.want(nil, "GET /leaderboard?bots=true", nil, &answer)
	return answer.Players
}

type listing struct {
	Matches []struct {
		Match   string
		Players [2]listedSeat
		Winner  game.Seat
	}
	Next string
}

func (s *site) list(query string) (l listing) {
	s.Helper()
	s.want(nil, "GET /matches"+query, nil, &l)
	return l
}

func inPath(p *player) string { return url.PathEscape(p.public()) }
