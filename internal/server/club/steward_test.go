package club

import (
	"bytes"
	"cmp"
	"context"
	"crypto/ed25519"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client"
	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/internal/play/tournament"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
	"github.com/logic-highlow/highlow/signaling"
)

func withEvening(t *testing.T) *site {
	t.Parallel()
	return startSite(t, Config{Database: store.FileIn(t.TempDir())}, signaling.Config{})
}

// A deadEnd is a conn whose pipe leads only to the test.
type deadEnd struct {
	pairing peer.Pairing
	events  chan peer.ConnEvent
	sent    chan []byte
}

func (l deadEnd) Pairing() peer.Pairing         { return l.pairing }
func (l deadEnd) Events() <-chan peer.ConnEvent { return l.events }
func (l deadEnd) Send(frame []byte)             { l.sent <- frame }
func (deadEnd) Close()                          {}
func (deadEnd) Path() peer.Path                 { return peer.WebSocket }

func (s *site) helloFor(pairing peer.Pairing, key ed25519.PrivateKey) []byte {
	l := deadEnd{pairing, make(chan peer.ConnEvent, 1), make(chan []byte, 16)}
	l.events <- peer.ConnEvent{Kind: peer.PipeOpened, Pipe: l}
	ctx, stop := context.WithCancel(s.Context())
	defer stop()
	go func() { _, _ = peer.Play(ctx, l, peer.Config{Name: "Mal", Key: key}) }()
	return rig.Receive(s, l.sent)
}

func TestACopiedHelloDoesNotTakeTheTable(t *testing.T) {
	s, aoi, mal := withEvening(t), newPlayer("Aoi"), newPlayer("Mal")
	route := s.organise(clubapi.Order{Rounds: 1}, aoi, mal)
	room := s.awaitSeat(aoi, route, hasTable(1)).Room

	// Mal keeps Aoi's hello, sends none, and shows the referee a match of the two.
	first := s.sit(aoi, room)
	rig.Receive(s, first.waits)
	search := mal.Config
	search.Server, search.Room, search.Key = s.url, room, mal.key
	conn, err := driver.Dial(s.Context(), new(platform), search)
	rig.Check(s, err)
	defer conn.Suspend()
	var line peer.Pipe
	var copied []byte
	for line == nil || copied == nil {
		switch e := rig.Receive(s, conn.Events()); {
		case e.Kind == peer.RefereeFound:
			line = e.Pipe
		case e.Kind == peer.FrameReceived && copied == nil:
			copied = e.Frame
		}
	}
	first.leave(nil)
	rig.Receive(s, first.done)
	hellos := ruling.Batch{Frames: [][]byte{copied, s.helloFor(conn.Pairing(), mal.key)}}
	line.Send(ruling.ToReferee{Call: &ruling.Call{Pairing: conn.Pairing().Signed}, Batch: hellos}.Encode())
	rig.Until(s, "the referee to have it", func() bool { return len(s.ownLive()) == 1 })
	rig.Check(s, s.reportMeetings(s.Context(), s.ownLive()))

	honest, cheat := s.sit(aoi, room), s.sit(mal, room)
	rig.Receive(s, honest.done)
	rig.Receive(s, cheat.done)
	if rig.Check(s, honest.err); s.awaitSeat(aoi, route, isOver).Table.Match != honest.result.Match {
		s.Error("the match that was played does not count")
	}
}

func TestAnEntrantPlaysTheNextRoundAfterTakingUpAnOldMatch(t *testing.T) {
	s, aoi, ren := withEvening(t), newPlayer("Aoi"), person("Ren")
	profile, err := datadir.OpenProfile(t.TempDir())
	records, unopened := datadir.OpenRecords(t.TempDir())
	rig.Check(t, cmp.Or(err, unopened))
	defer func() { _ = profile.Close() }()
	aoi.key = profile.Key()
	route := s.organise(clubapi.Order{System: tournament.Knockout, Final: 2}, aoi, ren)
	run := func(ctx context.Context) <-chan error {
		config := client.Config{Dial: rtc.Config{Server: s.url, Name: "Aoi", RelayOnly: true, Loopback: true}, Player: aoi.chooses, Profile: profile, Records: records}
		e, err := client.NewEntrant(config, strings.TrimPrefix(route, " /tournaments/"))
		rig.Check(t, err)
		e.OnSeat, e.OnMatch = func(clubapi.Seat) {}, func(client.Match) error { return nil }
		done := make(chan error, 1)
		go func() { done <- e.Run(ctx) }()
		return done
	}
	isAwaited := func(u lifecycle.Update) bool {
		return u.View.Phase == game.PhaseReady && u.View.Sealed[u.View.Seat.Other()]
	}

	ctx, stop := context.WithCancel(t.Context())
	stopped, at := run(ctx), s.sit(ren, s.awaitSeat(ren, route, hasTable(1)).Room)
	s.until(at, isAwaited)
	stop()
	_ = rig.Receive(t, stopped)
	at.leave(lifecycle.ErrLeave)
	room := s.awaitSeat(ren, route, hasTable(2)).Room

	done, at := run(t.Context()), s.sit(ren, room)
	s.until(at, isAwaited)
	at.leave(lifecycle.ErrLeave)
	if rig.Check(t, rig.Receive(t, done)); s.awaitSeat(aoi, route, isOver).Points != 2 {
		t.Error("the entrant has lost a round")
	}
}

func TestEndingWaitsForAMatchThatHasJustBegun(t *testing.T) {
	s, aoi, ren := withEvening(t), person("Aoi"), person("Ren")
	route := s.organise(clubapi.Order{}, aoi, ren)
	room := s.awaitSeat(aoi, route, hasTable(1)).Room
	s.sit(aoi, room)
	s.sit(ren, room)
	rig.Until(s, "the referee to have it", func() bool { live := s.ownLive(); return len(live) == 1 && !live[0].OneSided })
	var shown clubapi.Tournament
	if s.want(aoi, "POST"+route+"/actions", clubapi.Action{Action: tournament.End}, &shown); shown.Rounds[0][0].State != tournament.Playing {
		t.Errorf("%+v", shown.Rounds)
	}
}

func TestWaitsStartAfreshAfterTheClubsOwnTrouble(t *testing.T) {
	s := withEvening(t)
	backup := filepath.Join(t.TempDir(), "backup.db")
	rig.Check(t, s.db.Backup(t.Context(), backup))
	file, err := os.ReadFile(backup)
	rig.Check(t, err)
	for name, trouble := range map[string]func(){
		"a restore": func() {
			rig.Check(t, s.db.Restore(t.Context(), "", bytes.NewReader(file), true))
			s.settle()
		},
		"a database that hangs": func() {
			s.noteHealth(&s.health.reading, context.DeadlineExceeded)
			s.noteHealth(&s.health.reading, nil)
		},
	} {
		s.steady.Store(0)
		began := time.Now().Unix()
		if trouble(); s.steady.Load() < began {
			t.Errorf("%s leaves the waits running", name)
		}
	}
}

func TestANodeWithoutTheDatabaseHoldsUpTimeOuts(t *testing.T) {
	t.Parallel()
	_, port := rig.StartNATS(t, "-1")
	node := signaling.Config{NATS: "nats://127.0.0.1:" + port, Secret: secret}
	s := startSite(t, Config{Database: store.FileIn(t.TempDir())}, node)
	heldUp := func(allHeard time.Duration) bool {
		s.steady.Store(0)
		rig.Check(t, s.findMatches(t.Context(), &attendance{allHeard: time.Now().Add(-allHeard)}, nil))
		return s.steady.Load() != 0
	}
	rig.Until(t, "a lone node to hold up nothing", func() bool { return !heldUp(time.Second) })

	// Its players may be at their tables, but it cannot say so.
	silent, err := signaling.New(node)
	rig.Check(t, err)
	defer func() { _ = silent.Close() }()
	rig.Until(t, "the nodes to meet", func() bool { return s.server.Load().Stats().Nodes == 2 })
	if !heldUp(time.Second) {
		t.Error("the waits run on")
	}
	rig.Until(t, "a long silence to hold up nothing", func() bool { return !heldUp(muteTime) })
}

func TestAnEntrantOutlastsAProxyAndADatabaseThatFail(t *testing.T) {
	s, aoi, ren := withEvening(t), newPlayer("Aoi"), person("Ren")
	route := s.organise(clubapi.Order{}, aoi, ren)
	s.want(aoi, "POST"+route+"/actions", clubapi.Action{Action: tournament.End}, nil)
	s.awaitSeat(aoi, route, isOver)

	const down = `{"code":"club_down"}`
	type answer struct {
		status int
		body   string
	}
	// The first is for its entry. Then it is told of an evening that goes on, and asks for its seat.
	answers := make(chan answer, 5)
	for _, a := range []answer{{503, down}, {200, `{"state":"running","rank":1,"stamp":"old"}`}, {404, "no backend"}, {502, ""}, {503, down}} {
		answers <- a
	}
	close(answers)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/seat") {
			if a, due := <-answers; due {
				http.Error(w, a.body, a.status)
				return
			}
		}
		s.ServeHTTP(w, r)
	}))
	defer proxy.Close()

	config := client.Config{Dial: rtc.Config{Server: proxy.URL, Name: "Aoi"}, Player: aoi.chooses}
	e, err := client.NewEntrant(config, strings.TrimPrefix(route, " /tournaments/"))
	rig.Check(t, err)
	var last clubapi.Seat
	e.OnSeat = func(seat clubapi.Seat) { last = seat }
	if err := e.Run(t.Context()); err != nil || !isOver(last) || len(answers) > 0 {
		t.Errorf("with %d answers to come, it stops at %+v: %v", len(answers), last, err)
	}
}
