package driver

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/peer"
)

// A stage is a Platform that pairs at once, in seat 0, and whose channels open
// at once. It answers within each call, as the contract allows.
type stage struct {
	settings string
	channels chan func(link.Event) // how to speak for each channel
}

type stageSocket struct {
	paired string
	report func(link.Event)
}

type stageChannel struct{}

func (s *stage) OpenSocket(_ string, report func(link.Event)) Socket {
	report(link.SocketOpened{})
	return stageSocket{`{"type":"paired","seat":0,"opponent":"\u001b[m","settings":` + s.settings + `}`, report}
}

func (s *stage) OpenChannel(_ link.OpenChannel, report func(link.Event)) Channel {
	report(link.ChannelOpened{Path: link.Direct})
	s.channels <- report
	return stageChannel{}
}

func (s stageSocket) Write(text []byte) {
	switch m, _ := link.Decode(text); m.Type {
	case link.TypeJoin, link.TypeResume:
		s.report(link.SocketMessage{Text: []byte(s.paired)})
	case link.TypePing:
		s.report(link.SocketMessage{Text: []byte(`{"type":"pong"}`)})
	}
}

func (stageSocket) Close()               {}
func (stageChannel) AcceptAnswer(string) {}
func (stageChannel) AddCandidate(string) {}
func (stageChannel) Write([]byte, bool)  {}
func (stageChannel) Close()              {}

func dial(t *testing.T, settings string) (*stage, *Conn, error) {
	s := &stage{settings, make(chan func(link.Event), 3*maxBacklog)}
	conn, err := Dial(t.Context(), s, Config{Server: "stage"})
	if err == nil {
		t.Cleanup(func() { _ = conn.Close() })
	}
	return s, conn, err
}

func expect(t *testing.T, conn *Conn, kind peer.ConnEventKind) peer.ConnEvent {
	t.Helper()
	event := <-conn.Events()
	if event.Kind != kind {
		t.Fatalf("got %+v, want kind %d", event, kind)
	}
	return event
}

func TestConstantsAgreeWithPeer(t *testing.T) {
	if link.MaxFrame != peer.MaxFrame ||
		[...]peer.Path{peer.Path(link.Direct), peer.Path(link.TURN), peer.Path(link.WebSocket)} != [...]peer.Path{peer.Direct, peer.TURN, peer.WebSocket} {
		t.Error("link and peer differ")
	}
}

func TestServerIsNotTrusted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		if _, conn, err := dial(t, "{}"); err != nil || conn.Opponent() != link.Anonymous {
			t.Errorf("a name that steers terminals got through: %v", err)
		}
		for _, settings := range []string{`{"sets":99}`, `{"format":"poker"}`} {
			if _, _, err := dial(t, settings); err == nil || !strings.Contains(err.Error(), "settings") {
				t.Errorf("settings %s: %v", settings, err)
			}
		}
	})
}

func TestOldChannelIsNotHeardOnTheNextPipe(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, conn, _ := dial(t, "{}")
		old, oldPipe := <-s.channels, expect(t, conn, peer.PipeOpened).Pipe
		oldPipe.Close()
		expect(t, conn, peer.PipeLost)
		expect(t, conn, peer.PipeOpened)

		oldPipe.Close()
		old(link.ChannelMessage{Data: []byte("old")})
		old(link.ChannelClosed{})
		(<-s.channels)(link.ChannelMessage{Data: []byte("new")})
		if frame := expect(t, conn, peer.FrameReceived).Frame; string(frame) != "new" {
			t.Errorf("got %q", frame)
		}
	})
}

func TestPathFollowsTheChannel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, conn, _ := dial(t, "{}")
		report, pipe := <-s.channels, expect(t, conn, peer.PipeOpened).Pipe
		report(link.ChannelOpened{Path: link.TURN})
		if synctest.Wait(); pipe.Path() != peer.TURN {
			t.Errorf("the path is %s", pipe.Path())
		}
	})
}

func TestFloodBreaksThePipe(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, conn, _ := dial(t, "{}")
		report := <-s.channels
		for range 4 * maxBacklog {
			report(link.ChannelMessage{})
		}
		synctest.Wait()
		expect(t, conn, peer.PipeOpened)
		frames := 0
		for (<-conn.Events()).Kind == peer.FrameReceived {
			frames++
		}
		if frames > maxBacklog {
			t.Errorf("%d frames were held", frames)
		}
		expect(t, conn, peer.PipeOpened)
	})
}

func TestConnThatNobodyReadsFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, conn, _ := dial(t, "{}")
		for range maxBacklog + 1 { // two events each
			(<-s.channels)(link.ChannelClosed{})
		}
		synctest.Wait()
		for event := range conn.Events() {
			if errors.Is(event.Err, errUnread) {
				return
			}
		}
	})
}

// A slowStage takes a ticket, and its channels take time to open.
type slowStage struct {
	away  bool
	delay time.Duration
}

func (s slowStage) OpenSocket(_ string, report func(link.Event)) Socket {
	report(link.SocketOpened{})
	return stageSocket{fmt.Sprintf(`{"type":"paired","seat":0,"away":%t}`, s.away), report}
}

func (s slowStage) OpenChannel(_ link.OpenChannel, report func(link.Event)) Channel {
	time.AfterFunc(s.delay, func() { report(link.ChannelOpened{Path: link.Direct}) })
	return stageChannel{}
}

func TestAReturnOpensItsChannelBeforeTheSavedMatchIsChecked(t *testing.T) {
	for s, want := range map[slowStage]time.Duration{
		{delay: headStart / 2}: headStart / 2,
		{delay: 2 * headStart}: headStart,
		{away: true}:           0,
	} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			conn, err := Dial(t.Context(), s, Config{Server: "stage", Ticket: "ticket"})
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = conn.Close() }()
			if took := time.Since(began); took != want {
				t.Errorf("%+v: Dial took %v, want %v", s, took, want)
			}
			for !s.away {
				if event := <-conn.Events(); event.Kind == peer.PipeOpened {
					if path := event.Pipe.Path(); path != peer.Direct {
						t.Errorf("%+v: the path is %s", s, path)
					}
					break
				}
			}
		})
	}
}
