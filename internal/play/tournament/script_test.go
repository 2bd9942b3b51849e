package tournament

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

// A script leads a tournament by hand. Its players are named after their seeds.
type script struct {
	*Tournament
	test   testing.TB
	now    int64
	sight  Sight
	events []Event
}

func entered(t testing.TB, plan Plan, players int) *script {
	plan.Created = 1000
	s := &script{Tournament: New(plan), test: t, now: plan.Created}
	for seed := 1; seed <= players; seed++ {
		s.do(Event{Kind: Enter, Player: fmt.Sprint(seed), Rating: 2000 - seed, Bot: plan.Field == Bots})
	}
	return s
}

func started(t testing.TB, plan Plan, players int) *script {
	s := entered(t, plan, players)
	s.do(Event{Kind: Start})
	return s
}

// paired is in its first round.
func paired(t testing.TB, plan Plan, players int) *script {
	s := started(t, plan, players)
	s.due(Pair)
	return s
}

func (s *script) do(events ...Event) {
	s.test.Helper()
	for _, e := range events {
		e.Time = s.now
		if err := s.Apply(e); err != nil {
			s.test.Fatalf("%+v: %v", e, err)
		}
		s.events = append(s.events, e)
	}
}

// noChange stands for ErrNoChange in [script.refused].
const noChange = ""

func (s *script) refused(e Event, why string) {
	s.test.Helper()
	e.Time = s.now
	var refusal Refusal
	if err := s.Apply(e); !errors.Is(err, ErrNoChange) && !errors.As(err, &refusal) || refusal.Why != why {
		s.test.Fatalf("%+v gets %#v, not %q", e, err, why)
	}
}

// due takes what Next asks for, which must be of that kind.
func (s *script) due(kind Kind) Event {
	s.test.Helper()
	e, _ := s.Next(s.now, s.sight)
	s.want(e.Kind, kind)
	s.do(e)
	return e
}

// dueAfter is due, after exactly that many seconds.
func (s *script) dueAfter(seconds int64, kind Kind) Event {
	s.test.Helper()
	s.idle(seconds - 1)
	s.now++
	return s.due(kind)
}

func (s *script) idle(seconds int64) {
	s.test.Helper()
	s.now += seconds
	if e, due := s.Next(s.now, s.sight); due {
		s.test.Fatalf("%+v is due too early", e)
	}
}

func favourite(Table) int { return 0 }

// playRound is told which of each table's players wins.
func (s *script) playRound(winner func(Table) int) {
	for _, table := range s.latest() {
		if table.State != Done {
			s.do(won(table.round, table.Number, table.Players[winner(table.Table)]))
		}
	}
}

func (s *script) playOut(winner func(Table) int) {
	s.test.Helper()
	for s.playRound(winner); s.state != Finished; s.playRound(winner) {
		e, _ := s.Next(s.now, s.sight)
		s.do(e)
	}
}

func won(round, table int, winner string) Event {
	return Event{Kind: Result, Round: round, Table: table, Winner: winner, Reason: Played, Proven: true}
}

// atTop is an event about the first table of the first round.
func atTop(kind Kind, pairing string) Event {
	return Event{Kind: kind, Round: 1, Table: 1, Pairing: pairing}
}

func (s *script) want(got, want any) {
	s.test.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		s.test.Fatalf("got %v, want %v", got, want)
	}
}

// wantTop takes the state, winner and reason of that table, and its players' statuses.
func (s *script) wantTop(want string) {
	s.test.Helper()
	table, _ := s.Table(1, 1)
	got := fmt.Sprintln(table.State, table.Winner, table.Reason, s.Status(table.Players[0]), s.Status(table.Players[1]))
	s.want(strings.Join(strings.Fields(got), " "), want)
}

func (s *script) wantRound(want string) {
	s.test.Helper()
	var tables []string
	for _, table := range s.latest() {
		tables = append(tables, strings.Join(table.Players, "-"))
	}
	s.want(strings.Join(tables, " "), want)
}

func (s *script) wantStandings(want ...string) {
	s.test.Helper()
	for i, standing := range s.Standings()[:len(want)] {
		s.want(fmt.Sprint(standing.Player, " ", standing.Results), want[i])
	}
}

func (s *script) wantOrder(want string) {
	s.test.Helper()
	var order []string
	for _, standing := range s.Standings() {
		order = append(order, standing.Player)
	}
	s.want(strings.Join(order, " "), want)
}
