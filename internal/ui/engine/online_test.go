package engine

import (
	"bytes"
	"encoding/json"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/signaling"
)

// A tab is a page with WebSockets and storage but no WebRTC, so it plays over
// the server's relay.
type tab struct {
	*page
	server string
	key    byte
	outage atomic.Int32 // this many sockets will fail to open

	mu      sync.Mutex
	sockets map[int]*websocket.Conn
	saved   json.RawMessage
	record  []byte
	kept    []keptMatch
}

func newServer(t *testing.T) string {
	server, err := signaling.New(signaling.Config{NoRateLimit: true})
	if err != nil {
		t.Fatal(err)
	}
	listener := httptest.NewServer(server)
	t.Cleanup(func() {
		_ = server.Close()
		listener.Close()
	})
	return listener.URL
}

func newTab(t *testing.T, server string, key byte) *tab {
	b := &tab{page: newPage(t), server: server, key: key, sockets: map[int]*websocket.Conn{}}
	b.engine = New(b.carryOut)
	return b
}

func (b *tab) carryOut(m Message) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch socket := b.sockets[m.ID]; {
	case m.Type == "open_socket":
		go b.runSocket(m.ID, decode[struct{ URL string }](b.t, m).URL)
	case m.Type == "open_channel":
		go b.report("channel_closed", m.ID, "")
	case m.Type == "write" && socket != nil:
		_ = socket.WriteMessage(websocket.TextMessage, []byte(decode[string](b.t, m)))
	case m.Type == "close" && socket != nil:
		_ = socket.Close()
	case m.Type == "store_begin":
		b.saved, b.record = m.JSON, bytes.Clone(m.Bytes)
	case m.Type == "store_append":
		b.record = append(b.record, m.Bytes...)
	case m.Type == "store_end":
		if b.saved, b.record = nil, nil; m.JSON != nil {
			b.kept = append(b.kept, decode[keptMatch](b.t, m))
		}
	default:
		b.inbox <- m
	}
}

func (b *tab) report(kind string, id int, text string) {
	b.send(Message{Type: kind, Match: 1, ID: id, JSON: encode(text)})
}

func (b *tab) runSocket(id int, url string) {
	defer b.report("socket_closed", id, "")
	if b.outage.Add(-1) >= 0 {
		return
	}
	socket, _, err := websocket.DefaultDialer.Dial(url, nil)
	if err != nil {
		return
	}
	b.mu.Lock()
	b.sockets[id] = socket
	b.mu.Unlock()
	b.report("socket_opened", id, "")
	for {
		_, text, err := socket.ReadMessage()
		if err != nil {
			return
		}
		b.report("socket_message", id, string(text))
	}
}

// play resumes if s is nil.
func (b *tab) play(s *search) {
	request := map[string]any{"server": b.server, "key": bytes.Repeat([]byte{b.key}, 32), "search": s}
	if b.saved != nil {
		request["saved"] = b.saved
	}
	b.send(Message{Type: "play", Match: 1, JSON: encode(request), Bytes: b.record})
}

func (b *tab) until(holds func(shownFrame) bool) shownFrame {
	b.t.Helper()
	for {
		b.await("frame")
		if f := b.frames[len(b.frames)-1]; holds(f) {
			return f
		}
	}
}

func (b *tab) leave(how string) {
	b.t.Helper()
	b.tell(how, "")
	b.await("ended")
}

func (b *tab) reload() *tab {
	b.leave("suspend")
	next := newTab(b.t, b.server, b.key)
	next.saved, next.record = b.saved, b.record
	return next
}

func mayChoose(f shownFrame) bool { return len(f.View.Legal) > 0 }
func hasEnded(f shownFrame) bool  { return f.Result != nil }

// meet takes two tabs to their first ranking.
func meet(t *testing.T) (a, b *tab) {
	server := newServer(t)
	a, b = newTab(t, server, 1), newTab(t, server, 2)
	a.play(&search{Name: "Aoi", Room: "ABCD"})
	a.await("waiting")
	b.play(&search{Name: "Ren", Room: "abcd", Existing: true})
	for _, each := range []*tab{a, b} {
		each.act(each.until(mayChoose).View.Legal[0])
	}
	for _, each := range []*tab{a, b} {
		each.until(func(f shownFrame) bool { return f.View.Phase == "rank" && mayChoose(f) })
	}
	return a, b
}

func TestLeavingResignsAndKeepsAValidRecord(t *testing.T) {
	a, b := meet(t)
	a.leave("leave")
	if f := b.until(hasEnded); f.Result.Reason != peer.ReasonResigned || int(f.Result.Winner) != f.View.Seat {
		t.Errorf("the opponent saw %+v", f.Result)
	}
	b.await("ended")
	for _, each := range []*tab{a, b} {
		each.tell("record", "")
		report, _ := peer.Verify(bytes.NewReader(each.await("reply").Bytes))
		if report.Verdict != peer.Valid || each.saved != nil || len(each.kept) != 1 {
			t.Errorf("the record is %s; saved %s; kept %v", report.Verdict, each.saved, each.kept)
		}
	}
}

func TestAReloadResumesAndARematchFollows(t *testing.T) {
	a, b := meet(t)
	match := a.frames[len(a.frames)-1].Match
	a = a.reload()
	a.play(nil)
	if f := a.until(func(shownFrame) bool { return true }); !f.Reset || f.Match != match || f.View.Phase != "rank" || len(f.Log) == 0 {
		t.Errorf("the first frame has reset %v, phase %s and %d lines", f.Reset, f.View.Phase, len(f.Log))
	}
	a.tell("command", `{"kind":"resign"}`)
	for _, each := range []*tab{a, b} {
		each.until(hasEnded)
		each.tell("command", `{"kind":"rematch"}`)
	}
	for _, each := range []*tab{a, b} {
		each.until(func(f shownFrame) bool { return f.Match != match && mayChoose(f) })
	}
	a.leave("leave")
	b.await("ended")
	if len(b.kept) != 2 {
		t.Errorf("kept %v, want both matches", b.kept)
	}
}

func TestASavedMatchIsDroppedOnlyIfItsTicketHasExpired(t *testing.T) {
	for code, spoil := range map[string]func(*tab){
		"bad_ticket":    func(a *tab) { a.server = newServer(a.t) },
		"cannot_resume": func(a *tab) { a.key++ },
	} {
		t.Run(code, func(t *testing.T) {
			a, b := meet(t)
			b.leave("suspend")
			a = a.reload()
			spoil(a)
			a.play(nil)
			a.wantFailure(code)
			a.await("ended")
			if dropped := a.saved == nil; dropped != (code == "bad_ticket") || dropped != (len(a.kept) == 1) {
				t.Errorf("dropped %t, with %d records kept", dropped, len(a.kept))
			}
		})
	}
}

func TestASavedMatchWithoutATicketIsDropped(t *testing.T) {
	a, _ := meet(t)
	a = a.reload()
	a.saved = []byte(`{}`)
	a.play(nil)
	if a.wantFailure("bad_ticket"); a.saved != nil || len(a.kept) != 1 {
		t.Errorf("%s is saved, with %d records kept", a.saved, len(a.kept))
	}
}

func TestResumingWaitsForTheServerButAFirstSearchOnlyAMoment(t *testing.T) {
	a, _ := meet(t)
	a = a.reload()
	a.outage.Store(2)
	a.play(nil)
	a.until(func(f shownFrame) bool { return f.Path == "websocket" })

	stranger := newTab(t, a.server, 3)
	stranger.outage.Store(1)
	stranger.play(&search{})
	stranger.await("waiting")
	stranger.leave("leave")

	stranger = newTab(t, a.server, 3)
	stranger.outage.Store(1000)
	stranger.play(&search{})
	stranger.wantFailure("no_server")
}

func TestASearchFailsWithACode(t *testing.T) {
	server := newServer(t)
	for code, s := range map[string]search{
		"no_room":      {Room: "ABCD", Existing: true},
		"bad_room":     {Room: "!"},
		"bad_settings": {Settings: peer.Settings{Clock: -2}},
	} {
		a := newTab(t, server, 1)
		a.play(&s)
		a.wantFailure(code)
	}
}

func TestALockedRankingShowsAgainAfterAReload(t *testing.T) {
	a, b := meet(t)
	legal := a.frames[len(a.frames)-1].View.Legal
	choice := legal[len(legal)-1]
	a.act(choice)
	a.until(func(f shownFrame) bool { return !mayChoose(f) })
	a = a.reload()
	a.play(nil)
	if f := a.until(func(f shownFrame) bool { return f.Reset }); !slices.Equal(f.Ranking, choice.Ranking[:]) {
		t.Errorf("%v came back as %v", choice, f.Ranking)
	}
	a.leave("leave")
	b.await("ended")
	if slices.ContainsFunc(b.frames, func(f shownFrame) bool { return f.Ranking != nil }) {
		t.Error("the opponent was shown a ranking")
	}
}
