package link

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// A script plays the world to one machine, on a clock of its own. Messages are
// written with ' for ", and effects are compared by how they begin.
type script struct {
	*testing.T
	machine *Machine
	now     time.Time
}

const (
	join   = "{'type':'join'}"
	resume = "{'type':'resume','ticket':'T'}"
	ping   = "{'type':'ping'}"
)

func start(t *testing.T, config Config) *script {
	t.Helper()
	if config.Hello.Type == "" {
		config.Hello.Type = TypeJoin
	}
	s := &script{t, NewMachine(config), time.Unix(1e9, 0)}
	s.on(Start{}, "OpenSocket")
	return s
}

// negotiatingAs returns a script whose machine has just opened a channel.
func negotiatingAs(t *testing.T, seat int) *script {
	t.Helper()
	s := start(t, Config{})
	s.on(SocketOpened{}, join)
	if seat == 0 {
		s.hear(paired(0, ""), "OpenChannel")
	} else {
		s.hear(paired(1, ""))
		s.hear(sig("offer", 7, ",'sdp':'O'"), "OpenChannel{O ")
	}
	return s
}

func playingAs(t *testing.T, seat int) *script {
	t.Helper()
	s := negotiatingAs(t, seat)
	s.on(ChannelOpened{Direct}, "Matched", "PipeOpened")
	return s
}

func paired(seat int, more string) string {
	return fmt.Sprintf("{'type':'paired','seat':%d,'opponent':'Ren','ticket':'T'%s}", seat, more)
}

func sig(kind string, pipe uint32, more string) string {
	return fmt.Sprintf("{'type':'signal','data':{'type':'%s','pipe':%d%s}}", kind, pipe, more)
}

const bye = "{'type':'signal','data':{'type':'bye'}}"

func (s *script) pipe() uint32 { return s.machine.pipe.id }

func (s *script) on(event Event, want ...string) {
	s.Helper()
	var got []string
	for _, effect := range s.machine.Step(s.now, event) {
		got = append(got, show(effect))
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		s.Fatalf("on %T:\n got %q\nwant %q", event, got, want)
	}
}

func (s *script) hear(message string, want ...string) {
	s.Helper()
	s.on(SocketMessage{[]byte(strings.ReplaceAll(message, "'", `"`))}, want...)
}

// wait runs the clock to the machine's deadline, and returns how long that took.
func (s *script) wait(want ...string) time.Duration {
	s.Helper()
	took := s.machine.Deadline().Sub(s.now)
	if took <= 0 {
		s.Fatal("no deadline lies ahead")
	}
	s.now = s.now.Add(took)
	s.on(Tick{}, want...)
	return took
}

func show(effect Effect) string {
	switch e := effect.(type) {
	case WriteSocket:
		return strings.ReplaceAll(string(e.Text), `"`, "'")
	case WriteChannel:
		return fmt.Sprintf("WriteChannel{%s %t}", e.Data, e.Text)
	case FrameReceived:
		return fmt.Sprintf("FrameReceived{%s}", e.Frame)
	}
	return strings.TrimPrefix(fmt.Sprintf("%T%v", effect, effect), "link.")
}
