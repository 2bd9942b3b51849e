package e2e

import (
	"slices"
	"sync/atomic"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
)

// An aim is a kind of moment, as the victim's opponent sees it.
type aim struct {
	name   string
	atMost int // of those moments may pass first; every match has more
	holds  func(peer.Update) bool
}

var aims = []aim{
	{"draft", 3, inPhase(game.PhaseRank, game.PhasePick)},
	{"shuffle", 3, inPhase(game.PhaseDeal)},
	{"call", 5, inPhase(game.PhaseCall)},
	{"audit", 2, func(u peer.Update) bool { return u.View.Phase == game.PhaseAudit && !isLastAudit(u) }},
	{"last message", 0, isLastAudit},
}

func inPhase(phases ...game.Phase) func(peer.Update) bool {
	return func(u peer.Update) bool { return slices.Contains(phases, u.View.Phase) }
}

func isLastAudit(u peer.Update) bool {
	state := u.View.State()
	return state.Phase() == game.PhaseAudit && state.Answer(game.Answer{}, new(game.Log)) == nil && state.Phase() == game.PhaseOver
}

type fault struct {
	kill bool // or else cut off
	path peer.Path
}

var faults = []fault{{true, peer.Direct}, {true, peer.WebSocket}, {false, peer.Direct}, {false, peer.WebSocket}}

func (f fault) String() string {
	if f.kill {
		return "killed on " + string(f.path)
	}
	return "cut off on " + string(f.path)
}

// A watchedConn remembers its latest pipe, and can lose what the first has in flight.
type watchedConn struct {
	*rtc.Conn
	events chan peer.ConnEvent
	lose   chan struct{} // close it to lose the frames that are still unread
	latest atomic.Pointer[peer.Pipe]
}

func watch(t *testing.T, conn *rtc.Conn) *watchedConn {
	w := &watchedConn{Conn: conn, events: make(chan peer.ConnEvent), lose: make(chan struct{})}
	go w.forward(t.Context().Done())
	return w
}

func (w *watchedConn) forward(stop <-chan struct{}) {
	for pipes := 0; ; {
		var e peer.ConnEvent
		select {
		case e = <-w.Conn.Events():
		case <-stop:
			return
		}
		var lost <-chan struct{}
		if e.Kind == peer.PipeOpened {
			pipes++
			w.latest.Store(&e.Pipe)
		} else if e.Kind == peer.FrameReceived && pipes == 1 {
			lost = w.lose
		}
		select {
		case <-lost:
			continue
		default:
		}
		select {
		case w.events <- e:
		case <-lost:
		case <-stop:
		}
	}
}

func (w *watchedConn) Events() <-chan peer.ConnEvent { return w.events }
func (w *watchedConn) pipe() peer.Pipe               { return *w.latest.Load() }
