package tournament

import (
	"fmt"
	"testing"
)

func TestEntries(t *testing.T) {
	s := entered(t, Plan{System: RoundRobin, Field: People}, MaxRoundRobin)
	s.refused(Event{Kind: Enter, Player: "1"}, noChange)
	s.refused(Event{Kind: Enter}, whyInvalid)
	s.refused(Event{Kind: Enter, Player: "new", Bot: true}, whyField)
	s.refused(Event{Kind: Enter, Player: "new"}, whyFull)
	s.refused(Event{Kind: Withdraw, Player: "new"}, whyNotEntered)
	entered(t, Plan{Field: Bots}, 0).refused(Event{Kind: Enter, Player: "new"}, whyField)

	s.do(Event{Kind: Withdraw, Player: "1"}, Event{Kind: Remove, Player: "2"}, Event{Kind: Enter, Player: "new", Rating: 1997})
	s.refused(Event{Kind: Withdraw, Player: "1"}, noChange)
	s.refused(Event{Kind: Enter, Player: "2"}, whyRemoved)
	s.want([]any{s.Status("1"), s.Status("2"), s.Summary().Entrants}, "[none removed 31]")
	s.want(s.Standings()[1], "{new false 1997 2 0 2 active [0 0 2] []}")
}

func TestTheListOfEventsIsBounded(t *testing.T) {
	s := entered(t, Plan{}, 2)
	s.do(Event{Kind: Withdraw, Player: "2"}, Event{Kind: Enter, Player: "2"})
	for range MaxChanges/2 - 1 {
		s.do(Event{Kind: Rest, Player: "1"}, Event{Kind: Enter, Player: "1"})
	}
	s.do(Event{Kind: Rest, Player: "1"})
	s.refused(Event{Kind: Enter, Player: "1"}, whyTooOften)
	s.do(Event{Kind: Withdraw, Player: "1"})

	for i := 3; i <= MaxKeys; i++ {
		s.do(Event{Kind: Enter, Player: fmt.Sprint(i)}, Event{Kind: Withdraw, Player: fmt.Sprint(i)})
	}
	s.refused(Event{Kind: Enter, Player: "new"}, whyFull)
	s.do(Event{Kind: Enter, Player: "3"}, Event{Kind: Start})
	s.due(Pair)

	for range MaxActions {
		s.do(Event{Kind: Pause}, Event{Kind: Resume})
	}
	s.refused(Event{Kind: Pause}, whyTooOften)
	s.refused(atTop(Correct, ""), whyTooOften)
	s.do(Event{Kind: End})
}

func TestLeavingForfeitsOnlyATableThatWaits(t *testing.T) {
	for kind, status := range map[Kind]Status{Withdraw: Gone, Rest: Paused, Remove: Removed} {
		s := paired(t, Plan{}, 4)
		s.do(Event{Kind: kind, Player: "1"})
		s.wantTop(fmt.Sprint("done 3 withdrawn ", status, " active"))

		s = paired(t, Plan{}, 4)
		s.do(atTop(Meet, "a"), Event{Kind: kind, Player: "1"})
		s.wantTop(fmt.Sprint("playing ", status, " active"))
		s.do(atTop(Abort, "a"))
		s.wantTop(fmt.Sprint("done 3 withdrawn ", status, " active"))
	}
}

func TestStandingsBreakTies(t *testing.T) {
	s := paired(t, Plan{Rounds: 2}, 4) // 1-3 2-4
	s.do(won(1, 1, "3"), won(1, 2, "4"))
	s.due(Pair) // 3-4 1-2
	s.do(won(2, 1, "4"), won(2, 2, "2"))
	s.want(s.TieBreaks(), "[buchholz sonneborn_berger seed]")
	s.want(s.Standings()[0].TieBreaks, "[2 2 4]")
	s.wantOrder("4 2 3 1")
	s.do(Event{Kind: Remove, Player: "4"})
	s.wantOrder("2 3 1 4")

	// 1 and 2 have two points, and 3 and 4 one. The lower seed won each of those games.
	s = started(t, Plan{System: RoundRobin}, 4)
	s.playOut(func(table Table) int {
		return oneIf(table.Players[0] == "3" || table.Players[1] == "2" || pair(table.Players) == pair{"2", "3"})
	})
	s.want(s.TieBreaks(), "[head_to_head sonneborn_berger seed]")
	s.wantOrder("2 1 4 3")
}
