package tournament

import "testing"

func TestAKnockoutIsSeeded(t *testing.T) {
	s := paired(t, Plan{System: Knockout}, 6)
	s.wantRound("1 4-5 2 3-6")
	s.refused(Event{Kind: Enter, Player: "late"}, whyClosed)
	s.do(won(1, 2, "5"), won(1, 4, "3"))
	s.refused(Event{Kind: Enter, Player: "late"}, whyClosed)
	s.want(s.Status("4"), Out)
	s.due(Pair)
	s.wantRound("1-5 2-3")
	s.refused(Event{Kind: Correct, Round: 1, Table: 2, Winner: "4"}, whyAdvanced)
	s.playOut(func(Table) int { return 1 })
	s.wantOrder("3 5 1 2 4 6")
}

func TestABracketKeepsItsShapeWhenBothLose(t *testing.T) {
	s := paired(t, Plan{System: Knockout}, 16)
	s.do(won(1, 1, ""), won(1, 2, ""), won(1, 3, ""))
	s.playRound(favourite)
	s.due(Pair)
	s.wantRound(" 5 2-7 3-6")
	s.playRound(favourite)
	s.due(Pair)
	s.wantRound("5 2-3")
}

func TestALongerFinal(t *testing.T) {
	s := paired(t, Plan{System: Knockout, Final: 2}, 2)
	for round, winner := range []string{"2", "1"} {
		s.want(s.Summary().PlannedRounds, 2)
		s.do(won(round+1, 1, winner))
		s.want(s.Status("1"), Active)
		s.due(Pair)
	}
	s.want(s.Summary().PlannedRounds, 3)
	s.do(won(3, 1, "2"), Event{Kind: Withdraw, Player: "2"})
	s.due(Finish)
	s.wantStandings("2 [won lost won]", "1 [lost won lost]")
	s.want([]any{s.Status("1"), s.Summary().Note}, "[out ]")

	// Whoever leaves it undecided loses it, even from ahead.
	s = paired(t, Plan{System: Knockout, Final: 2}, 2)
	s.do(won(1, 1, "1"), Event{Kind: Withdraw, Player: "1"})
	s.due(Finish)
	s.wantOrder("2 1")

	s = paired(t, Plan{System: Knockout, Final: 3}, 2)
	s.do(won(1, 1, "1"), Event{Kind: Rest, Player: "1"})
	s.dueAfter(returnWait, Pair)
	s.playOut(favourite)
	s.wantStandings("2 [lost won won won]")
}

func TestACorrectionBringsANoShowBackIntoAKnockout(t *testing.T) {
	s := paired(t, Plan{System: Knockout}, 4)
	s.do(won(1, 2, "2"))
	s.dueAfter(DefaultNoShow+claimWait, Result)
	s.refused(Event{Kind: Enter, Player: "4"}, whyClosed)
	s.do(Event{Kind: Correct, Round: 1, Table: 1, Winner: "4"})
	s.wantTop("done 4 corrected out active")
	s.due(Pair)
	s.wantRound("4-2")
}
