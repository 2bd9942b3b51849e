package game

import (
	"fmt"
	"slices"
	"testing"
)

func TestOneItemATurnAndEachOnce(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, XRay, Leak)
	s.give(B, Trace)
	s.refuses(A, "use trace", "not in the inventory")
	s.refuses(A, "use xray up", "no target")
	s.refuses(B, "use trace", "opponent's turn")
	s.play(A, "use xray, high")
	s.holds(A, Leak)
	s.refuses(A, "use leak", "only one item")
	s.play(A, "fold")
	s.play(B, "use trace, low, fold")
	s.refuses(A, "use xray", "not in the inventory")
	s.play(A, "use leak")
}

func TestXRay(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, XRay)
	s.play(A, "use xray")
	s.shows(A, "[5] (8) ? ? ? ? ? | ? ? ?")
	s.shows(B, "[5] ! ? ? ? ? ? | ? ? ?")
	s.equal("A's odds", s.View(A).Odds, Odds{High: 1})
	s.equal("B's odds", s.View(B).Odds, Odds{High: 5.0 / 9, Low: 4.0 / 9})
}

func TestVoidScan(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, VoidScan)
	s.play(A, "use voidscan")
	s.shows(A, "[5] ? ? ? ? ? ? | (2) (10) (7)")
	s.shows(B, "[5] ? ? ? ? ? ? | ! ! !")
	s.equal("A's odds", s.View(A).Odds, Odds{High: 0.5, Low: 0.5})
}

func TestTrace(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, Trace)
	s.play(A, "high, low, use trace")
	s.shows(A, "5 8 [3] ? ? (9) (4) | ? ? ?")
	s.shows(B, "5 8 [3] ? ? ! ! | ? ? ?")
}

func TestTraceNeedsFourCardsLeft(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, Trace)
	s.play(A, "high, low, high")
	s.refuses(A, "use trace", "too few cards")
}

func TestLeak(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, Leak)
	s.play(A, "use leak")
	s.showsBoth("[5] ? ? ? ? ? ? | 2 10 7")
}

func TestItemsThatNeedAFaceDownVoidCard(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, Leak)
	s.give(B, VoidScan, Scramble, Leak)
	s.play(A, "use leak, high, fold")
	for _, use := range []string{"use voidscan", "use scramble", "use leak"} {
		s.refuses(B, use, "no Void card is face down")
	}
}

func TestUselessItemIsStillLegal(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, Trace, XRay)
	s.play(A, "use trace, high, low, fold")
	s.play(B, "high, low, fold")
	s.shows(A, "5 8 3 6 [1] (9) (4) | ? ? ?")
	s.play(A, "use xray")
	s.shows(A, "5 8 3 6 [1] (9) (4) | ? ? ?")
}

func TestSwap(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, Swap)
	s.refuses(A, "use swap", "no target")
	s.play(A, "use swap void2")
	s.showsBoth("[10] ? ? ? ? ? ? | ? 5 ?")
	s.play(A, "low")
	s.showsBoth("10 [8] ? ? ? ? ? | ? 5 ?")
	s.stands("deck 1, 0-0, pot 1, A to move")
}

func TestSwapWithAFaceUpCard(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, Leak)
	s.give(B, Swap)
	s.play(A, "use leak, high, fold")
	s.play(B, "use swap void1")
	s.showsBoth("5 [2] ? ? ? ? ? | 8 10 7")
}

func TestSwapOfCardsSeenInPrivate(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, VoidScan)
	s.give(B, Swap)
	s.play(A, "use voidscan, high, fold")
	s.play(B, "use swap void3")
	s.shows(A, "5 [7] ? ? ? ? ? | (2) (10) 8")
	s.shows(B, "5 [7] ? ? ? ? ? | ! ! 8")
}

func TestSpoofMovesTheBaseByTwoAndAHalf(t *testing.T) {
	for _, c := range []struct{ cards, actions string }{
		{"5 7 3 6 1 9 4 | 2 10 8", "use spoof up, low"},
		{"5 8 3 6 1 9 4 | 2 10 7", "use spoof up, high"},
		{"5 3 8 6 1 9 4 | 2 10 7", "use spoof down, high"},
		{"5 2 3 6 1 9 4 | 8 10 7", "use spoof down, low"},
		{"9 10 3 6 1 5 4 | 2 8 7", "use spoof up, low"},
		{"2 1 3 6 5 9 4 | 8 10 7", "use spoof down, high"},
	} {
		s := deal(t, c.cards)
		s.give(A, Spoof)
		s.play(A, c.actions)
		s.equal(c.cards+": "+c.actions+": the pot", s.View(A).Pot, 1)
	}
}

func TestSpoofLastsOneCallWhoeverMakesIt(t *testing.T) {
	s := deal(t, "5 8 7 6 1 9 4 | 2 10 3")
	s.give(A, Spoof)
	s.play(A, "high, use spoof down, fold")
	s.inEffect(Effect{Spoof, Nobody, EffectShift, -5})
	s.equal("the pivot", s.View(B).Pivot, 5.5)
	s.play(B, "high")
	s.inEffect()
	s.play(B, "low")
	s.stands("deck 1, 1-0, pot 2, B to move")
}

func TestSpoofIsReplacedBySpoofAndClearedBySwap(t *testing.T) {
	for answer, pivot := range map[string]float64{"use spoof up": 10.5, "use swap void1": 2} {
		s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
		s.give(A, Spoof)
		s.give(B, Spoof, Swap)
		s.play(A, "high, use spoof down, fold")
		s.play(B, answer)
		s.equal("the pivot after "+answer, s.View(A).Pivot, pivot)
	}
}

func TestScrambleVoidsEarlierLooks(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, Trace)
	s.give(B, Scramble)
	s.play(A, "use trace, high, fold")
	s.shows(A, "5 [8] ? ? ? (9) (4) | ? ? ?")
	before := s.cards
	s.play(B, "use scramble")
	s.equal("the cards moved", s.cards != before, true)
	s.shows(A, "5 [8] ? ? ? ? ? | ! ? ?")
	s.shows(B, fmt.Sprintf("5 [8] ? ? ? ? ? | (%d) ? ?", s.cards[DeckSize]))
}

func TestScrambleLeavesFaceUpCardsAlone(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, Swap)
	s.give(B, Scramble)
	s.play(A, "use swap void1, high, fold")
	s.play(B, "use scramble")
	s.shows(A, "2 [8] ? ? ? ? ? | 5 ! ?")
	s.shows(B, fmt.Sprintf("2 [8] ? ? ? ? ? | 5 (%d) ?", s.cards[DeckSize+1]))
}

func TestFirewall(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, Firewall)
	s.play(A, "use firewall, high, low")
	s.inEffect(Effect{Firewall, A, EffectShield, 1})
	s.play(A, "low")
	s.stands("deck 1, 0-0, pot 0, B to move")
}

func TestFirewallEndsWithTheTurn(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, Firewall)
	s.play(A, "use firewall, high, fold")
	s.play(B, "low, low")
	s.stands("deck 1, 2-0, pot 0, A to move")
	s.play(A, "low, low")
	s.stands("deck 1, 2-1, pot 0, B to move")
}

func TestLockIn(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, LockIn)
	s.refuses(A, "use lockin", "pot is empty")
	s.play(A, "high, low, use lockin")
	s.stands("deck 1, 2-0, pot 0, A to move")
	s.refuses(A, "fold", "pot is empty")
}

func TestOverclockDoublesOneRightCall(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, Overclock)
	s.play(A, "use overclock")
	s.inEffect(Effect{Overclock, A, EffectStake, 1})
	s.play(A, "high")
	s.stands("deck 1, 0-0, pot 2, A to move")
	s.play(A, "low")
	s.stands("deck 1, 0-0, pot 3, A to move")
}

func TestOverclockAddsOneToABust(t *testing.T) {
	for actions, want := range map[string]string{
		"use overclock, low":        "deck 1, 0-1, pot 0, B to move",
		"high, use overclock, high": "deck 1, 0-2, pot 0, B to move",
	} {
		s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
		s.give(A, Overclock)
		s.play(A, actions)
		s.stands(want)
	}
}

func TestOverclockEndsWithTheTurn(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, Overclock)
	s.play(A, "high, use overclock, fold")
	s.play(B, "low")
	s.stands("deck 1, 1-0, pot 1, B to move")
}

// tarred leaves B to move in a TARPIT, on "5 [8] 3 6 1 9 4".
func tarred(t *testing.T) scene {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, Tarpit)
	s.give(B, LockIn, Overclock)
	s.play(A, "use tarpit, high, fold")
	s.inEffect(Effect{Tarpit, B, EffectTrap, 3})
	return s
}

func TestTarpitHoldsUntilThePotIsThree(t *testing.T) {
	s := tarred(t)
	s.play(B, "low, high")
	s.refuses(B, "fold", "tarpit")
	s.refuses(B, "use lockin", "tarpit")
	s.play(B, "low, fold")
	s.stands("deck 1, 1-3, pot 0, A to move")
}

func TestTarpitCountsPointsNotCalls(t *testing.T) {
	s := tarred(t)
	s.play(B, "use overclock, low, high, fold")
	s.stands("deck 1, 1-3, pot 0, A to move")
}

func TestTarpitStaysLiftedAfterLockIn(t *testing.T) {
	s := tarred(t)
	s.play(B, "low, high, low, use lockin, high, fold")
	s.stands("deck 1, 1-4, pot 0, A to move")
}

func TestTarpitLastsOneTurn(t *testing.T) {
	s := tarred(t)
	s.play(B, "high")
	s.play(A, "high, fold")
	s.play(B, "low, fold")
	s.stands("deck 1, 2-1, pot 0, A to move")
}

func TestTarpitDoesNotStopEleven(t *testing.T) {
	s := tarred(t)
	s.setScore(1, 10)
	s.play(B, "low")
	s.stands("1-11, sets 0-1, ready")
}

func TestTarpitDoesNotStopTheLastCardBanking(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, Tarpit)
	s.play(A, "high, low, high, low, use tarpit, fold")
	s.play(B, "high, low")
	s.stands("deck 2, 4-2, pot 0, B to move")
}

func TestTarpitNeedsTwoCardsLeft(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, Tarpit)
	s.play(A, "high, low, high, low, high")
	s.refuses(A, "use tarpit", "too few cards")
}

func TestBackdoor(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, Leak, Backdoor, Trace)
	s.give(B, Swap, XRay, Spoof)
	s.refuses(A, "use backdoor leak", "no target")
	s.play(A, "use backdoor xray")
	s.holds(A, Leak, Trace, XRay)
	s.holds(B, Swap, Spoof)
	s.shows(A, "[5] ? ? ? ? ? ? | ! ! !")
	s.shows(B, "[5] ? ? ? ? ? ? | (2) (10) (7)")
	s.refuses(A, "use xray", "only one item")
}

func TestBackdoorNeedsAnItemToTake(t *testing.T) {
	s := deal(t, "5 8 3 6 1 9 4 | 2 10 7")
	s.give(A, Backdoor)
	s.refuses(A, "use backdoor", "no target")
	s.equal("the actions", s.View(A).Legal, "[high low]")
}

func TestNothingButTheInventoryOutlivesADeck(t *testing.T) {
	for _, use := range []string{"use tarpit", "use firewall", "use voidscan"} {
		s := deal(t, zigzag)
		s.give(A, s.action(use).Item, XRay)
		s.setScore(0, 7)
		s.play(A, use+","+runItOut)
		s.stack(zigzag)
		s.inEffect()
		s.showsBoth("[5] ? ? ? ? ? ? | ? ? ?")
		s.play(A, "use xray")
	}
}

func TestEveryItemIsFullyDescribed(t *testing.T) {
	for _, item := range Items() {
		spec := item.spec()
		described := item.Name() != "" && item.Text("en") != "" && item.Text("ja") != "" && item.Text("ja") != item.Text("en")
		if !described || len(spec.Steps) == 0 || !slices.Contains([]string{"intel", "mod", "guard", "attack"}, item.Kind()) {
			t.Errorf("%v is incomplete: %+v", item, *spec)
		}
	}
}

func TestItemNumbersNeverChange(t *testing.T) {
	const want = "[xray voidscan trace leak swap spoof scramble firewall lockin overclock tarpit backdoor]"
	if got := fmt.Sprintf("%v", Items()[:12]); got != want || Items()[0] != 1 {
		t.Errorf("got %s from %d, want %s from 1", got, Items()[0], want)
	}
}
