package link

import (
	"errors"
	"fmt"
	"testing"
	"time"
)

func TestSeat0Offers(t *testing.T) {
	s := start(t, Config{})
	s.on(SocketOpened{}, join)
	s.hear("{'type':'waiting','online':3}", "Waiting{3  false}")
	s.hear("{'type':'news'}")
	s.hear("not JSON")
	s.hear(paired(0, ""), "OpenChannel{ ")
	s.on(Described{"O"}, sig("offer", s.pipe(), ",'sdp':'O'"))
	s.on(CandidateFound{"mine"}, sig("candidate", s.pipe(), ",'candidate':'mine'"))
	s.hear(sig("answer", s.pipe()-1, ",'sdp':'stale'"))
	s.hear(sig("answer", s.pipe(), ",'sdp':'A'"), "AcceptAnswer{A}")
	s.hear(sig("answer", s.pipe(), ",'sdp':'again'"))
	s.on(ChannelOpened{TURN}, "Matched{0 Ren", fmt.Sprintf("PipeOpened{%d turn}", s.pipe()))
	s.on(ChannelOpened{TURN})
	s.on(ChannelOpened{Direct}, "PathChanged{direct}")
	s.on(Send{s.pipe(), []byte("high")}, "WriteChannel{high false}")
	s.on(ChannelMessage{Data: []byte("low")}, "FrameReceived{low}")
}

func TestAwkwardCandidates(t *testing.T) {
	candidate := func(pipe uint32, text string) string { return sig("candidate", pipe, ",'candidate':'"+text+"'") }
	t.Run("before the offer", func(t *testing.T) {
		s := start(t, Config{})
		s.on(SocketOpened{}, join)
		s.hear(paired(1, ""))
		s.hear(candidate(6, "stale"))
		for _, text := range []string{"a", "", "a", "b"} {
			s.hear(candidate(7, text))
		}
		s.hear(sig("offer", 7, ",'sdp':'O'"), "OpenChannel{O ", "AddCandidate{a}", "AddCandidate{b}")
		s.hear(sig("offer", 7, ",'sdp':'O'"))
		s.hear(candidate(7, "b"))
		s.hear(candidate(7, "c"), "AddCandidate{c}")
		s.on(Described{"A"}, sig("answer", 7, ",'sdp':'A'"))
	})
	t.Run("before the answer", func(t *testing.T) {
		s := negotiatingAs(t, 0)
		s.hear(candidate(s.pipe(), "a"))
		s.hear(candidate(s.pipe()-1, "stale"))
		s.hear(sig("answer", s.pipe(), ",'sdp':'A'"), "AcceptAnswer", "AddCandidate{a}")
	})
	t.Run("without end", func(t *testing.T) {
		s := negotiatingAs(t, 1)
		for i := range maxCandidates {
			s.hear(candidate(7, fmt.Sprint(i)), "AddCandidate")
		}
		s.hear(candidate(7, "one more"))
	})
}

func TestANewChannelUsesRenewedCredentials(t *testing.T) {
	s := playingAs(t, 1)
	s.hear("{'type':'ice','ice':[{'urls':['turn:relay'],'username':'U','credential':'fresh'}]}")
	s.hear(sig("offer", 8, ",'sdp':'O'"), "CloseChannel", "PipeLost", "OpenChannel{O [{[turn:relay] U fresh}]")
}

func TestFallback(t *testing.T) {
	t.Run("when the channel is slow", func(t *testing.T) {
		s := negotiatingAs(t, 0)
		next := s.pipe() + 1
		if took := s.wait("CloseChannel", sig("fallback", next, "")); took != channelTimeout {
			t.Errorf("fell back after %v", took)
		}
		s.hear(sig("fallback", next, ""), "Matched", fmt.Sprintf("PipeOpened{%d websocket}", next))
		s.on(Send{next, []byte("hi")}, fmt.Sprintf("{'type':'relay','pipe':%d,'frame':'aGk='}", next))
	})
	t.Run("when either end's channel fails", func(t *testing.T) {
		s := negotiatingAs(t, 0)
		s.on(ChannelClosed{}, "CloseChannel", sig("fallback", s.pipe()+1, ""))
		s = negotiatingAs(t, 0)
		s.hear(sig("closed", s.pipe(), ""), "CloseChannel", sig("fallback", s.pipe()+1, ""))
	})
	t.Run("seat 1 follows", func(t *testing.T) {
		s := playingAs(t, 1)
		s.hear(sig("fallback", 8, ""), "CloseChannel", "PipeLost", sig("fallback", 8, ""), "PipeOpened{8 websocket}")
		s.hear("{'type':'relay','pipe':7,'frame':'aGk='}")
		s.on(Send{7, []byte("stale")})
		s.on(Break{7})
		s.hear("{'type':'relay','pipe':8,'frame':'aGk='}", "FrameReceived{hi}")
		s.hear("{'type':'left'}", "PipeLost")
		s.hear("{'type':'back'}", sig("closed", 8, ""))
	})
	t.Run("relay only makes a channel only through TURN", func(t *testing.T) {
		s := start(t, Config{RelayOnly: true})
		s.on(SocketOpened{}, join)
		s.hear(paired(1, ",'ice':[{'urls':['stun:h']}]"))
		s.hear(sig("offer", 7, ",'sdp':'O'"), sig("closed", 7, ""))
		s.hear("{'type':'left'}", join)
		s.hear(paired(1, ",'ice':[{'urls':['turn:h']}]"))
		s.hear(sig("offer", 7, ",'sdp':'O'"), "OpenChannel{O [{[turn:h]  }] true}")
	})
}

func TestGhostOpponentIsGivenUp(t *testing.T) {
	negotiatingAs(t, 0).hear("{'type':'left'}", "CloseChannel", join)
	negotiatingAs(t, 1).hear(bye, bye, "CloseChannel", join)

	s := negotiatingAs(t, 0)
	s.wait("CloseChannel", "{'type':'signal','data':{'type':'fallback'")
	s.wait(bye, join)
	s.hear(sig("offer", 9, ",'sdp':'from the last opponent'"))
	s.hear("{'type':'waiting','online':1}", "Waiting{1  false}")
}

func TestBrokenPipesAreReplacedEverMoreSlowly(t *testing.T) {
	s := playingAs(t, 0)
	breakPipe := func() time.Duration {
		s.on(Break{s.pipe()}, ping, "CloseChannel", "PipeLost", sig("closed", s.pipe(), ""))
		s.hear("{'type':'pong'}")
		s.hear(sig("closed", s.pipe(), ""))
		took := s.wait("OpenChannel")
		s.hear(sig("closed", s.pipe()-1, ""))
		s.on(ChannelOpened{Direct}, "PipeOpened")
		return took
	}
	var took time.Duration
	for range 10 {
		took = breakPipe()
	}
	if took < 4*time.Second || took > 8*time.Second {
		t.Errorf("the tenth pipe came after %v", took)
	}
	s.now = s.now.Add(steadyAfter)
	s.on(ChannelMessage{Data: []byte("f")}, "FrameReceived")
	if took := breakPipe(); took > time.Second {
		t.Errorf("a steady pipe was replaced after %v", took)
	}
}

func TestOversizedFrameBreaksThePipe(t *testing.T) {
	frame := make([]byte, MaxFrame+1)
	for _, event := range []Event{ChannelMessage{Data: frame}, Send{7, frame}} {
		playingAs(t, 1).on(event, ping, "CloseChannel", "PipeLost", sig("closed", 7, ""))
	}
}

func TestRestartedOpponentGetsANewPipe(t *testing.T) {
	s := playingAs(t, 0)
	s.hear("{'type':'left'}")
	s.hear("{'type':'back'}")
	s.hear("{'type':'signal','data':{'type':'closed'}}", ping, "CloseChannel", "PipeLost", sig("closed", s.pipe(), ""))
	s.wait("OpenChannel")
}

func TestResumeWaitsForAnAbsentOpponent(t *testing.T) {
	s := start(t, Config{Hello: Message{Type: TypeResume, Ticket: "T"}})
	s.on(SocketOpened{}, resume)
	s.hear(paired(0, ",'away':true"), "Matched")
	s.hear("{'type':'back'}", "OpenChannel")
	s.hear("{'type':'left'}", "CloseChannel")
}

func TestFirstConnectionFailsFast(t *testing.T) {
	start(t, Config{}).on(SocketClosed{errors.New("refused")}, "CloseSocket", "Ended{refused}")
	start(t, Config{}).wait("CloseSocket", "Ended{the server does not answer}")
	for message, want := range map[string]string{
		"{'type':'error','code':'no_room'}":                   `Ended{no room "K7QD"}`,
		"{'type':'error','code':'server_full'}":               "Ended{the server is full}",
		"{'type':'error','code':'new','message':'\\u001b[m'}": `Ended{the server refused: "new", "\x1b[m"}`,
		"{'type':'paired','seat':2}":                          "Ended{the server paired us without a seat}",
	} {
		s := start(t, Config{Hello: Message{Type: TypeJoin, Room: "K7QD"}})
		s.on(SocketOpened{}, "{'type':'join','room':'K7QD'}")
		s.hear(message, "CloseSocket", want)
	}
}

func TestWaitingPlayerReturnsWithBackoff(t *testing.T) {
	s := start(t, Config{})
	s.on(SocketOpened{}, join)
	s.hear("{'type':'waiting'}", "Waiting")
	s.hear("{'type':'error','code':'shutting_down'}", "CloseSocket")
	last := s.wait("OpenSocket")
	s.on(SocketClosed{}, "Waiting{0  true}", "CloseSocket")
	for range 4 {
		took := s.wait("OpenSocket")
		if took <= last {
			t.Errorf("waited %v after %v", took, last)
		}
		last = took
		s.on(SocketClosed{}, "CloseSocket")
	}
	s.wait("OpenSocket")
	s.on(SocketOpened{}, join)
}

func TestChannelOutlivesTheServer(t *testing.T) {
	s := playingAs(t, 1)
	s.wait(ping)
	s.wait("CloseSocket", "ServerLost")
	s.on(ChannelMessage{Data: []byte("low")}, "FrameReceived")
	s.wait("OpenSocket")
	s.on(SocketOpened{}, resume)
	s.hear(paired(1, ""), "ServerFound")

	// Even one that comes back with another secret.
	s.on(SocketClosed{}, "CloseSocket", "ServerLost")
	s.wait("OpenSocket")
	s.on(SocketOpened{}, resume)
	s.hear("{'type':'error','code':'bad_ticket'}", "CloseSocket")
	s.on(Send{7, []byte("high")}, "WriteChannel")
	s.on(ChannelClosed{}, "CloseChannel", "Ended{the server does not accept")
}

func TestReplacedMachineStopsWithoutAWord(t *testing.T) {
	s := playingAs(t, 0)
	s.hear("{'type':'error','code':'replaced'}", "CloseChannel", "CloseSocket", "Ended{a newer connection")
	if !s.machine.Deadline().IsZero() {
		t.Error("it means to try again")
	}
}

func TestLeaving(t *testing.T) {
	word := func(text string) Event { return ChannelMessage{Data: []byte(text), Text: true} }
	leaving := func() *script {
		s := playingAs(t, 1)
		s.on(Leave{ForGood: true}, "WriteChannel{bye true}")
		s.on(ChannelMessage{Data: []byte("unwanted")})
		s.hear("{'type':'left'}")
		return s
	}
	gone := []string{bye, "CloseChannel", "CloseSocket", "Ended{<nil>}"}
	leaving().on(ChannelClosed{}, gone...)
	leaving().on(word("bye"), gone...)
	leaving().hear(sig("closed", 7, ""), gone...)
	leaving().wait(gone...)

	s := playingAs(t, 1)
	s.on(Leave{}, "WriteChannel{pause true}")
	s.on(ChannelClosed{}, gone[1:]...)

	playingAs(t, 1).on(word("bye"), sig("closed", 7, ""), "OpponentLeft", "CloseChannel", "CloseSocket", "Ended{<nil>}")
	playingAs(t, 1).on(word("pause"), ping, "CloseChannel", "PipeLost", sig("closed", 7, ""))
}

func TestWaitingPlayerHearsTheCountAgain(t *testing.T) {
	s := start(t, Config{})
	s.on(SocketOpened{}, join)
	s.hear("{'type':'waiting','online':1}", "Waiting{1  false}")
	s.wait(ping)
	s.hear("{'type':'pong','online':4}", "Waiting{4  false}")
	s.hear("{'type':'pong'}")
	playingAs(t, 1).hear("{'type':'pong','online':4}")
}

func TestTimersThatFireOnceAMinuteLoseNothing(t *testing.T) {
	s := playingAs(t, 1)
	for range 5 {
		s.now = s.now.Add(time.Minute)
		s.on(Tick{}, ping)
		s.hear("{'type':'pong'}")
	}
}
