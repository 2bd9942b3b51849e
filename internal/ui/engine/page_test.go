package engine

import (
	"encoding/json"
	"sync"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
)

// shownFrame is a frame as a page reads it.
type shownFrame struct {
	frame
	View struct {
		Seat   int
		Phase  string
		Base   int
		Deck   []game.Slot
		Legal  []game.Action
		Events []json.RawMessage
	} `json:"view"`
}

// A page stands in for the browser, with one match.
type page struct {
	t        *testing.T
	engine   *Engine
	turn     sync.Mutex // for Receive
	inbox    chan Message
	frames   []shownFrame
	practice string    // as last stored
	kept     []Message // of practice
}

func newPage(t *testing.T) *page {
	p := &page{t: t, inbox: make(chan Message, 4096)}
	p.engine = New(func(m Message) {
		switch {
		case m.Type == "store_practice":
			p.practice = string(m.JSON)
		case m.Type == "store_keep" && p.practice != "":
			p.kept = append(p.kept, m)
		default:
			p.inbox <- m
		}
	})
	return p
}

func (p *page) send(m Message) {
	p.turn.Lock()
	defer p.turn.Unlock()
	p.engine.Receive(m)
}

func (p *page) tell(kind, body string) { p.send(Message{Type: kind, Match: 1, JSON: []byte(body)}) }

func (p *page) act(a game.Action) {
	p.tell("command", `{"kind":"act","action":`+string(encode(a))+`}`)
}

// await returns the next message of a kind, and keeps the frames on the way.
func (p *page) await(kind string) Message {
	p.t.Helper()
	for {
		select {
		case m := <-p.inbox:
			if m.Type == "frame" {
				p.frames = append(p.frames, decode[shownFrame](p.t, m))
			}
			if m.Type == kind {
				return m
			}
			if m.Type == "failure" {
				p.t.Fatalf("waiting for %s: %s", kind, m.JSON)
			}
		case <-time.After(20 * time.Second):
			p.t.Fatalf("no %s came", kind)
		}
	}
}

// latest returns the last frame of a practice, which sends them all at once.
func (p *page) latest() shownFrame {
	p.t.Helper()
	for len(p.inbox) > 0 {
		p.await("frame")
	}
	return p.frames[len(p.frames)-1]
}

func (p *page) finish() shownFrame {
	p.t.Helper()
	for p.latest().Result == nil {
		p.act(p.latest().View.Legal[0])
	}
	return p.latest()
}

func (p *page) wantFailure(code string) {
	p.t.Helper()
	if f := decode[failure](p.t, p.await("failure")); string(f.Code) != code {
		p.t.Errorf("failure %+v, want %s", f, code)
	}
}

func decode[T any](t *testing.T, m Message) (body T) {
	t.Helper()
	if err := json.Unmarshal(m.JSON, &body); err != nil {
		t.Errorf("%s: %v", m.Type, err)
	}
	return body
}
