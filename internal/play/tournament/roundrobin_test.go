package tournament

import (
	"fmt"
	"testing"
)

func TestARoundRobinTakesNoMoreRoundsThanItMust(t *testing.T) {
	for players := 2; players <= MaxRoundRobin; players++ {
		s := started(t, Plan{System: RoundRobin}, players)
		rounds := players - 1 + players%2
		for range rounds {
			s.want(s.Summary().PlannedRounds, rounds)
			s.due(Pair)
			s.playRound(favourite)
		}
		s.due(Finish)
		s.want(len(meetings(s.Rounds())), players*(players-1)/2)
		s.want(s.Standings()[0].Points, players-1)
		last, _ := s.TableOf("1")
		s.want(last.Players, "[1 2]")
	}
}

func TestALateEntrantMeetsEverybody(t *testing.T) {
	for players := 3; players < MaxRoundRobin; players++ {
		s := paired(t, Plan{System: RoundRobin}, players)
		s.do(Event{Kind: Enter, Player: "late"})
		s.playOut(favourite)
		s.want(len(meetings(s.Rounds())), players*(players+1)/2)
		if len(s.rounds) > players+3 {
			t.Errorf("%d players and a late one took %d rounds", players, len(s.rounds))
		}
	}
	s := paired(t, Plan{System: RoundRobin}, 4)
	s.playRound(favourite)
	s.due(Pair)
	s.refused(Event{Kind: Enter, Player: "late"}, whyClosed)
}

func TestAnAbsentPlayerIsWorthTheSameToEverybody(t *testing.T) {
	for kind, rounds := range map[Kind]int{Withdraw: 7, Rest: 9} {
		s := paired(t, Plan{System: RoundRobin}, 8)
		s.do(Event{Kind: kind, Player: "8"})
		s.playOut(favourite)
		for i, standing := range s.Standings() {
			s.want([]any{standing.Player, standing.Points}, []any{fmt.Sprint(i + 1), 7 - i})
		}
		s.want(len(s.rounds), rounds)
	}
}

func TestAShortPauseCostsNoGame(t *testing.T) {
	s := started(t, Plan{System: RoundRobin}, 6)
	s.do(Event{Kind: Rest, Player: "1"})
	for range heldRounds {
		s.due(Pair)
		s.playRound(favourite)
	}
	s.do(Event{Kind: Enter, Player: "1"})
	s.playOut(favourite)
	s.wantStandings("1 [missed missed won won won won won]")
}
