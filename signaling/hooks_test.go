package signaling

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/signaling/internal/cluster"
)

const servedJoin = "{'type':'join','name':'Aoi','service':true}"

func TestAdmitSeesEachJoinAndResume(t *testing.T) {
	var seen []string
	config := Config{Admit: func(p Player) error {
		seen = append(seen, fmt.Sprint(p.Address, " ", p.Name, " ", p.Room, " ", p.Resumes))
		if p.Header.Get("Authorization") != "Bearer member" {
			return errors.New("members only" + strings.Repeat("!", 1000))
		}
		return nil
	}}
	withSite(t, config, func(t *testing.T, s *site) {
		s.from = honestAddress
		if m := s.answer("{'type':'join','name':'Troll'}"); m.Code != link.CodeRefused || !strings.HasPrefix(m.Detail, "members only") || len(m.Detail) != maxRefusalText {
			t.Errorf("%s", m.Encode())
		}
		s.header = http.Header{"Authorization": {"Bearer member"}}
		s.visit("{'type':'join','name':'Aoi','room':'k7qd'}")
		ticket := s.answer("{'type':'join','name':'Ren','room':'K7QD'}").Ticket
		s.header = nil
		s.visit(resumeWith(ticket)).expectRefusal(link.CodeRefused)
		want := "[198.51.100.7 Troll  false 198.51.100.7 Aoi K7QD false 198.51.100.7 Ren K7QD false 198.51.100.7   true]"
		if got := fmt.Sprint(seen); got != want {
			t.Errorf("it saw %s", got)
		}
	})
}

// echo is a service that notes all that happens, and repeats what it hears.
func echo(events chan<- string) *Service {
	return &Service{
		Arrive: func(s *Seat) { events <- fmt.Sprint("arrive ", s.Number) },
		Leave:  func(s *Seat) { events <- fmt.Sprint("leave ", s.Number) },
		Hear: func(s *Seat, data json.RawMessage) {
			if s.Send([]byte("{")) == nil || s.Send(data) != nil {
				events <- "a wrong answer from Send"
			}
		},
	}
}

func TestOnlyAPairThatAsksIsServed(t *testing.T) {
	events := make(chan string, 100)
	pairs := make(chan Pair, 100)
	config := Config{Service: echo(events), OnPair: func(p Pair) string { pairs <- p; return "word for " + p.Match }}
	withEither(t, config, func(t *testing.T, s deployment) {
		for len(events) > 0 {
			<-events
		}
		for _, c := range []struct {
			join   string
			served bool
		}{{"{'type':'join','name':'Ren'}", false}, {"{'type':'join','name':'Ren','service':true}", true}} {
			a := s.visit(servedJoin)
			a.expect(link.TypeWaiting)
			b := s.visit(c.join)
			m, pair := a.expect(link.TypePaired), <-pairs
			if m.Service != c.served || m.Pairing != "word for "+m.Match || pair.Served != c.served || pair.Players[1].Name != "Ren" {
				t.Fatalf("%s, for %+v", m.Encode(), pair)
			}
			b.hangUp()
			a.expect(link.TypeLeft)
			if a.say("{'type':'service','data':[1]}"); c.served && string(a.expect(link.TypeService).Data) != "[1]" {
				t.Error("the answer is changed")
			}
			a.expectNothing()
			a.hangUp()
		}
		var got []string
		for len(events) > 0 {
			got = append(got, <-events)
		}
		if fmt.Sprint(got) != "[arrive 0 arrive 1 leave 1 leave 0]" {
			t.Errorf("the service was told %q", got)
		}
	})
}

// last returns the last message of a type that v has been sent.
func (v *visitor) last(kind link.Type) (last *link.Message) {
	for synctest.Wait(); len(v.heard) > 0; {
		if m, _ := link.Decode(<-v.heard); m.Type == kind {
			last = &m
		}
	}
	return last
}

func TestPlayersAndServicesAreToldOfASplit(t *testing.T) {
	withCluster(t, Config{Service: &Service{}}, func(t *testing.T, d deployment) {
		a, b := d.visit(servedJoin), d.visit(servedJoin)
		old, _, _ := d.pair()
		d.cutNATS()
		pause(2 * cluster.Mourning)
		for _, v := range []*visitor{a, b} {
			if m := v.last(link.TypeSplit); m == nil || !m.Split {
				t.Fatalf("without NATS, a player is told %+v", m)
			}
		}
		d.mendNATS()
		if m := a.last(link.TypeSplit); m == nil || m.Split || b.last(link.TypeSplit) == nil {
			t.Errorf("with NATS again, a player is told %+v", m)
		}
		if m := old.last(link.TypeSplit); m != nil {
			t.Error("a client of the first release is told too")
		}
	})
}

func TestAFailedPairingKeepsThePlaceAndShunsTheAddress(t *testing.T) {
	var log strings.Builder
	withSite(t, Config{Logger: slog.New(slog.NewTextHandler(&log, nil))}, func(t *testing.T, s *site) {
		const join, aloof = "{'type':'join','client':'victim'}", "{'type':'join','bot':true,'humans_only':true}"
		s.from = rudeAddress
		spoiler, spare := s.visit(aloof), s.visit(aloof)
		s.from = honestAddress
		victim := s.visit(join)
		victim.expect(link.TypePaired)
		began := time.Now()
		victim.expect(link.TypeLeft)
		if m := spoiler.last(link.TypeError); time.Since(began) != answerTimeout || m == nil || m.Code != link.CodeNoAnswer {
			t.Fatalf("after %v, the spoiler is told %+v", time.Since(began), m)
		}
		victim.say(join)
		victim.expect(link.TypeWaiting)
		victim.expect(link.TypePaired)
		if took := time.Since(began); took != answerTimeout+shunTime || spare.last(link.TypePaired) == nil {
			t.Errorf("the address is met again after %v", took)
		}
		if stats := s.Stats(); stats.FailedPairings != 1 || stats.Refusals["no_answer"] != 1 || !strings.Contains(log.String(), "opponent=2001:db8::") {
			t.Errorf("the host sees %+v, and\n%s", stats, &log)
		}
	})
}

func TestAPlayerWhoWasLetDownIsOfferedToABotAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		offers := make(chan Offer, 10)
		s := newSite(t, Config{OnOffer: func(o Offer) { offers <- o }})
		s.from = rudeAddress
		s.visit("{'type':'join','humans_only':true}")
		s.from = honestAddress
		const join = "{'type':'join','client':'victim'}"
		began, victim := time.Now(), s.visit(join)
		victim.expect(link.TypePaired)
		victim.expect(link.TypeLeft)
		victim.say(join)
		if o := <-offers; time.Since(began) != answerTimeout+shortWait || !o.Since.Equal(began) || o.Address != honestAddress.Addr() {
			t.Errorf("%+v after %v", o, time.Since(began))
		}
	})
}
