package signaling

import (
	"bytes"
	"reflect"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
)

func resumeWith(ticket string) string { return "{'type':'resume','ticket':'" + ticket + "'}" }

func TestQueuePairsThoseWhoSuit(t *testing.T) {
	for _, c := range []struct {
		first, second string
		paired        bool
	}{
		{"", ",'settings':{ }", true},
		{",'settings':{'a':1,'b':[2]}", ",'settings':{'b': [2], 'a': 1}", true},
		{",'settings':{'a':1}", ",'settings':{'a':2}", false},
		{",'bot':true", ",'bot':true", true},
		{",'humans_only':true", ",'humans_only':true", true},
		{",'humans_only':true", ",'bot':true", false},
		{",'bot':true", ",'humans_only':true", false},
		{",'room':'K7QD'", "", false},
	} {
		t.Run(c.first+c.second, func(t *testing.T) {
			withEither(t, Config{}, func(t *testing.T, s deployment) {
				s.visit("{'type':'join'" + c.first + "}").expect(link.TypeWaiting)
				shareCounts()
				second := s.visit("{'type':'join'" + c.second + "}")
				if c.paired {
					second.expect(link.TypePaired)
				} else if online := second.expect(link.TypeWaiting).Online; online != 2 {
					t.Errorf("%d online", online)
				}
			})
		})
	}
}

func TestRoom(t *testing.T) {
	withEither(t, Config{}, func(t *testing.T, s deployment) {
		s.visit("{'type':'join','room':'K7QD','existing':true}").expectRefusal(link.CodeNoRoom)
		opener := s.visit("{'type':'join','room':'k7qd','name':' A\\u001boi ','bot':true,'settings':{'sets':3}}")
		opener.expect(link.TypeWaiting)
		joiner := s.visit("{'type':'join','room':'K7QD','existing':true,'settings':{'sets':1}}")
		first, second := opener.expect(link.TypePaired), joiner.expect(link.TypePaired)
		if *first.Seat != 0 || first.Opponent != link.Anonymous || first.Bot || first.ICE == nil {
			t.Errorf("the opener heard %s", first.Encode())
		}
		if *second.Seat != 1 || second.Opponent != "Aoi" || !second.Bot || second.Match != first.Match || string(second.Settings) != `{"sets":3}` {
			t.Errorf("the joiner heard %s", second.Encode())
		}
		s.visit("{'type':'join','room':'K7QD'}").expectRefusal(link.CodeRoomFull)

		// The quicker player opens the room again before the other has gone.
		joiner.say("{'type':'join','room':'K7QD'}")
		joiner.expect(link.TypeWaiting)
		opener.expect(link.TypeLeft)
		opener.hangUp()
		s.visit("{'type':'join','room':'K7QD','existing':true}").expect(link.TypePaired)
	})
}

func TestNobodyPlaysThemselves(t *testing.T) {
	for _, join := range []string{"{'type':'join','client':'me'}", "{'type':'join','client':'me','room':'K7QD'}"} {
		withEither(t, Config{}, func(_ *testing.T, s deployment) {
			older, newer := s.visit(join), s.visit(join)
			older.expect(link.TypeWaiting)
			older.expectRefusal(link.CodeReplaced)
			newer.expect(link.TypeWaiting)
			newer.expectNothing()
		})
	}
}

func TestOnlyTheOpponentHearsAndOnlyTheData(t *testing.T) {
	withEither(t, Config{}, func(t *testing.T, s deployment) {
		a, b, _ := s.pair()
		c, d, _ := s.pair()
		s.visit("{'type':'signal','data':0}", "{'type':'news'}").expectNothing()
		a.say("{'type':'left','Type':'signal','data':{'b': '<', 'a':1}}", "{'type':'relay','pipe':7,'frame':'aGk=','code':'x'}")
		for _, want := range []string{`{"type":"signal","data":{"b": "<", "a":1}}`, `{"type":"relay","pipe":7,"frame":"aGk="}`} {
			if got := <-b.heard; string(got) != want {
				t.Errorf("heard %s, want %s", got, want)
			}
		}
		for _, v := range []*visitor{a, b, c, d} {
			v.expectNothing()
		}
		// A match counts at each node that has one of its players.
		if got, want := s.total(), (Stats{Clients: 5, Matches: 2 * min(len(s.nodes), 2), Pairings: 2, Signals: 1, RelayedFrames: 1}); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	})
}

func TestNewerSocketTakesTheSeat(t *testing.T) {
	withEither(t, Config{}, func(t *testing.T, s deployment) {
		older, opponent, tickets := s.pair()
		newer := s.visit(resumeWith(tickets[0]))
		older.expectRefusal(link.CodeReplaced)
		if m := newer.expect(link.TypePaired); *m.Seat != 0 || m.Away {
			t.Errorf("heard %s", m.Encode())
		}
		opponent.expect(link.TypeLeft)
		opponent.expect(link.TypeBack)
		opponent.expectNothing()
		opponent.say("{'type':'signal','data':1}")
		newer.expect(link.TypeSignal)
	})
}

func TestTicketsOutliveTheServer(t *testing.T) {
	config := Config{Secret: bytes.Repeat([]byte("s"), minSecretBytes)}
	withSite(t, config, func(t *testing.T, s *site) {
		a, _, tickets := s.pair()
		_ = s.Close()
		a.expectRefusal(link.CodeShuttingDown)

		s = newSite(t, config)
		b := s.visit(resumeWith(tickets[1]))
		if m := b.expect(link.TypePaired); *m.Seat != 1 || !m.Away || m.Opponent != "Aoi" || string(m.Settings) != `{"sets":1}` {
			t.Errorf("heard %s", m.Encode())
		}
		s.visit(resumeWith(tickets[0])).expect(link.TypePaired)
		b.expect(link.TypeBack)

		newSite(t, Config{}).visit(resumeWith(tickets[0])).expectRefusal(link.CodeBadTicket)
		s.visit(resumeWith(tickets[0][:50] + tickets[0][54:])).expectRefusal(link.CodeBadTicket)
		_ = s.Close()
		time.Sleep(link.TicketLife)
		newSite(t, config).visit(resumeWith(tickets[0])).expectRefusal(link.CodeBadTicket)
	})
}
