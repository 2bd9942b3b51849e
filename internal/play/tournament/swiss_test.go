package tournament

import (
	"fmt"
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// A pair is in order. One with "" is a bye, or a round sat out.
type pair [2]string

func pairOf(a, b string) pair { return pair{min(a, b), max(a, b)} }

func meetings(rounds [][]Table) map[pair]int {
	met := map[pair]int{}
	for _, table := range slices.Concat(rounds...) {
		if len(table.Players) == 2 {
			met[pairOf(table.Players[0], table.Players[1])]++
		}
	}
	return met
}

// A history is what brute force needs to judge a round, taken from the outside.
type history struct {
	snapshot
	places []string // the active players, and "" if they are odd
	met    map[pair]int
}

func historyAt(before snapshot) history {
	h := history{snapshot: before, places: before.with(Active), met: meetings(before.Rounds)}
	if len(h.places)%2 == 1 {
		h.places = append(h.places, "")
	}
	return h
}

func historyBefore(v *evening, at step) history {
	h := historyAt(at.before)
	for _, s := range v.steps {
		if s.Kind == Pair && s.err == nil && s.Round < at.Round {
			for _, p := range historyAt(s.before).asPairs(s.Tables) {
				h.met[p] += oneIf(p[0] == "")
			}
		}
	}
	return h
}

func (h history) asPairs(tables [][]string) (pairs []pair) {
	for _, key := range h.places {
		at := slices.IndexFunc(tables, func(table []string) bool { return len(table) == 2 && slices.Contains(table, key) })
		switch {
		case at < 0 && key != "":
			pairs = append(pairs, pairOf(key, ""))
		case at >= 0 && tables[at][0] == key:
			pairs = append(pairs, pairOf(key, tables[at][1]))
		}
	}
	return pairs
}

// The faults of a round, the worst first.
const (
	outOfTurn = iota
	repeats
	byePoints
	gaps
)

func (h history) faults(pairs []pair) []int {
	faults := make([]int, gaps+1)
	for _, p := range pairs {
		gap := h.standing(p[0]).Points - h.standing(p[1]).Points
		if p[0] == "" {
			faults[outOfTurn], faults[byePoints] = h.met[p], -gap
		} else {
			faults[repeats] += h.met[p]
			faults[gaps] += gap * gap
		}
	}
	return faults
}

func everyPairing(places []string) iter.Seq[[]pair] {
	return func(yield func([]pair) bool) {
		if len(places) == 0 {
			yield(nil)
		}
		for i := 1; i < len(places); i++ {
			for rest := range everyPairing(slices.Concat(places[1:i], places[i+1:])) {
				if !yield(append(rest, pairOf(places[0], places[i]))) {
					return
				}
			}
		}
	}
}

func (h history) fewestFaults() (best []int) {
	for pairs := range everyPairing(h.places) {
		if faults := h.faults(pairs); best == nil || slices.Compare(faults, best) < 0 {
			best = faults
		}
	}
	return best
}

// corners reports that a round leaves no way to play the later ones without a repeat.
func (h history) corners(pairs []pair, later int) bool {
	if slices.ContainsFunc(pairs, func(p pair) bool { return h.met[p] > 0 }) {
		return true
	}
	if later == 0 {
		return false
	}
	h.met = maps.Clone(h.met)
	for _, p := range pairs {
		h.met[p]++
	}
	for next := range everyPairing(h.places) {
		if !h.corners(next, later-1) {
			return false
		}
	}
	return true
}

func TestSwissRoundsAreTheBestThatBruteForceFinds(t *testing.T) {
	for seed := range uint64(120) {
		r := rand.New(rand.NewPCG(seed, 3))
		players := 3 + r.IntN(8)
		s := started(t, Plan{Rounds: 1 + r.IntN(min(players-1, 6))}, players)
		h := historyAt(snap(s.Tournament))
		for round := 1; round <= s.plan.Rounds; round++ {
			got, best := h.asPairs(s.due(Pair).Tables), h.fewestFaults()
			if later := s.plan.Rounds - round; !slices.Equal(h.faults(got), best) {
				excused := false
				for other := range everyPairing(h.places) {
					excused = excused || slices.Equal(h.faults(other), best) && h.corners(other, later)
				}
				if !excused || h.corners(got, later) {
					t.Fatalf("seed %d: round %d has the faults %v, where %v could be had", seed, round, h.faults(got), best)
				}
			}
			s.playRound(func(Table) int { return r.IntN(2) })
			h.snapshot = snap(s.Tournament)
			for _, p := range got {
				h.met[p]++
			}
		}
	}
}

func TestASwissOfAllAgainstAllHasNoRepeat(t *testing.T) {
	for seed := range uint64(6 * (MaxRounds - 1)) {
		r := rand.New(rand.NewPCG(seed, 4))
		players := 3 + int(seed)/6
		s := started(t, Plan{Rounds: players - 1}, players)
		s.playOut(func(Table) int { return r.IntN(2) })
		if met := len(meetings(s.Rounds())); met != (players-1)*(players/2) {
			t.Errorf("seed %d: %d players made only %d different pairs", seed, players, met)
		}
	}
}

func TestASwissSetsTopHalfAgainstBottomHalf(t *testing.T) {
	s := started(t, Plan{}, 9)
	s.due(Pair)
	s.wantRound("1-5 2-6 3-7 4-8 9")
	s.playRound(favourite)
	s.due(Pair)
	s.wantRound("1-3 2-4 9-5 6-7 8")
}

func TestTheOddPlayerSitsOutOnceAllHaveHadABye(t *testing.T) {
	s := started(t, Plan{Rounds: 5}, 6)
	for _, key := range []string{"4", "5", "6"} {
		s.do(Event{Kind: Withdraw, Player: key})
	}
	s.playOut(favourite)
	s.wantStandings("1 [won won bye won won]", "2 [lost bye won lost missed]", "3 [bye lost lost missed lost]")
}

func TestARoundPairedBeforeAnEntryIsRefused(t *testing.T) {
	s := started(t, Plan{}, 4)
	stale, _ := s.Next(s.now, Sight{})
	s.do(Event{Kind: Enter, Player: "5"})
	s.refused(stale, whyInvalid)
	s.due(Pair)
	s.wantRound("1-3 2-4 5")
}

func TestSwissRoundsFollowTheField(t *testing.T) {
	s := started(t, Plan{Rounds: 3}, 2)
	s.due(Pair)
	for _, want := range []string{"1 fewer_rounds", "2 fewer_rounds", "3 ", "3 "} {
		summary := s.Summary()
		s.want(fmt.Sprint(summary.PlannedRounds, " ", summary.Note), want)
		s.do(Event{Kind: Enter, Player: fmt.Sprint(summary.Entrants + 1)})
	}
	for players, rounds := range map[int]int{2: 1, 3: 2, 8: 3, 9: 4, 64: 6} {
		s.want(started(t, Plan{}, players).Summary().PlannedRounds, rounds)
	}

	s = started(t, Plan{}, 2)
	s.due(Pair)
	s.refused(Event{Kind: Enter, Player: "late"}, whyClosed)
}

// Besides the time for a whole Swiss, this gives that of its slowest pairing.
func BenchmarkSwissOf1000(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 5))
	for name, winner := range map[string]func(Table) int{"luck": func(Table) int { return r.IntN(2) }, "favourites": favourite} {
		b.Run(name, func(b *testing.B) {
			var slowest time.Duration
			for b.Loop() {
				s := started(b, Plan{Rounds: MaxRounds}, 1000)
				for range MaxRounds {
					began := time.Now()
					s.due(Pair)
					slowest = max(slowest, time.Since(began))
					s.playRound(winner)
				}
			}
			b.ReportMetric(float64(slowest.Milliseconds()), "ms/slowest-round")
		})
	}
}

func BenchmarkLargestSwiss(b *testing.B) {
	s := started(b, Plan{Rounds: MaxRounds}, MaxPlayers)
	s.playOut(favourite)
	b.Run("replay", func(b *testing.B) {
		for b.Loop() {
			replay := New(s.plan)
			for _, e := range s.events {
				_ = replay.Apply(e)
			}
		}
	})
	b.Run("standings", func(b *testing.B) {
		for b.Loop() {
			s.Standings()
		}
	})
	b.Run("nothing due", func(b *testing.B) {
		s := started(b, Plan{}, MaxPlayers)
		s.due(Pair)
		for b.Loop() {
			s.Next(s.now, Sight{})
		}
	})
}
