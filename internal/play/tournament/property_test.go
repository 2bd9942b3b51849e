package tournament

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"testing"
)

// Without this, the properties could hold because nothing happens.
func TestEveningsReachEveryCase(t *testing.T) {
	seen := map[any]bool{}
	eachEvening(t, Systems, func(v *evening) {
		for _, s := range v.steps {
			var refusal Refusal
			errors.As(s.err, &refusal)
			seen[refusal.Why], seen[s.after.Note] = true, true
			seen[s.Kind] = seen[s.Kind] || s.err == nil
		}
		for _, table := range slices.Concat(v.Rounds()...) {
			seen[table.Reason], seen[len(table.Players)] = true, true
		}
	})
	for _, want := range []any{
		Enter, Withdraw, Rest, Start, Pause, Resume, End, Remove, Correct, Meet, Abort, Result, Pair, Finish,
		Played, Resigned, Cheat, Forfeit, NoShow, Abandoned, Withdrawn, Bye, Corrected, Cancelled,
		whyClosed, whyRemoved, whyPlaying, whyAdvanced, whyFinished, FewerRounds, TooFew, 0, 1, 2,
	} {
		if !seen[want] {
			t.Errorf("no evening came to %v", want)
		}
	}
}

func TestNobodyHasTwoByesInASwiss(t *testing.T) {
	eachEvening(t, []System{Swiss}, func(v *evening) {
		had := map[string]bool{}
		for _, table := range slices.Concat(v.Rounds()...) {
			if len(table.Players) == 1 {
				if had[table.Players[0]] {
					v.failf("%s has a second bye", table.Players[0])
				}
				had[table.Players[0]] = true
			}
		}
	})
}

func TestLeavingAndJoiningGainsNoPoints(t *testing.T) {
	eachTaken(t, Systems, func(v *evening, s step) {
		if s.Player != "" && s.after.standing(s.Player).Points > s.before.standing(s.Player).Points {
			v.failf("%s gained by %s", s.Player, s.Kind)
		}
		wins := map[string]int{}
		for _, table := range slices.Concat(s.after.Rounds...) {
			wins[table.Winner]++
		}
		for _, standing := range s.after.Standings {
			if standing.Points != wins[standing.Player] {
				v.failf("%s has %d points for %d tables", standing.Player, standing.Points, wins[standing.Player])
			}
		}
	})
}

func TestNoPairMeetsTwiceWhenAnotherPairingExists(t *testing.T) {
	forced := 0
	eachTaken(t, []System{Swiss}, func(v *evening, s step) {
		if s.Kind != Pair {
			return
		}
		past := historyBefore(v, s)
		got, best := past.faults(past.asPairs(s.Tables)), past.fewestFaults()
		if got[outOfTurn] != best[outOfTurn] || got[repeats] != best[repeats] {
			v.failf("round %d has the faults %v, where %v could be had", s.Round, got, best)
		}
		forced += got[repeats]
	})
	if forced == 0 {
		t.Error("no evening ran out of opponents")
	}
	eachEvening(t, []System{RoundRobin}, func(v *evening) {
		for pair, times := range meetings(v.Rounds()) {
			if times > 1 {
				v.failf("%v met %d times", pair, times)
			}
		}
	})
}

func TestOneTableHasOneMatch(t *testing.T) {
	eachEvening(t, Systems, func(v *evening) {
		begun, aborted := map[[2]int]string{}, map[string]bool{}
		for _, s := range v.steps {
			if s.err != nil || s.Pairing == "" || s.Kind == Correct {
				continue
			}
			table := [2]int{s.Round, s.Table}
			switch earlier := begun[table]; {
			case earlier != "" && earlier != s.Pairing:
				v.failf("table %v took a %s of %s after %s", table, s.Kind, s.Pairing, earlier)
			case s.Kind == Meet && (earlier != "" || aborted[s.Pairing]):
				v.failf("%s met twice", s.Pairing)
			case s.Kind == Abort:
				begun[table], aborted[s.Pairing] = "", true
			default:
				begun[table] = s.Pairing
			}
		}
	})
}

func TestNoRoundWaitsForEver(t *testing.T) {
	eachEvening(t, Systems, func(v *evening) {
		if v.State() != Finished {
			v.failf("it is still %s in round %d", v.State(), len(v.rounds))
		}
		for _, s := range v.steps {
			if s.Kind != Result || s.Reason == NoShow || s.Reason == Abandoned || s.Round == 0 {
				continue
			}
			was, is := s.before.Rounds[s.Round-1][s.Table-1], s.after.Rounds[s.Round-1][s.Table-1]
			if (was.Pairing == s.Pairing || was.Pairing == "") && is.State != Done {
				v.failf("round %d waits on table %d, whose match has ended: %v", s.Round, s.Table, s.err)
			}
		}
	})
}

func TestNobodyWaitsForAPlayerWhoIsAway(t *testing.T) {
	eachTaken(t, Systems, func(v *evening, s step) {
		for _, table := range slices.Concat(s.after.Rounds...) {
			for _, key := range table.Players {
				if status := s.after.standing(key).Status; table.State == Waiting && (status != Active || s.after.Ending) {
					v.failf("after %s, table %d waits for %s, who is %s", s.Kind, table.Number, key, status)
				}
			}
		}
	})
}

func TestNothingGoesOnOrEndsWhileAMatchIsPlayed(t *testing.T) {
	eachTaken(t, Systems, func(v *evening, s step) {
		for r, round := range s.before.Rounds {
			for i, was := range round {
				switch is := s.after.Rounds[r][i]; {
				case was.State != Done && (s.Kind == Pair || s.after.State == Finished):
					v.failf("%s was taken while table %d was %s", s.Kind, was.Number, was.State)
				case was.State == Playing && is.State != Playing && s.Pairing != was.Pairing && s.Kind != Correct:
					v.failf("%s cut short the match at table %d", s.Kind, was.Number)
				}
			}
		}
	})
}

func TestNoRoundIsPairedAfterEveryoneHasWithdrawn(t *testing.T) {
	eachEvening(t, Systems, func(v *evening) {
		for i, s := range v.steps {
			if s.Kind != Pair || s.err != nil {
				continue
			}
			if len(s.before.with(Active, Paused)) < 2 || s.before.Paused || s.before.Ending {
				v.failf("round %d was paired at %+v", s.Round, s.before.Summary)
			}
			// Let all but one, or all, go just before it.
			deserted := New(v.plan)
			for _, earlier := range v.steps[:i] {
				_ = deserted.Apply(earlier.Event)
			}
			for _, key := range s.before.with(Active, Paused)[i%2:] {
				_ = deserted.Apply(Event{Kind: Withdraw, Player: key, Time: s.Time})
			}
			if next, _ := deserted.Next(s.Time, Sight{}); next.Kind != Finish || deserted.Check(s.Event) == nil {
				v.failf("deserted before round %d, it goes on with %+v", s.Round, next)
			}
		}
	})
}

func TestLateEntrantsMissExactlyTheRoundsBeforeThem(t *testing.T) {
	late := 0
	eachEvening(t, Systems, func(v *evening) {
		missed := map[string]int{}
		for _, s := range v.steps {
			if s.Kind == Enter && s.before.standing(s.Player).Status == None {
				if s.err == nil != s.before.LateEntry && !errors.Is(s.err, errRemoved) {
					v.failf("late entry is %t, and an entry gets %v", s.before.LateEntry, s.err)
				}
				missed[s.Player] = s.before.Round
			}
		}
		rounds := v.Rounds()
		for _, standing := range v.Standings() {
			late += missed[standing.Player]
			for r, round := range rounds {
				seated := slices.ContainsFunc(round, func(table Table) bool {
					return table.Reason != Cancelled && slices.Contains(table.Players, standing.Player)
				})
				if seated == (standing.Results[r] == Missed) || seated && r < missed[standing.Player] {
					v.failf("%s came after round %d, and has %v", standing.Player, missed[standing.Player], standing.Results)
				}
			}
		}
	})
	if late == 0 {
		t.Error("nobody came late")
	}
}

func TestARoundRobinLeavesNoGameOutForThoseWhoStay(t *testing.T) {
	eachTaken(t, []System{RoundRobin}, func(v *evening, s step) {
		if s.Kind != Finish || s.before.Ending || len(s.before.with(Active)) < 2 || s.before.Paused {
			return
		}
		met := meetings(s.after.Rounds)
		for _, key := range s.after.with(Active) {
			for _, other := range s.after.Standings {
				if key != other.Player && met[pairOf(key, other.Player)] == 0 && s.after.Round < 2*circleRounds(s.after.Entrants) {
					v.failf("%s never had %s", key, other.Player)
				}
			}
		}
	})
}

func TestAKnockoutSeatsOnlyWinnersAndRanksThemFirst(t *testing.T) {
	eachEvening(t, []System{Knockout}, func(v *evening) {
		end := snap(v.Tournament)
		for r := 1; r < min(len(end.Rounds), roundsToFindWinner(end.Entrants)); r++ {
			for i, feeder := range end.Rounds[r-1] {
				for _, key := range feeder.Players {
					if slices.Contains(end.Rounds[r][i/2].Players, key) != (key == feeder.Winner) {
						v.failf("%+v leads to %+v", feeder, end.Rounds[r][i/2])
					}
					if winner := end.standing(feeder.Winner); winner.Status != Removed && winner.Rank > end.standing(key).Rank {
						v.failf("%s ranks below %s, after beating them", feeder.Winner, key)
					}
				}
			}
		}
	})
}

func TestARefusedEventChangesNothing(t *testing.T) {
	eachEvening(t, Systems, func(v *evening) {
		for _, s := range v.steps {
			if s.err != nil && !reflect.DeepEqual(s.before, s.after) {
				v.failf("%+v was refused (%v), and changed the tournament", s.Event, s.err)
			}
		}
	})
}

// A club stores some refused events and not others, so neither may matter.
func TestReplayFromJSONGivesTheSameTournament(t *testing.T) {
	eachEvening(t, Systems, func(v *evening) {
		replay := New(throughJSON(t, v.Plan()))
		for _, s := range v.steps {
			if s.err == nil || s.Kind == Result {
				_ = replay.Apply(throughJSON(t, s.Event))
			}
		}
		if got, want := snap(replay), snap(v.Tournament); !reflect.DeepEqual(got, want) {
			v.failf("the replay is\n%+v\nnot\n%+v", got, want)
		}
	})
}

func throughJSON[T any](t *testing.T, in T) (out T) {
	data, err := json.Marshal(in)
	if err == nil {
		err = json.Unmarshal(data, &out)
	}
	if err != nil {
		t.Fatal(err)
	}
	return out
}
