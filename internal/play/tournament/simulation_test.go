package tournament

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// A snapshot is all that a tournament shows.
type snapshot struct {
	Summary
	Standings []Standing
	Rounds    [][]Table
}

func snap(t *Tournament) snapshot { return snapshot{t.Summary(), t.Standings(), t.Rounds()} }

func (s snapshot) standing(key string) Standing {
	for _, standing := range s.Standings {
		if standing.Player == key {
			return standing
		}
	}
	return Standing{Status: None}
}

func (s snapshot) with(statuses ...Status) (keys []string) {
	for _, standing := range s.Standings {
		if slices.Contains(statuses, standing.Status) {
			keys = append(keys, standing.Player)
		}
	}
	return keys
}

// A step is one event that was offered, and what came of it.
type step struct {
	Event
	err           error
	before, after snapshot
}

// An evening is a random tournament, at which everything goes wrong that can.
type evening struct {
	*Tournament
	test    *testing.T
	seed    uint64
	r       *rand.Rand
	now     int64
	people  int
	steps   []step
	delayed []Event // of a second node, or of a slow referee
}

// The evenings are the same for every property, so they are played once.
var evenings = map[System][]*evening{}

func eachEvening(t *testing.T, systems []System, check func(*evening)) {
	for _, system := range systems {
		for seed := uint64(len(evenings[system])); seed < 150; seed++ {
			evenings[system] = append(evenings[system], playEvening(t, system, seed))
		}
		for _, v := range evenings[system] {
			v.test = t
			check(v)
		}
	}
}

// eachTaken checks every event that was accepted.
func eachTaken(t *testing.T, systems []System, check func(*evening, step)) {
	eachEvening(t, systems, func(v *evening) {
		for _, s := range v.steps {
			if s.err == nil {
				check(v, s)
			}
		}
	})
}

func (v *evening) failf(format string, args ...any) {
	v.test.Helper()
	v.test.Fatalf("%s, seed %d: %s", v.plan.System, v.seed, fmt.Sprintf(format, args...))
}

func playEvening(t *testing.T, system System, seed uint64) *evening {
	r := rand.New(rand.NewPCG(seed, 17))
	plan := Plan{System: system, Created: 1000, Starts: 1010, Break: r.IntN(2) * DefaultBreak}
	switch system {
	case Swiss:
		plan.Rounds = r.IntN(10)
	case Knockout:
		plan.Final = 1 + r.IntN(MaxFinal)
	}
	v := &evening{Tournament: New(plan), test: t, seed: seed, r: r, now: plan.Created, people: 2 + r.IntN(9)}
	for range 2 * v.people {
		_ = v.offer(v.entry())
	}
	if seed%10 == 0 && v.offer(Event{Kind: Start}) == nil {
		// A field that shrinks runs out of byes and of opponents.
		for _, p := range v.field[min(3, len(v.field)):] {
			_ = v.offer(Event{Kind: Withdraw, Player: p.key})
		}
	}
	mishaps := []int{2, 10, 30}[r.IntN(3)]
	for range 500 {
		v.now += r.Int64N(4)
		switch {
		case v.state == Finished && r.IntN(8) == 0:
			return v
		case r.IntN(100) < mishaps:
			_ = v.offer(v.mishap())
		case r.IntN(3) == 0:
			v.tick()
		default:
			v.play()
		}
	}
	// Then everybody goes home, and time alone must end it.
	for i := 0; v.state != Finished && i < 500; i++ {
		v.now += expiryWait / 10
		v.tick()
	}
	return v
}

func (v *evening) offer(e Event) error {
	if e.Time == 0 {
		e.Time = v.now
	}
	s := step{Event: e}
	if len(v.steps) > 0 {
		s.before = v.steps[len(v.steps)-1].after
	} else {
		s.before = snap(v.Tournament)
	}
	checked := v.Check(e)
	s.err = v.Apply(e)
	if fmt.Sprint(checked) != fmt.Sprint(s.err) {
		v.failf("Check says %v, and Apply %v", checked, s.err)
	}
	s.after = snap(v.Tournament)
	v.steps = append(v.steps, s)
	return s.err
}

// send offers an event now, later, or both.
func (v *evening) send(e Event) {
	e.Time = v.now
	luck := v.r.IntN(10)
	if luck < 3 {
		v.delayed = append(v.delayed, e)
	}
	if luck > 0 {
		_ = v.offer(e)
	}
}

func (v *evening) tick() {
	e, due := v.Next(v.now, Sight{Waiting: func(round, number int) string {
		table, _ := v.Table(round, number)
		return v.winnerAt(table)
	}})
	if !due {
		return
	}
	v.delayed = append(v.delayed, e)
	if v.r.IntN(5) == 0 {
		return
	}
	if err := v.offer(e); err != nil {
		v.failf("Next asked for %+v, but: %v", e, err)
	}
}

func (v *evening) somebody() string { return fmt.Sprint("p", v.r.IntN(v.people)) }

func (v *evening) entry() Event {
	return Event{Kind: Enter, Player: v.somebody(), Rating: 1400 + 50*v.r.IntN(5), Bot: v.r.IntN(4) == 0}
}

func (v *evening) winnerAt(table Table) string {
	if len(table.Players) == 0 || v.r.IntN(12) == 0 {
		return ""
	}
	return table.Players[v.r.IntN(len(table.Players))]
}

// about returns an event about a random table of a round.
func (v *evening) about(kind Kind, round int) (Event, Table) {
	if round == 0 {
		return Event{Kind: kind}, Table{}
	}
	table, _ := v.Table(round, 1+v.r.IntN(len(v.rounds[round-1])))
	e := Event{Kind: kind, Round: round, Table: table.Number, Pairing: table.Pairing, Match: table.Match}
	if e.Pairing == "" || v.r.IntN(8) == 0 {
		e.Pairing = fmt.Sprint("pairing", v.r.Uint32())
		e.Match = "of " + e.Pairing
	}
	if kind == Result || kind == Correct {
		e.Winner = v.winnerAt(table)
	}
	if kind == Result {
		e.Reason = []Reason{Played, Played, Played, Played, Played, Resigned, Cheat, Forfeit}[v.r.IntN(8)]
		e.Proven = e.Reason != Forfeit && v.r.IntN(4) > 0
	}
	return e, table
}

func (v *evening) play() {
	switch e, table := v.about(Result, len(v.rounds)); table.State {
	case Waiting:
		v.send(Event{Kind: Meet, Round: e.Round, Table: e.Table, Pairing: e.Pairing, Match: e.Match})
	case Playing:
		v.send(e)
	default:
		if e := v.entry(); v.Status(e.Player) == Paused {
			v.send(e)
		}
	}
}

func (v *evening) mishap() (e Event) {
	switch luck := v.r.IntN(100); {
	case luck < 20 && len(v.delayed) > 0:
		return v.delayed[max(0, len(v.delayed)-1-v.r.IntN(5))]
	case luck < 25:
		v.people = min(v.people+1, 10)
		return Event{Kind: Enter, Player: fmt.Sprint("p", v.people-1), Rating: 1400 + 50*v.r.IntN(5)}
	case luck < 40:
		return v.entry()
	case luck < 53:
		return Event{Kind: []Kind{Withdraw, Withdraw, Withdraw, Rest, Rest, Rest, Remove}[v.r.IntN(7)], Player: v.somebody()}
	case luck < 60:
		v.now += []int64{DefaultNoShow, abandonWait}[v.r.IntN(2)]
		v.tick()
		return Event{Kind: Resume}
	case luck < 70:
		e, _ = v.about(Abort, len(v.rounds))
		v.delayed = append(v.delayed, e, Event{Kind: Meet, Round: e.Round, Table: e.Table, Pairing: e.Pairing, Match: e.Match})
	case luck < 93:
		e, _ = v.about([]Kind{Meet, Result, Result, Correct}[v.r.IntN(4)], max(len(v.rounds)-v.r.IntN(2), 0))
	case luck < 99:
		e.Kind = []Kind{Pause, Resume, Start}[v.r.IntN(3)]
	default:
		e.Kind = End
	}
	return e
}
