package tournament

import "testing"

func TestASetStart(t *testing.T) {
	s := entered(t, Plan{Starts: 1100, Break: 20}, 2)
	s.dueAfter(100, Start)
	s.due(Pair)
	s.refused(Event{Kind: Start}, whyStarted)

	s = entered(t, Plan{Starts: 1100}, 1)
	s.refused(Event{Kind: Start}, whyTooFew)
	s.idle(100 + startWait - 1)
	s.do(Event{Kind: Pause}, Event{Kind: Enter, Player: "2"})
	s.idle(1000)
	s.do(Event{Kind: Resume})
	s.due(Start)

	s = entered(t, Plan{Starts: 1100}, 1)
	s.sight.Steady = 1200
	s.dueAfter(200+startWait, Finish)
	s.want(s.Summary().Note, TooFew)
}

func TestAForgottenTournamentFinishes(t *testing.T) {
	entered(t, Plan{}, 2).dueAfter(expiryWait, Finish)

	s := started(t, Plan{}, 2)
	s.do(Event{Kind: Pause})
	s.dueAfter(expiryWait, Finish)
	s.want(s.Summary().Note, "")
}

func TestThePlayerWhoCameWinsAtTheDeadline(t *testing.T) {
	s := paired(t, Plan{}, 2)
	s.sight = Sight{Unsure: true, Waiting: func(int, int) string { return "2" }}
	s.idle(1000)
	s.sight.Unsure, s.sight.Steady = false, s.now
	s.dueAfter(DefaultNoShow, Result)
	s.wantTop("done 2 no-show paused active")
}

func TestAMatchThatNobodySeesIsAbandoned(t *testing.T) {
	s := paired(t, Plan{}, 2)
	s.now += 10
	s.do(atTop(Meet, "a"))
	s.idle(abandonWait - 1)
	seen := s.now
	s.sight.Seen = func(pairing string) int64 { return map[string]int64{"a": seen}[pairing] }
	s.dueAfter(abandonWait, Result)
	s.wantTop("done abandoned paused paused")
}

func TestTheBreakIsForPeople(t *testing.T) {
	s := paired(t, Plan{Break: 20}, 4)
	s.now += 50
	s.playRound(favourite)
	s.want(s.Summary().NextRound, s.now+20)
	s.dueAfter(20, Pair)

	s = paired(t, Plan{Break: 20, Field: Bots}, 4)
	s.playRound(favourite)
	s.want(s.Summary().NextRound, 0)
	s.due(Pair)
}

func TestALonePlayerWaitsAWhileForThoseWhoArePaused(t *testing.T) {
	for _, comesBack := range []bool{true, false} {
		s := paired(t, Plan{}, 3)
		s.do(Event{Kind: Rest, Player: "3"})
		s.now += 1000
		s.do(Event{Kind: Result, Round: 1, Table: 1, Winner: "1", Reason: Forfeit})
		s.idle(returnWait - 1)
		if comesBack {
			s.do(Event{Kind: Enter, Player: "2"})
			s.refused(Event{Kind: Finish}, whyInvalid)
			s.due(Pair)
		} else {
			s.dueAfter(1, Finish)
			s.want(s.Summary().Note, TooFew)
		}
	}
}

func TestEndLetsMatchesBePlayedOut(t *testing.T) {
	s := paired(t, Plan{}, 4)
	s.do(Event{Kind: Meet, Round: 1, Table: 2, Pairing: "a"}, Event{Kind: End})
	s.wantTop("done cancelled active active")
	s.refused(Event{Kind: End}, noChange)
	s.refused(Event{Kind: Enter, Player: "late"}, whyClosed)
	s.idle(100)
	s.do(Event{Kind: Result, Round: 1, Table: 2, Pairing: "a", Winner: "4", Reason: Played})
	s.due(Finish)
	s.wantStandings("4 [won]", "2 [lost]", "1 [missed]")

	s = entered(t, Plan{}, 4)
	s.do(Event{Kind: End})
	s.refused(Event{Kind: Start}, whyFinished)
}

func TestBotsKeepTheBreakForAPausedPerson(t *testing.T) {
	s := entered(t, Plan{Break: 20, Rounds: 2}, 1)
	for _, bot := range []string{"2", "3", "4"} {
		s.do(Event{Kind: Enter, Player: bot, Bot: true})
	}
	s.do(Event{Kind: Start})
	s.due(Pair)
	s.do(Event{Kind: Rest, Player: "1"})
	s.playRound(favourite)
	s.dueAfter(20, Pair)
}
