package link

import (
	"strings"
	"testing"
	"time"
)

const (
	sayPing = "WriteChannel{ping true}"
	served  = ",'service':true"
)

func word(text string) ChannelMessage { return ChannelMessage{Data: []byte(text), Text: true} }

// servedAs returns a script whose machine has a channel, and a line to the service.
func servedAs(t *testing.T, seat int) *script {
	s := start(t, Config{Hello: Message{Type: TypeJoin, Service: true}})
	s.on(SocketOpened{}, "{'type':'join','service':true}")
	if seat == 0 {
		s.hear(paired(0, served), "OpenChannel")
	} else {
		s.hear(paired(1, served))
		s.hear(sig("offer", 7, ",'sdp':'O'"), "OpenChannel")
	}
	s.on(ChannelOpened{Direct}, "Matched", "PipeOpened", "LineOpened{1}")
	return s
}

func TestAStuckChannelGivesWayToTheRelay(t *testing.T) {
	for seat := range 2 {
		s := servedAs(t, seat)
		s.wait(sayPing)
		s.on(word("pong"))
		took := s.wait(sayPing)
		if took += s.wait(ping, "CloseChannel", "PipeLost", sig("closed", s.pipe(), "")); took != 8*time.Second {
			t.Errorf("seat %d left after %v", seat, took)
		}
		if seat == 0 {
			s.wait("{'type':'signal','data':{'type':'fallback'")
		} else {
			s.hear(sig("offer", 8, ",'sdp':'O'"), sig("closed", 8, ""))
		}
	}
}

func TestASilentChannelIsKeptWhenSilenceProvesNothing(t *testing.T) {
	t.Run("with the first release", func(t *testing.T) {
		s := servedAs(t, 0)
		s.wait(sayPing)
		s.wait()
		s.on(ChannelMessage{Data: []byte("f")}, "FrameReceived")
		s.wait(ping)
	})
	t.Run("without the server", func(t *testing.T) {
		s := servedAs(t, 0)
		s.on(word("ping"), "WriteChannel{pong true}")
		s.hear("{'type':'left'}")
		s.wait(sayPing)
		s.wait(sayPing)
	})
	t.Run("after a sleep", func(t *testing.T) {
		s := servedAs(t, 0)
		s.on(word("pong"))
		s.wait(sayPing)
		s.now = s.now.Add(15 * time.Second)
		s.on(Tick{}, sayPing)
	})
}

func TestTheLineFollowsTheSocketAndOutlastsTheOpponent(t *testing.T) {
	s := servedAs(t, 0)
	s.on(word("bye"), sig("closed", s.pipe(), ""), "OpponentLeft", "CloseChannel")
	s.hear("{'type':'back'}")
	s.on(Tell{1, []byte("[1]")}, "{'type':'service','data':[1]}")
	s.on(Tell{1, []byte("{")})
	s.hear("{'type':'service','data':2}", "ServiceSpoke")
	s.hear("{'type':'split','split':true}", "ServerLost")
	s.hear("{'type':'moved','service':true}", "LineOpened{2}")
	s.on(Tell{1, []byte("[1]")})
	s.hear("{'type':'split'}", "ServerFound")
	s.on(SocketClosed{}, "CloseSocket", "ServerLost", "LineLost")
	s.wait("OpenSocket")
	s.on(SocketOpened{}, "{'type':'resume','service':true,'ticket':'T'}")
	s.hear(paired(0, served), "LineOpened{3}", "ServerFound")
	s.hear("{'type':'moved'}", "LineLost")
}

// The world answers each channel with the most that a platform may.
func TestNoOpponentCanMakeAMachineExceedTheServersRate(t *testing.T) {
	const rate, burst = 20, 200
	for seat := range 2 {
		for _, provocations := range [][]string{{"offer"}, {"fallback"}, {"left", "back"}, {"offer", "closed", "left", "back", "fallback"}} {
			s := playingAs(t, seat)
			tokens, spoke := float64(burst), 0
			var step func(Event)
			step = func(event Event) {
				for _, effect := range s.machine.Step(s.now, event) {
					switch e := effect.(type) {
					case WriteSocket:
						if tokens -= float64(1 + len(e.Text)/TokenBytes); tokens < 0 {
							t.Fatalf("seat %d is dismissed for %v", seat, provocations)
						}
						spoke++
					case OpenChannel:
						step(Described{strings.Repeat("a", maxDescription)})
						for range 2 * maxCandidates {
							step(CandidateFound{"c"})
						}
					}
				}
			}
			for n := range uint32(6000) {
				s.now, tokens = s.now.Add(time.Second/100), min(tokens+rate/100.0, burst)
				message := "{'type':'" + provocations[int(n)%len(provocations)] + "'}"
				if kind := provocations[int(n)%len(provocations)]; kind != "left" && kind != "back" {
					message = sig(kind, s.pipe()+uint32(seat), ",'sdp':'O'")
				}
				step(SocketMessage{[]byte(strings.ReplaceAll(message, "'", `"`))})
				step(Tick{})
			}
			if seat == 1 && provocations[0] == "offer" && spoke < 100 {
				t.Errorf("it has stopped answering, after %d messages", spoke)
			}
		}
	}
}

func TestAnAnswerThatNoServerWouldTakeIsNotSent(t *testing.T) {
	negotiatingAs(t, 1).on(Described{strings.Repeat("a", MaxMessage)}, "CloseChannel", sig("closed", 7, ""))
}
