package tournament

import "testing"

func TestOnlyAHigherAuthorityReplacesAResult(t *testing.T) {
	ladder := []Event{
		{Kind: Result, Reason: NoShow},
		{Kind: Result, Reason: Forfeit, Pairing: "a"},
		{Kind: Result, Reason: Played, Pairing: "a", Proven: true},
		{Kind: Result, Reason: Cheat, Pairing: "a", Proven: true},
		{Kind: Correct},
	}
	for i, first := range ladder {
		for j, second := range ladder {
			s := paired(t, Plan{}, 2)
			s.now += DefaultNoShow
			first.Round, first.Table, first.Winner = 1, 1, "1"
			second.Round, second.Table, second.Winner, second.Time = 1, 1, "2", s.now
			s.do(first)
			s.refused(first, noChange)
			s.due(Finish)
			err := s.Apply(second)
			if replaced := s.Standings()[0].Player == "2"; replaced != (j > i || second.Kind == Correct) {
				t.Errorf("%+v after %+v: %v", second, first, err)
			}
		}
	}
}

func TestALateResultLiftsThePauseOfANoShow(t *testing.T) {
	s := paired(t, Plan{}, 2)
	s.dueAfter(DefaultNoShow+claimWait, Result)
	s.wantTop("done no-show paused paused")
	s.refused(atTop(Meet, "a"), whyInvalid)
	s.do(Event{Kind: Result, Round: 1, Table: 1, Pairing: "a", Winner: "2", Reason: Forfeit})
	s.wantTop("done 2 forfeit paused active")
	s.refused(Event{Kind: Result, Round: 1, Table: 1, Pairing: "b", Winner: "1", Reason: Played, Proven: true}, whyPlaying)
	s.do(Event{Kind: Result, Round: 1, Table: 1, Pairing: "a", Winner: "1", Reason: Played, Proven: true})
	s.wantTop("done 1 played active active")
}

func TestAnAbortedTableWaitsAgainTwice(t *testing.T) {
	s := paired(t, Plan{}, 2)
	stale, _ := s.Next(s.now+DefaultNoShow+claimWait, Sight{})
	s.now += 100
	s.do(atTop(Meet, "a"))
	s.refused(atTop(Meet, "a"), noChange)
	s.refused(atTop(Meet, "b"), whyPlaying)
	s.refused(atTop(Abort, "b"), whyPlaying)
	s.refused(atTop(Correct, ""), whyPlaying)
	s.do(atTop(Abort, "a"))
	s.refused(atTop(Abort, "a"), noChange)
	s.refused(atTop(Meet, "a"), whyInvalid)
	s.refused(stale, whyInvalid)
	s.refused(Event{Kind: Result, Round: 1, Table: 1, Pairing: "a", Reason: Abandoned}, whyInvalid)
	s.idle(DefaultNoShow + claimWait - 1)

	s.do(atTop(Abort, "b"))
	s.wantTop("waiting active active")
	s.do(atTop(Meet, "c"), atTop(Abort, "c"))
	s.wantTop("done abandoned paused paused")
}

func TestMalformedEventsAreRefused(t *testing.T) {
	long := string(make([]byte, maxID+1))
	for _, system := range Systems {
		s := started(t, Plan{System: system}, 3)
		for _, tables := range [][][]string{
			nil, {{}}, {{"1"}}, {{"1", "1"}, {"2"}}, {{"1", "2", "3"}}, {{"1", "2"}, {"2", "3"}}, {{"1"}, {"2"}, {"3"}}, {{}, {}, {}, {}},
		} {
			s.refused(Event{Kind: Pair, Round: 1, Tables: tables}, whyInvalid)
		}
		s.refused(Event{Kind: Pair, Round: 1, Tables: [][]string{{"1", "stranger"}}}, whyNotEntered)
		s.refused(s.due(Pair), whyInvalid)

		match, _ := s.TableOf("2")
		if len(match.Players) == 1 {
			match, _ = s.TableOf("1")
		}
		for _, e := range []Event{
			{}, {Kind: "dance"}, {Kind: Enter, Player: long},
			{Kind: Meet, Round: 1, Table: match.Number}, {Kind: Abort, Round: 1, Table: match.Number},
			{Kind: Result, Round: 1, Table: match.Number, Reason: Bye},
			won(1, match.Number, "stranger"), won(1, 3-match.Number, ""), won(0, 1, ""), won(2, 1, ""), won(1, -1, ""), won(1, 3, ""),
		} {
			s.refused(e, whyInvalid)
		}
	}
}

func TestReadersGetCopies(t *testing.T) {
	s := paired(t, Plan{}, 2)
	table, _ := s.TableOf("1")
	table.Players[0], s.Rounds()[0][0].Players[1], s.events[len(s.events)-1].Tables[0][0] = "x", "y", "z"
	s.wantRound("1-2")
	_, found := s.TableOf("stranger")
	s.want([]any{found, s.Status("stranger")}, "[false none]")
}

func TestAMatchThatOnlyOnePlayerBringsHoldsTheTableForAWhile(t *testing.T) {
	s := paired(t, Plan{}, 2)
	s.sight = Sight{Called: func(int, int) bool { return true }, Waiting: func(int, int) string { return "2" }}
	s.dueAfter(DefaultNoShow+callWait, Result)
	s.wantTop("done 2 no-show paused active")
}

func TestAMatchOfOtherPlayersDoesNotTakeTheTable(t *testing.T) {
	s := paired(t, Plan{}, 4)
	for _, e := range []Event{atTop(Meet, "a"), atTop(Abort, "a"), won(1, 1, "1")} {
		e.Players = []string{"1", "2"}
		s.refused(e, whyInvalid)
	}
}

func TestTheOrganiserCanFreeATableOfARemovedPlayer(t *testing.T) {
	s := paired(t, Plan{}, 2)
	s.do(atTop(Meet, "a"), Event{Kind: Remove, Player: "1"}, Event{Kind: Correct, Round: 1, Table: 1, Winner: "2"})
	s.wantTop("done 2 corrected removed active")
}
