//go:build !js

package link

import (
	"bytes"
	"net/url"
	"strings"
	"testing"
	"time"
)

// A world gives a machine only the events that its effects make possible, and
// fails on an effect that makes no sense after those before it.
type world struct {
	*testing.T
	machine *Machine
	now     time.Time

	dialing, socket, channel bool
	matched, pipe, ended     bool
}

func (w *world) step(event Event) {
	for _, effect := range w.machine.Step(w.now, event) {
		if !w.admits(effect) {
			w.Fatalf("on %T: %s", event, show(effect))
		}
	}
	if w.dialing {
		w.dialing = false
		w.step(SocketOpened{})
	}
}

func (w *world) admits(effect Effect) bool {
	ok := !w.ended
	turn := func(state *bool, to bool) { ok, *state = ok && *state != to, to }
	switch e := effect.(type) {
	case OpenSocket:
		turn(&w.socket, true)
		w.dialing = true
	case CloseSocket:
		turn(&w.socket, false)
	case WriteSocket:
		_, err := Decode(e.Text)
		return ok && w.socket && err == nil
	case OpenChannel:
		turn(&w.channel, true)
	case CloseChannel:
		turn(&w.channel, false)
	case AcceptAnswer, AddCandidate, WriteChannel:
		return ok && w.channel
	case Matched:
		turn(&w.matched, true)
		return ok && (e.Seat == 0 || e.Seat == 1)
	case PipeOpened:
		turn(&w.pipe, true)
		return ok && w.matched
	case PipeLost:
		turn(&w.pipe, false)
	case PathChanged:
		return ok && w.pipe
	case FrameReceived:
		return ok && w.pipe && len(e.Frame) <= MaxFrame
	case OpponentLeft, ServerLost, ServerFound:
		return ok && w.matched
	case Ended:
		w.ended = true
		return ok && !w.socket && !w.channel && (e.Err == nil || !strings.ContainsAny(e.Err.Error(), "\x1b\n"))
	}
	return ok
}

// line takes a word for something that happens, or else a message from the server.
func (w *world) line(text string) {
	switch {
	case text == "tick":
		if due := w.machine.Deadline(); due.After(w.now) {
			w.now = due
		}
		w.step(Tick{})
	case text == "leave":
		w.step(Leave{ForGood: true})
	case text == "open" && w.channel:
		w.step(ChannelOpened{Direct})
	case text == "shut" && w.channel:
		w.step(ChannelClosed{})
	case text == "drop" && w.socket:
		w.step(SocketClosed{})
	case w.socket:
		// Seat 0 numbers its pipes at random, so $ stands for the present one.
		w.step(SocketMessage{bytes.ReplaceAll([]byte(text), []byte("$"), mustMarshal(w.machine.pipe.id))})
	}
}

func FuzzServerMessages(f *testing.F) {
	current := func(kind, more string) string { return strings.Replace(sig(kind, 0, more), ":0", ":$", 1) }
	for _, lines := range [][]string{
		{"{'type':'waiting','online':2}", paired(0, ",'ice':[{'urls':['turn:t']}]"), current("answer", ",'sdp':'A'"), "open", "shut", "tick", bye},
		{paired(1, ""), sig("candidate", 7, ",'candidate':'c'"), sig("offer", 7, ",'sdp':'O'"), "open", "drop", "tick", paired(1, ",'away':true"), "{'type':'back'}", "leave", current("closed", "")},
		{paired(0, ""), "tick", current("fallback", ""), "{'type':'relay','pipe':$,'frame':'aGk='}", "{'type':'left'}", "{'type':'pong'}"},
		{paired(1, ""), sig("fallback", 7, ""), "{'type':'error','code':'too_fast','message':'m'}", "tick", "{'type':'error','code':'bad_ticket'}"},
	} {
		for _, resume := range []bool{false, true} {
			f.Add(resume, false, strings.ReplaceAll(strings.Join(lines, "\n"), "'", `"`))
		}
	}
	f.Fuzz(func(t *testing.T, resume, relayOnly bool, lines string) {
		config := Config{Hello: Message{Type: TypeJoin}, RelayOnly: relayOnly}
		if resume {
			config.Hello.Type = TypeResume
		}
		w := &world{T: t, machine: NewMachine(config), now: time.Unix(1e9, 0)}
		w.step(Start{})
		for line := range strings.SplitSeq(lines, "\n") {
			w.line(line)
			if message, err := Decode([]byte(line)); err == nil {
				if _, err := Decode(message.Encode()); err != nil {
					t.Errorf("%q cannot be passed on: %v", line, err)
				}
			}
		}
	})
}

func FuzzInvitation(f *testing.F) {
	for _, seed := range []string{"abcd", "https://example.org/play/#K7QX", "localhost:8080/?room=abcd&x", "ws://[::1]:80/v1/ws#ABCD", ":8080"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if socket, err := SocketURL(text); err == nil {
			if u, err := url.Parse(socket); err != nil || u.Hostname() == "" || u.User != nil || !strings.HasSuffix(u.Path, SocketPath) {
				t.Errorf("%q leads to %q (%v)", text, socket, err)
			}
		}
		code, page, err := ParseInvitation(text)
		if err != nil {
			return
		}
		if again, _, err := ParseInvitation(page + "#" + code); err != nil || again != code || url.PathEscape(code) != code {
			t.Errorf("%q gives the code %q, and then %q, %v", text, code, again, err)
		}
	})
}
