package game

import (
	"slices"
	"testing"

	"github.com/logic-highlow/highlow/draft"
)

const (
	zigzag   = "5 8 3 6 1 9 4 | 2 10 7"
	runItOut = "high, low, high, low, high, low" // six right calls on zigzag
)

func TestFirstCardIsTurnedForFree(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.showsBoth("[5] ? ? ? ? ? ? | ? ? ?")
	s.stands("deck 1, 0-0, pot 0, A to move")
	s.refuses(B, "high", "opponent's turn")
}

func TestRightCallGrowsThePotAndKeepsTheTurn(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.play(A, "high, low")
	s.showsBoth("5 8 [3] ? ? ? ? | ? ? ?")
	s.stands("deck 1, 0-0, pot 2, A to move")
}

func TestBustGivesAwayThePotAndTheTurn(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.play(A, "high, low, low")
	s.showsBoth("5 8 3 [6] ? ? ? | ? ? ?")
	s.stands("deck 1, 0-2, pot 0, B to move")
}

func TestCardThatBustsScoresForNobody(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.play(A, "low")
	s.stands("deck 1, 0-0, pot 0, B to move")
}

func TestFoldBanksThePotAndNeedsOne(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.refuses(A, "fold", "pot is empty")
	s.play(A, "high, low, fold")
	s.showsBoth("5 8 [3] ? ? ? ? | ? ? ?")
	s.stands("deck 1, 2-0, pot 0, B to move")
	s.refuses(B, "fold", "pot is empty")
}

func TestLastCardCalledRightBanksThePot(t *testing.T) {
	s := deal(t, zigzag)
	s.play(A, runItOut)
	s.stands("deck 2, 6-0, pot 0, B to move")
}

func TestLastCardCalledWrongIsABust(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.play(A, "high, low, high, low, high, high")
	s.stands("deck 2, 0-5, pot 0, A to move")
}

func TestVoidIsShownWhenTheDeckEnds(t *testing.T) {
	s := deal(t, zigzag)
	s.skipToLastDeck()
	s.play(A, runItOut)
	s.showsBoth("5 8 3 6 1 9 [4] | 2 10 7")
}

func TestPotThatReachesElevenIsBankedAtOnce(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.setScore(9, 10)
	s.play(A, "high")
	s.stands("deck 1, 9-10, pot 1, A to move")
	s.play(A, "low")
	s.stands("11-10, sets 1-0, ready")
	s.showsBoth("5 8 [3] 6 1 9 4 | 2 10 7")
}

func TestBustCanHandOverTheSet(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.setScore(0, 10)
	s.play(A, "high, low, low")
	s.stands("0-12, sets 0-1, ready")
}

func TestSetAfterThreeDecks(t *testing.T) {
	for name, c := range map[string]struct {
		scoreOfB int8
		want     string
	}{
		"the opener is ahead":        {5, "6-5, sets 1-0, ready"},
		"the opener is behind":       {7, "6-7, sets 0-1, ready"},
		"level, so the opener loses": {6, "6-6, sets 0-1, ready"},
	} {
		t.Run(name, func(t *testing.T) {
			s := deal(t, zigzag)
			s.skipToLastDeck()
			s.setScore(0, c.scoreOfB)
			s.play(A, runItOut)
			s.stands(c.want)
		})
	}
}

func TestLevelSetAfterAnAlternatingDraftGoesToItsOpener(t *testing.T) {
	s := deal(t, zigzag)
	s.state.settings.Draft = draft.Alternating
	s.skipToLastDeck()
	s.setScore(0, 6)
	s.equal("the winner of a tie", s.View(B).TieWinner, A)
	s.play(A, runItOut)
	s.stands("6-6, sets 1-0, ready")
}

func TestWhoeverIsBehindOpensTheNextDeck(t *testing.T) {
	s := deal(t, zigzag)
	s.setScore(0, 7)
	s.play(A, runItOut)
	s.stands("deck 2, 6-7, pot 0, A to move")
}

func TestLevelDecksAlternateTheirOpener(t *testing.T) {
	s := deal(t, zigzag)
	bustInTurn := func(first Seat) {
		for range 3 {
			s.play(first, "low")
			s.play(first.Other(), "high")
		}
	}
	bustInTurn(A)
	s.stands("deck 2, 0-0, pot 0, B to move")
	s.stack(zigzag)
	bustInTurn(B)
	s.stands("deck 3, 0-0, pot 0, A to move")
}

func TestLoserOpensTheNextSetFromNothing(t *testing.T) {
	s := deal(t, zigzag)
	s.give(A, XRay)
	s.give(B, Swap, Leak)
	s.setScore(10, 3)
	s.play(A, "high")
	s.holds(A)
	s.holds(B)
	s.draftAnyhow()
	s.stands("deck 1, 0-0, pot 0, B to move")
	s.equal("the set", s.View(A).SetNumber, 2)
}

func TestMatchEndsAtTheChosenNumberOfSets(t *testing.T) {
	for chosen, needed := range map[int]int{0: 2, 1: 1, 2: 2, 3: 3} {
		s := scene{newTable(t, Settings{Sets: chosen}, 1), t}
		for range needed {
			s.equal("the winner so far", s.state.Winner(), Nobody)
			s.draftAnyhow()
			s.stack(zigzag)
			s.state.turn = A
			s.setScore(10, 0)
			s.play(A, "high")
		}
		s.equal("the winner", s.state.Winner(), A)
		s.equal("the sets", s.state.Sets(), [2]int{needed, 0})
		s.refuses(A, "ready", "match is over")
	}
}

func TestResigning(t *testing.T) {
	s := deal(t, zigzag)
	s.setScore(0, 10)
	s.equal("resigning for nobody is refused", s.Resign(Nobody) != nil, true)
	s.equal("resigning out of turn", s.Resign(B), nil)
	s.stands("0-10, sets 0-0, over")
	s.equal("a second resignation is refused", s.Resign(A) != nil, true)
	s.equal("the winner", s.state.Winner(), A)
}

func TestDraftWaitsForBothToBeReady(t *testing.T) {
	s := scene{newTable(t, Settings{}, 1), t}
	s.play(B, "ready")
	s.refuses(B, "ready", "already sealed")
	s.equal("who is ready", s.View(A).Sealed, [2]bool{false, true})
	s.equal("B's actions", s.View(B).Legal, []Action{})
	s.equal("the offer", s.View(A).Offer, []Item{})
	s.play(A, "ready")
	s.equal("the phase", s.state.Phase(), PhaseRank)
	s.equal("who has ranked", s.View(A).Sealed, [2]bool{})
}

// offering starts a draft of the rules' first six items.
func offering(t *testing.T, style draft.Style) scene {
	s := scene{newTable(t, Settings{Draft: style}, 1), t}
	s.play(A, "ready")
	s.play(B, "ready")
	s.state.offer = draft.Offer[Item]{XRay, VoidScan, Trace, Leak, Swap, Spoof}
	s.View(A)
	s.View(B)
	return s
}

func TestRankedDraft(t *testing.T) {
	s := offering(t, draft.Ranked)
	s.refuses(A, "rank xray xray leak", "ranked twice")
	s.refuses(A, "rank xray tarpit leak", "not on offer")
	s.refuses(A, "pick xray", "phase")
	s.play(A, "rank swap xray leak")
	s.equal("all that B is told", s.View(B).Events, []Event{{Kind: EventSealed, Seat: A}})
	s.play(B, "rank spoof trace voidscan")
	s.holds(A, Swap, XRay, Leak)
	s.holds(B, Spoof, Trace, VoidScan)
}

func TestAlternatingDraftBeginsWithWhoeverDoesNotOpen(t *testing.T) {
	s := offering(t, draft.Alternating)
	opener := s.View(A).SetOpener
	s.refuses(opener, "pick xray", "opponent's turn")
	s.play(opener.Other(), "pick swap")
	s.refuses(opener, "pick swap", "not on offer")
	s.play(opener, "pick xray")
	s.play(opener.Other(), "pick leak")
	s.play(opener, "pick spoof")
	s.play(opener.Other(), "pick trace")
	s.play(opener, "pick voidscan")
	s.holds(opener.Other(), Swap, Leak, Trace)
	s.holds(opener, XRay, Spoof, VoidScan)
	s.equal("the first to move", s.View(A).Turn, opener)
}

// script is chance that gives the numbers it holds, and notes the bounds asked for.
type script struct{ draws, bounds []int }

func (c *script) IntN(n int) int {
	c.bounds = append(c.bounds, n)
	return c.draws[len(c.bounds)-1]
}

func TestChancePicksTheFirstOpenerAndThenTheOffer(t *testing.T) {
	s := scene{newTable(t, Settings{}, 1), t}
	s.state.phase = PhaseOffer
	first := &script{draws: []int{1, 11, 0, 0, 8, 1, 2}}
	s.equal("the answer", s.state.Answer(Answer{Chance: first}, nil), nil)
	s.equal("the bounds", first.bounds, []int{2, 12, 11, 10, 9, 8, 7})
	s.equal("the opener", s.View(A).SetOpener, B)
	s.equal("the offer", s.View(A).Offer, []Item{Backdoor, XRay, VoidScan, Tarpit, Leak, Spoof})

	s.state.phase = PhaseOffer
	later := &script{draws: make([]int, 6)}
	s.equal("the answer", s.state.Answer(Answer{Chance: later}, nil), nil)
	s.equal("the bounds in a later set", later.bounds, []int{12, 11, 10, 9, 8, 7})
}

func TestWhatIsPlayedWhenTimeIsUp(t *testing.T) {
	lapse := func(s scene, want string) {
		t.Helper()
		v := s.View(A)
		s.equal("the default", v.Default(), want)
	}
	lapse(scene{newTable(t, Settings{}, 1), t}, "ready")
	lapse(offering(t, draft.Ranked), "rank xray voidscan trace")
	lapse(deal(t, "6 8 3 5 1 9 4 | 2 10 7"), "low")

	s := deal(t, "1 6 3 5 8 9 4 | 2 10 7")
	s.play(A, "high")
	lapse(s, "fold")
	s.play(A, "fold")
	lapse(s, "none")

	even := deal(t, "1 6 3 5 8 9 4 | 2 10 7")
	even.state.turn = B
	even.play(B, "high, fold")
	even.equal("the odds", even.View(A).Odds, Odds{High: 0.5, Low: 0.5})
	lapse(even, "high")

	peeked := deal(t, "2 1 3 5 8 9 4 | 6 10 7")
	peeked.give(A, XRay)
	peeked.play(A, "use xray")
	lapse(peeked, "low")
}

func TestViewCountsTheCards(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.play(A, "high")
	v := s.View(B)
	s.equal("the unknown cards", v.Unknown, []Card{1, 2, 3, 4, 6, 7, 9, 10})
	s.equal("the odds", v.Odds, Odds{High: 0.25, Low: 0.75})
	s.equal("the events end with the hit", slices.Index(v.Events, Event{Kind: EventHit, Card: 8, Points: 1, Number: 1}), len(v.Events)-1)
	s.equal("the events of the next view", s.View(B).Events, []Event{})
}
