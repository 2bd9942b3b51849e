package signaling

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/gorilla/websocket"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/signaling/internal/cluster"
)

// A listening mailbox believes only what it is told, as a client would.
type listening struct {
	t       *testing.T
	waiting bool
	paired  *link.Message
	inTouch bool
	refused bool
}

func (l *listening) dismiss(*refusal) { l.refused = true }

func (l *listening) drained() bool { return true }

func (l *listening) offer(text []byte) bool {
	l.send(text)
	return true
}

func (l *listening) send(text []byte) {
	m, err := link.Decode(text)
	if err != nil || !utf8.Valid(text) || len(text) > link.MaxMessage {
		l.t.Fatalf("sent %d bytes that a client would not take: %.200q", len(text), text)
	}
	switch m.Type {
	case link.TypeWaiting:
		l.waiting, l.paired, l.inTouch = true, nil, false
	case link.TypePaired:
		l.waiting, l.paired, l.inTouch = false, &m, !m.Away
	case link.TypeLeft, link.TypeBack:
		if l.paired == nil || l.inTouch == (m.Type == link.TypeBack) {
			l.t.Fatalf("heard %s out of turn", m.Type)
		}
		l.inTouch = !l.inTouch
	case link.TypeSignal, link.TypeRelay:
		if !l.inTouch {
			l.t.Fatalf("heard %s from a stranger", text)
		}
	}
}

// FuzzNode reads a script with a line for each step. Its first byte picks one of
// four clients, and the rest is a message, with TICKET for the latest that some
// client was given. With no message, the client hangs up.
func FuzzNode(f *testing.F) {
	for _, script := range []string{
		"0{'type':'join'}\n1{'type':'join','name':'Ren'}\n0{'type':'signal','data':[1]}\n1{'type':'relay','pipe':1,'frame':'aGk='}\n0\n2{'type':'resume','ticket':'TICKET'}",
		"0{'type':'join','room':'K7QD','client':'a'}\n1{'type':'join','room':'k7qd','existing':true}\n2{'type':'join','room':'K7QD'}\n3{'type':'join','room':'K7QD','client':'a'}\n1{'type':'resume','ticket':'TICKET'}",
		"0{'type':'join','bot':true,'settings':{'a':1}}\n1{'type':'join','humans_only':true,'settings':{'a':1}}\n2{'type':'join','settings':{'a':1}}\n1{'type':'resume','ticket':'TICKET'}\n2{'type':'ping'}",
		"0{'type':'join','room':'K7QD','service':true,'rated':true,'spectators':true}\n1{'type':'join','room':'K7QD','service':true}\n0{'type':'service','data':{}}\n1{'type':'release'}\n2{'type':'watch','match':'M'}\n3{'type':'proof'}",
	} {
		f.Add(strings.ReplaceAll(script, "'", `"`))
	}
	f.Fuzz(func(t *testing.T, script string) {
		s, err := New(Config{NoRateLimit: true})
		if err != nil {
			t.Fatal(err)
		}
		var clients [4]*client
		ticket := ""
		for line := range strings.Lines(script) {
			i, text := int(line[0])%len(clients), strings.TrimSpace(line[1:])
			if clients[i] == nil {
				clients[i] = &client{server: s, outbox: outbox{stage: serving}, player: player{mailbox: &listening{t: t}}}
			}
			c := clients[i]
			if text == "" || c.handle(websocket.TextMessage, []byte(strings.Replace(text, "TICKET", ticket, 1))) != nil {
				s.node.gateway.leave(&c.player)
				clients[i] = nil
			} else if paired := c.player.mailbox.(*listening).paired; paired != nil {
				ticket = paired.Ticket
			}
			var players []*player
			for i, c := range clients {
				if c != nil && c.player.mailbox.(*listening).refused {
					clients[i] = nil
				} else if c != nil {
					players = append(players, &c.player)
				}
			}
			if err := s.node.agreesWith(players); err != nil {
				t.Fatalf("after %q: %v", line, err)
			}
		}
	})
}

// agreesWith checks that the tables hold those players and nothing else, each
// where it was told that it is.
func (n *node) agreesWith(players []*player) error {
	g, mm := n.gateway, n.matchmaker
	var waiting, seated, queued, rooms int
	matches, queues := map[*match]bool{}, map[string]bool{}
	for _, player := range players {
		told, p := player.mailbox.(*listening), mm.places[placeID{player.owner, player.place}]
		if told.waiting != (p != nil && p.match == nil) || (told.paired != nil) != (p != nil && p.match != nil) {
			return fmt.Errorf("a player was told %+v, but is at %+v", told, p)
		}
		if p == nil {
			continue
		}
		if mm.rooms[p.room] == p {
			rooms++
			if p.match != nil && p.match.seats[1-p.seat] == nil {
				return fmt.Errorf("room %s is held for nobody", p.room)
			}
		} else if told.waiting && p.room != "" {
			return fmt.Errorf("nobody can find the player in room %s", p.room)
		}
		if told.waiting {
			waiting++
		}
		if told.waiting && p.room == "" {
			queued++
			queues[p.settings] = true
		}
		if m := p.match; m != nil {
			seated++
			matches[m] = true
			if mm.matches[told.paired.Match] != m || m.seats[*told.paired.Seat] != p || told.inTouch != (m.seats[1-p.seat] != nil) {
				return fmt.Errorf("a player was told %+v, but its match is %+v", told, m)
			}
		}
	}
	for _, queue := range mm.queues {
		queued -= len(queue)
		for i, p := range queue {
			for _, q := range queue[:i] {
				if p.suits(q.request) || p.clientID != "" && p.clientID == q.clientID {
					return fmt.Errorf("%+v and %+v both wait", p.request, q.request)
				}
			}
		}
	}
	online := waiting + seated
	if queued != 0 || len(mm.queues) != len(queues) || len(mm.rooms) != rooms || len(mm.matches) != len(matches) || len(mm.places) != online {
		return fmt.Errorf("%d wait and %d play, but the matchmaker is %+v", waiting, seated, mm)
	}
	if g.waiting != waiting || g.online != online || len(g.players) != online || len(g.seats) != len(matches) {
		return fmt.Errorf("%d wait and %d play, but the gateway is %+v", waiting, seated, g)
	}
	return nil
}

// FuzzNotes gives a node another's notes, and then loses that node, of which nothing may be left.
func FuzzNotes(f *testing.F) {
	const other, separator = cluster.Node(7), "\n--\n"
	hello := func(place uint64, fields string) note {
		return note{Kind: noteHello, Place: place, Since: 1, Address: []byte{192, 0, 2, 1}, Text: []byte(`{"type":"join","service":true` + fields + `}`)}
	}
	for _, notes := range [][]note{
		{hello(1, `,"rated":true`), hello(2, ""), {Kind: noteService, Place: 1, Text: []byte("{}")}, {Kind: noteRelease, Place: 2}, {Kind: noteLeave, Place: 1}},
		{hello(1, `,"room":"K7QD","keep":true,"spectators":true`), hello(2, `,"room":"K7QD"`), {Kind: noteSignal, Place: 2, Text: []byte(`{"type":"signal","data":1}`)}},
		{{Kind: noteWatch, Place: 1, Text: []byte("match")}, {Kind: noteFeed, Place: 1, Text: []byte("{}")}, {Kind: noteUnwatch, Place: 2}},
		{{Kind: noteMessage, Place: 1, Text: []byte(`{"type":"paired"}`)}, {Kind: noteRefusal, Place: 1, Code: link.CodeRoomFull}, {Kind: noteGone, Place: 1}},
	} {
		var stream []byte
		for _, m := range notes {
			stream = append(append(stream, m.encode()...), separator...)
		}
		f.Add(stream)
	}
	f.Fuzz(func(t *testing.T, stream []byte) {
		guests := 0 // the service is called from one goroutine at a time
		s, err := New(Config{Service: &Service{
			Arrive: func(*Seat) { guests++ }, Leave: func(*Seat) { guests-- },
			Watch: func(*Audience) { guests++ }, Unwatch: func(*Audience) { guests-- },
		}})
		if err != nil {
			t.Fatal(err)
		}
		n := s.node
		n.Lock()
		for data := range bytes.SplitSeq(stream, []byte(separator)) {
			n.Receive(other, data)
		}
		n.Changed([]cluster.Node{other})
		n.Unlock()
		n.close()
		if err := n.agreesWith(nil); err != nil || guests != 0 {
			t.Errorf("the service has %d guests; %v", guests, err)
		}
	})
}

func FuzzTicket(f *testing.F) {
	signer := ticketSigner{bytes.Repeat([]byte("s"), minSecretBytes)}
	f.Add("Aoi", `{"sets":1}`, "", uint(0), byte(1))
	f.Add("<蓮>", `{"a":"\u2028"}`, "AAAA", uint(40), byte(0x80))
	f.Fuzz(func(t *testing.T, name, settings, madeUp string, at uint, flip byte) {
		if _, ok := signer.check(madeUp); ok {
			t.Fatal("took a ticket that it never gave")
		}
		r, why := parseRequest(link.Message{Name: name, Settings: []byte(settings)})
		if why != nil {
			return
		}
		text := signer.issue(ticket{Match: "M", Seat: 1, Opponent: r.name, Settings: []byte(r.settings)})
		if got, ok := signer.check(text); !ok || got.Seat != 1 || got.Opponent != r.name || string(got.Settings) != r.settings {
			t.Fatalf("%+v came back as %+v", r, got)
		}
		signed, _ := base64.RawURLEncoding.DecodeString(text)
		signed[at%uint(len(signed))] ^= flip
		if _, ok := signer.check(base64.RawURLEncoding.EncodeToString(signed)); ok != (flip == 0) {
			t.Fatal("took a changed ticket")
		}
	})
}

func FuzzParseICEServer(f *testing.F) {
	for _, seed := range []string{"stun:example.org", "TURN://u:p%40@[::1]:3478?transport=tcp", "turns:example.org:443?secret=a+b&transport=udp", "stun:a#b", "stun:[a]:1", "stun:a:+1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := ParseICEServer(text)
		if err != nil {
			if len(text) > 80 && strings.Contains(err.Error(), text) {
				t.Fatal("the error repeats the text")
			}
			return
		}
		// Every player gets the URL, and a browser refuses all if one is odd.
		address, _ := strings.CutSuffix(strings.TrimSuffix(s.URL, "?transport=udp"), "?transport=tcp")
		if !plainURL.MatchString(address) {
			t.Fatalf("took %q", s.URL)
		}
	})
}

var plainURL = regexp.MustCompile(`^(stun|turn|turns):([\w.-]+|\[[0-9A-Fa-f.]*:[0-9A-Fa-f:.]+\])(:\d+)?$`)
