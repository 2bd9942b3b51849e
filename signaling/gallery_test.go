package signaling

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
)

const (
	shownMatch = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	watchIt    = "{'type':'watch','match':'" + shownMatch + "'}"
)

// A show is a service of which one node has a match. It sends each audience all that it has.
type show struct {
	mu        sync.Mutex
	stage     *node
	messages  []string
	audiences map[*Audience]bool
}

func withShow(t *testing.T, config Config, test func(*testing.T, deployment, *show)) {
	s := new(show)
	config.Service = &Service{Watch: s.watch, Unwatch: func(a *Audience) {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.audiences, a)
	}}
	withEither(t, config, func(t *testing.T, d deployment) {
		s.stage, s.messages, s.audiences = d.nodes[0].node, nil, map[*Audience]bool{}
		test(t, d, s)
	})
}

func (s *show) watch(a *Audience) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if a.node == s.stage && a.Match == shownMatch {
		s.audiences[a] = true
		for _, message := range s.messages {
			_ = a.Send([]byte(message))
		}
	}
}

func (s *show) say(message string) {
	s.mu.Lock()
	s.messages = append(s.messages, message)
	for a := range s.audiences {
		_ = a.Send([]byte(message))
	}
	s.mu.Unlock()
	pause(time.Second / 10)
}

func (v *visitor) expectShown(want ...string) {
	v.t.Helper()
	for _, data := range want {
		if got := string(v.expect(link.TypeService).Data); got != data {
			v.t.Fatalf("was shown %.20s, want %.20s", got, data)
		}
	}
}

func TestSpectatorsAtAnyNodeCatchUpAndFollow(t *testing.T) {
	withShow(t, Config{}, func(t *testing.T, d deployment, s *show) {
		var crowd []*visitor
		for i := range 7 {
			s.say(fmt.Sprint(i))
			crowd = append(crowd, d.visit(watchIt))
		}
		for _, v := range crowd {
			v.expectShown(s.messages...)
			v.expectNothing()
		}
		if len(s.audiences) != len(d.nodes) {
			t.Errorf("the match is sent %d times", len(s.audiences))
		}
		crowd[0].say("{'type':'join'}")
		crowd[0].expect(link.TypeWaiting)
		s.say("7")
		crowd[0].expectNothing()
		for _, v := range crowd[1:] {
			v.expectShown("7")
			v.hangUp()
		}
		if pause(time.Second); len(s.audiences) != 0 {
			t.Errorf("%d audiences are left", len(s.audiences))
		}
	})
}

func TestASpectatorWhoNeverReadsHoldsUpNobodyAndQueuesNothing(t *testing.T) {
	withShow(t, Config{}, func(t *testing.T, d deployment, s *show) {
		s.say("0")
		node := d.nodes[len(d.nodes)-1]
		node.deaf(watchIt)
		reader, large := node.visit(watchIt), `"`+strings.Repeat("x", 10_000)+`"`
		reader.expectShown("0")
		for range 50 {
			s.say(large)
			reader.expectShown(large)
		}
		if queued := node.backlog.Load(); queued > link.MaxMessage {
			t.Errorf("%d bytes are queued", queued)
		}
		if pause(writeTimeout); node.Stats().Spectators != 1 {
			t.Errorf("%+v", node.Stats())
		}
		for range maxFeedBytes / len(large) {
			s.say(large)
		}
		if heard := reader.heardSoFar(); heard[len(heard)-1].Code != link.CodeTooSlow {
			t.Error("a feed grows without end")
		}
	})
}

func TestSpectatorsAreRefusedWhatIsNotThereOrIsFull(t *testing.T) {
	withShow(t, Config{MaxClients: 4}, func(_ *testing.T, d deployment, s *show) {
		s.say("0")
		d.visit("{'type':'watch','match':'../x'}").expectRefusal(link.CodeNoMatch)
		d.visit("{'type':'watch','match':'ANOTHERMATCHOFSOMELENGTH'}").expectRefusal(link.CodeNoMatch)
		pause(closeTimeout)
		node := d.nodes[0]
		node.visit(watchIt).expectShown("0")
		node.visit(watchIt).expectShown("0")
		node.visit(watchIt).expectRefusal(link.CodeAudienceFull)
		pause(closeTimeout)
		node.visit("{'type':'join'}").expect(link.TypeWaiting)
	})
	withSite(t, Config{}, func(_ *testing.T, s *site) { s.visit(watchIt).expectRefusal(link.CodeNoMatch) })
}

func TestSpectatorsGoOnAfterTheClusterHasBroken(t *testing.T) {
	withShow(t, Config{}, func(_ *testing.T, d deployment, s *show) {
		if d.nats == nil {
			return
		}
		s.say("0")
		v := d.nodes[1].visit(watchIt)
		v.expectShown("0")
		d.cutNATS()
		s.say("1")
		d.mendNATS()
		v.expectShown("0", "1")
		v.expectNothing()
	})
}

func TestAFullRoomNamesItsMatchOnlyIfThatMayBeWatched(t *testing.T) {
	withEither(t, Config{}, func(t *testing.T, d deployment) {
		for room, opener := range map[string]string{"OPEN": ",'spectators':true", "SHUT": ""} {
			join := "{'type':'join','room':'" + room + "'"
			d.visit(join + opener + "}")
			match := d.visit(join + ",'spectators':true}").expect(link.TypePaired).Match
			if m := d.visit(join + "}").expect(link.TypeError); m.Code != link.CodeRoomFull || (m.Match == match) != (opener != "") {
				t.Errorf("%s: %s", room, m.Encode())
			}
		}
	})
}

func TestAReviewSeesOnlyThoseWhoWaitInARoom(t *testing.T) {
	withSite(t, Config{}, func(t *testing.T, s *site) {
		s.pair()
		s.visit("{'type':'join','name':'Queue'}")
		stays, goes := s.visit("{'type':'join','name':'Aoi','room':'AAAA'}"), s.visit("{'type':'join','name':'Ren','room':'BBBB'}")
		stays.expect(link.TypeWaiting)
		goes.expect(link.TypeWaiting)
		pause(time.Second)
		s.ReviewRooms(func(p Player, since time.Time) error {
			if p.Room == "" || time.Since(since) != time.Second {
				t.Errorf("it saw %+v, since %v", p, since)
			}
			return map[string]error{"Ren": errors.New("closed")}[p.Name]
		})
		goes.expectRefusal(link.CodeRefused)
		stays.expectNothing()
	})
}
