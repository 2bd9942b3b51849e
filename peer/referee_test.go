package peer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/reserve"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/internal/testing/golden"
)

// A court is a duel with a referee, whose messages take no time.
type court struct {
	*duel
	cluster
	desk *desk
	said strings.Builder // all that has passed between the referee and the seats
}

func newCourt(t testing.TB, seed uint64, settings Settings) *court {
	return courtOf(newDuel(t, seed, settings), ruling.Terms{})
}

func courtOf(d *duel, terms ruling.Terms) *court {
	c := &court{duel: d}
	c.cluster.sign(d, terms)
	c.desk = c.newDesk(c.now, false)
	c.arrive(0)
	c.arrive(1)
	return c
}

func startCourt(t testing.TB, settings Settings) (_ *court, chooser game.Seat) {
	c := newCourt(t, 1, settings)
	c.connect()
	return c, c.chooser()
}

func (c *court) arrive(seat game.Seat) {
	c.desk.Arrive(seat, c.now)
	c.tell(seat, ConnEvent{Kind: RefereeFound})
}

// confer passes messages between the referee and those seats until all is said.
func (c *court) confer(seats ...game.Seat) {
	for said := true; said; {
		said = false
		for _, seat := range seats {
			s := c.sides[seat]
			for ; len(s.calls) > 0; s.calls = s.calls[1:] {
				fmt.Fprintf(&c.said, "from seat %d: %s\n", seat, s.calls[0])
				c.desk.Hear(seat, s.calls[0], c.now)
			}
		}
		out := c.desk.Flush()
		c.desk.wake, c.rulings = out.Wake, append(c.rulings, out.Rulings...)
		for _, seat := range seats {
			for _, message := range out.Messages[seat] {
				said = true
				fmt.Fprintf(&c.said, "to seat %d: %s\n", seat, message)
				c.tell(seat, ConnEvent{Kind: RefereeSpoke, Frame: message})
			}
		}
	}
}

// pass lets whole seconds pass for the referee and those seats.
func (c *court) pass(span time.Duration, seats ...game.Seat) {
	for range span / time.Second {
		c.wait(time.Second, seats...)
		c.desk.Tick(c.now)
		c.confer(seats...)
	}
}

func (c *court) rule(seat game.Seat, given *ruling.Ruling) {
	said := ruling.FromReferee{Match: c.sides[seat].latest().Match, Ruling: given.Line}
	c.tell(seat, ConnEvent{Kind: RefereeSpoke, Frame: said.Encode()})
}

func TestAHelloBearsItsPairingsMark(t *testing.T) {
	t.Parallel()
	c, _ := startCourt(t, oneSet)
	hellos := c.sides[0].ledger.View().Hellos
	if !c.pairing.Binds(hellos, 0) || c.pairing.Binds(hellos, 1) || bytes.Equal(hellos[0].Nonce[ruling.MarkSize:], hellos[1].Nonce[ruling.MarkSize:]) {
		t.Errorf("nonces %x and %x", hellos[0].Nonce, hellos[1].Nonce)
	}
	p := &play{conn: pairingOnly{}, saved: c.sides[0].saved}
	if next := p.nextMatch(nil, nil); next.Pairing.Signed != c.pairing.Line || next.Rematch != 1 || next.Version != savedVersionSigned {
		t.Errorf("a rematch is saved as %+v", next)
	}
}

type pairingOnly struct{ Conn }

func (pairingOnly) Pairing() Pairing { return Pairing{} }

func TestAStoreOfTheFirstReleaseStillResumes(t *testing.T) {
	t.Parallel()
	c, _ := startCourt(t, oneSet)
	c.sides[0].saved.Pairing.Signed, c.sides[0].saved.Clocks = "", nil // fields that it does not know
	c.restart(0)
	c.connect()
	c.playOut()
	c.agreed()
}

func TestAMatchGoesOnThroughTheRefereeWhileItsChannelIsDead(t *testing.T) {
	t.Parallel()
	c, caller := startCourt(t, oneSet)
	c.do(caller, callHigh)
	c.pass(reserve.Patience, 0, 1)
	for n := 0; n < 1000 && (c.sides[0].result == nil || c.sides[1].result == nil); n++ {
		_, _ = c.choose(0), c.choose(1)
		c.pass(time.Second, 0, 1)
	}
	c.pass(time.Second, 0, 1)
	for seat := range game.Seat(2) {
		if result, report := c.result(seat); report.Verdict != Valid || !result.Refereed || !result.Proven {
			t.Errorf("seat %d: %s, refereed %t", seat, report.Verdict, result.Refereed)
		}
	}
}

func TestASummonsThatComesBeforeTheMeetingIsAnswered(t *testing.T) {
	t.Parallel()
	c := newCourt(t, 1, oneSet)
	c.connect()
	for c.sides[0].ledger == nil { // it has the proof of seat 1, which lacks its own
		if !c.deliver(1) {
			c.deliver(0)
		}
	}
	c.sides[0].referee.wanted = true
	c.tell(0, ConnEvent{Kind: RefereeFound})
	c.confer(0, 1)
	c.deliverAll()
	if c.pass(time.Second, 0, 1); !c.sides[0].referee.standing.Seats[1].Here {
		t.Error("seat 1 would be counted as away")
	}
}

func TestAnOpponentCannotFloodASeatWithSummonses(t *testing.T) {
	t.Parallel()
	c, _ := startCourt(t, oneSet)
	frames := slices.Clone(c.sides[0].ledger.Frames()[:2])
	for range 50 {
		frames[1] = (&world{duel: c.duel}).secondHello(1)
		c.desk.Hear(1, ruling.ToReferee{Call: &ruling.Call{Pairing: c.pairing.Line}, Batch: ruling.Batch{Frames: frames}}.Encode(), c.now)
	}
	if sent := len(c.desk.Flush().Messages[0]); sent != 1 {
		t.Errorf("%d summonses at once", sent)
	}
}

func TestOnlyAForfeitRestsOnTheRefereesWord(t *testing.T) {
	t.Parallel()
	c, _ := startCourt(t, oneSet)
	l := c.sides[0].ledger
	other := newCourt(t, 2, oneSet)
	other.connect()
	other.deliverAll()
	for name, given := range map[string]*ruling.Ruling{
		"played":              c.pairing.Rule(l, 0, 1, ledger.Played, c.now, c.key),
		"resigned":            c.pairing.Rule(l, 0, 1, ledger.Resigned, c.now, c.key),
		"cheat":               c.pairing.Rule(l, 0, 1, ledger.Cheat, c.now, c.key),
		"under another key":   c.pairing.Rule(l, 0, 1, ruling.Forfeit, c.now, other.key),
		"on another match":    c.pairing.Rule(other.sides[0].ledger, 0, 1, ruling.Forfeit, c.now, c.key),
		"by another pairing":  other.pairing.Rule(l, 0, 1, ruling.Forfeit, c.now, c.key),
		"for no seat at all ": c.pairing.Rule(l, 0, 2, ruling.Forfeit, c.now, c.key),
	} {
		if c.rule(0, given); c.sides[0].result != nil {
			t.Fatalf("a ruling %s is obeyed", name)
		}
	}
	c.playOut()
	c.agreed()
}

func TestProofOutranksAForfeit(t *testing.T) {
	t.Parallel()
	c, _ := startCourt(t, noClocks)
	c.playUntil(func() bool { return c.sides[0].ledger.Outcome().Proven || c.sides[1].ledger.Outcome().Proven })
	winner := game.Seat(0)
	if !c.sides[0].ledger.Outcome().Proven {
		winner = 1
	}
	c.disconnect()
	c.desk.Leave(winner, c.now)
	c.pass(grace+reserve.Patience, winner.Other())
	c.restart(winner)
	c.arrive(winner)
	c.pass(time.Second, winner)
	if result, report := c.result(winner); len(c.rulings) != 2 || c.rulings[0].Reason != ruling.Forfeit ||
		c.rulings[1].Winner != winner || result.Winner != winner || !result.Refereed || report.Verdict != Valid {
		t.Errorf("rulings %+v, winner %d", c.rulings, result.Winner)
	}
}

func TestTwoSeatsThatAgreeOnAFalseSignatureGetNoRuling(t *testing.T) {
	t.Parallel()
	c, _ := startCourt(t, oneSet)
	c.sides[0].referee.wanted = true
	c.pass(time.Second, 0, 1)
	c.do(0, Command{Kind: CommandResign})
	c.deliverAll()
	frames := c.sides[0].ledger.Frames()
	last := bytes.Clone(frames[len(frames)-1])
	last[len(last)-1] ^= 1
	for seat := range game.Seat(2) {
		c.desk.Hear(seat, ruling.ToReferee{Batch: ruling.Batch{Frames: [][]byte{frames[len(frames)-2], last}}, Pipe: true}.Encode(), c.now)
	}
	if out := c.desk.Flush(); out.Rulings != nil || out.Faults[0] == nil || out.Faults[1] == nil || c.desk.Size() != 0 {
		t.Errorf("rulings %+v, faults %v", out.Rulings, out.Faults)
	}
}

func TestAWinnerByResignationThatKeepsItsSeedBackForfeits(t *testing.T) {
	t.Parallel()
	for connected, want := range map[bool]Reason{true: ReasonAbandoned, false: ReasonResigned} {
		c, _ := startCourt(t, oneSet)
		if c.do(0, Command{Kind: CommandResign}); !connected {
			c.desk.Leave(1, c.now)
		}
		c.pass(grace+reserve.Patience, 0)
		if result, _ := c.result(0); result.Reason != want || (result.Winner == 0) != connected || !result.Refereed {
			t.Errorf("connected %t: winner %d (%s)", connected, result.Winner, result.Reason)
		}
	}
}

func TestAStoreThatLostAMessageIsFoundOutBeforeItIsConvicted(t *testing.T) {
	t.Parallel()
	c, caller := startCourt(t, oneSet)
	s := c.sides[caller]
	before := bytes.Clone(s.saved.Record)
	c.do(caller, callHigh)
	c.deliverAll()
	c.disconnect()
	s.saved.Record = before
	c.restart(caller)
	c.do(caller, Command{Kind: CommandAct, Action: game.Action{Kind: game.Low}})
	c.arrive(caller)
	c.pass(reserve.Patience, 0, 1)
	if !errors.Is(s.last.Err, errAmnesia) || len(c.rulings) > 0 {
		t.Errorf("error %v, rulings %+v", s.last.Err, c.rulings)
	}
}

func TestNobodysTimeRunsWhileTheClusterIsSplit(t *testing.T) {
	t.Parallel()
	c, _ := startCourt(t, noClocks)
	c.disconnect()
	c.desk = c.newDesk(c.now, true)
	c.arrive(0)
	if c.pass(150*time.Second, 0); !c.sides[0].latest().Paused || c.sides[0].result != nil {
		t.Fatal("seat 0 does not wait")
	}
	c.desk = c.newDesk(c.now, false)
	c.arrive(0)
	c.pass(20*time.Second, 0)
	c.arrive(1)
	c.connect()
	c.playOut()
	c.confer(0, 1)
	c.agreed()
}

func TestASeatThatMayHaveForfeitedWinsOnlyOnceItKnowsBetter(t *testing.T) {
	t.Parallel()
	for _, answered := range []bool{false, true} {
		c, caller := startCourt(t, noClocks)
		c.disconnect()
		c.tell(caller, ConnEvent{Kind: ServerLost})
		c.tell(caller, ConnEvent{Kind: RefereeLost})
		c.wait(100*time.Second, 0, 1)
		c.desk = c.newDesk(c.now, false)
		c.arrive(caller)
		c.tell(caller, ConnEvent{Kind: ServerFound})
		if c.pass(time.Second, caller); answered {
			c.connect()
			c.do(caller, callHigh)
			c.deliverAll()
			c.disconnect()
		}
		c.pass(grace+reserve.Patience, caller)
		if result, _ := c.result(caller); (result.Winner == caller) != answered || !result.Refereed {
			t.Errorf("answered %t: winner %d (%s)", answered, result.Winner, result.Reason)
		}
	}
}

func TestAForfeitOfVersion1IsRead(t *testing.T) {
	t.Parallel()
	const record, file, talk = "testdata/forfeit-v1.hlr", "testdata/forfeit-v1.ruling", "testdata/referee-v1.txt"
	c, _ := startCourt(t, noClocks)
	c.disconnect()
	c.wait(reserve.Patience, 0)
	c.desk.Leave(1, c.now)
	c.confer(0)
	c.pass(grace, 0)
	result, _ := c.result(0)
	if golden.Writable(talk) { // a field that a signed line gains changes every hash
		golden.Check(t, talk, c.said.String())
		golden.Check(t, record, string(result.Record))
		golden.Check(t, file, string(result.Ruling))
	}
	if fault := golden.Lacks(shapeOfTalk(c.said.String()), shapeOfTalk(golden.Read(t, talk))); fault != "" {
		t.Error(fault)
	}
	call, _, _ := strings.Cut(strings.TrimPrefix(golden.Read(t, talk), "from seat 0: "), "\n")
	fresh := c.newDesk(c.now, false)
	fresh.Arrive(0, c.now)
	fresh.Hear(0, []byte(call), c.now)
	if answers := fresh.Flush().Messages[0]; len(answers) == 0 || !bytes.Contains(answers[0], []byte(`"here":true`)) {
		t.Errorf("the stored call is answered with %s", answers)
	}

	l, _ := ledger.Read([]byte(golden.Read(t, record)), game.Nobody, nil)
	given, err := ruling.Verify([]byte(golden.Read(t, file)), l)
	if err != nil || given.Winner != 0 || given.Reason != ruling.Forfeit || given.Proven {
		t.Errorf("%+v, %v", given, err)
	}
}

func shapeOfTalk(talk string) any {
	var messages []any
	for line := range strings.Lines(talk) {
		var message any
		_, object, _ := strings.Cut(line, "{")
		_ = json.Unmarshal([]byte("{"+object), &message) // or its fields are missed
		messages = append(messages, message)
	}
	return golden.Shape(messages)
}

func FuzzFromReferee(f *testing.F) {
	f.Add(`{"match":"$","summons":true}`)
	f.Add(`{"match":"$","frames":["kw=="],"more":true}` + "\n" + `{"match":"$","ruling":"{} AA=="}`)
	f.Add(`{"match":"$","standing":{"seats":[{"left_ms":-1},{"here":true,"left_ms":9223372036854775807}],"forgetful":true,"memo":"x y"}}`)
	f.Fuzz(func(t *testing.T, lines string) {
		c := newCourt(t, 1, oneSet)
		c.connect()
		c.deliverAll()
		s := c.sides[0]
		before := len(s.saved.Record)
		for line := range strings.SplitSeq(strings.ReplaceAll(lines, "$", s.latest().Match), "\n") {
			c.tell(0, ConnEvent{Kind: RefereeSpoke, Frame: []byte(line)})
		}
		if _, err := json.Marshal(s.latest()); err != nil || s.result != nil || s.last.Err != nil || len(s.saved.Record) != before {
			t.Errorf("unsigned words changed the match: %v, %v", err, s.last.Err)
		}
	})
}

// What a club says may fill the cards, but no match counts without a ruling.
func FuzzFromClub(f *testing.F) {
	f.Add(`{"rated":true,"counted":true,"cards":[{"name":"Aoi\u001b[2J","rating":-1},{"wins":9223372036854775807}]}`)
	f.Add(`{"why":"limit","guests":[true,true],"tournament":"T"}`)
	f.Fuzz(func(t *testing.T, said string) {
		d, terms := newDuel(t, 1, oneSet), ruling.Terms{Club: true, Rated: true}
		for seat, s := range d.sides {
			terms.Players[seat].Key = s.hello.Key[:]
		}
		c := courtOf(d, terms)
		c.connect()
		c.deliverAll()
		s := c.sides[0]
		c.tell(0, ConnEvent{Kind: RefereeSpoke, Frame: fmt.Appendf(nil, `{"match":%q,"club":%s}`, s.latest().Match, said)})
		c.do(1, Command{Kind: CommandResign})
		c.deliverAll()
		club := s.club()
		cards := club.Cards
		if club.Cards = [2]Card{}; club != (Club{Present: true, Rated: true, Why: whyAborted}) {
			t.Errorf("unsigned words made the club's %+v", club)
		}
		for _, card := range cards {
			if card.Name != names.Clean(card.Name, "") {
				t.Errorf("a card is of %q", card.Name)
			}
		}
	})
}

func FuzzToReferee(f *testing.F) {
	f.Add(`{"frames":["kw=="],"pipe":true}`, false)
	f.Add(`{"call":{"pairing":$,"rematch":-1,"memo":"{} AA==","unsure_ms":1e3},"frames":[""]}`, true)
	f.Fuzz(func(t *testing.T, lines string, called bool) {
		c := newCourt(t, 1, oneSet)
		c.connect()
		c.deliverAll()
		if c.sides[1].referee.wanted = called; called {
			c.pass(time.Second, 0, 1)
		}
		pairing, _ := json.Marshal(c.pairing.Line)
		for line := range strings.SplitSeq(strings.ReplaceAll(lines, "$", string(pairing)), "\n") {
			c.desk.Hear(1, []byte(line), c.now)
		}
		if c.pass(10*time.Second, 0); len(c.rulings) > 0 {
			t.Errorf("unsigned words got the ruling %s", c.rulings[0].Line)
		}
	})
}
