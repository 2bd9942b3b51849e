package game

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/draft"
)

// rising makes HIGH right and LOW wrong.
const rising = "1 2 3 4 5 6 7 | 8 9 10"

// dealRace starts a Z match at its first deck, in which A has first refusal.
func dealRace(t *testing.T) scene {
	t.Helper()
	s := scene{newTable(t, Settings{Format: FormatZ}, 1), t}
	s.state.round, s.state.roundOpener, s.state.phase = 1, A, PhaseDeal
	s.deal()
	s.deal()
	s.stack(rising)
	return s
}

// races checks the standing: each seat's stage, correct and wrong answers and
// any status, then who decides.
func (s scene) races(want string) {
	s.t.Helper()
	v := s.View(A)
	var parts []string
	for _, p := range v.Race.Players {
		parts = append(parts, strings.TrimSuffix(fmt.Sprintf("%d %d-%d %s", p.Stage, p.Correct, p.Wrong, p.Status), " playing"))
	}
	next := v.Phase.String()
	if v.Phase == PhasePlay {
		next = fmt.Sprintf("%c decides", 'A'+v.Turn)
	}
	s.equal("the race", strings.Join(append(parts, next), ", "), want)
}

// tells checks the kinds of the events since B last looked.
func (s scene) tells(want string) {
	s.t.Helper()
	var kinds []string
	for _, e := range s.View(B).Events {
		kinds = append(kinds, e.Kind.String())
	}
	s.equal("the events", strings.Join(kinds, " "), want)
}

func TestFirstRefusalAlternatesWhoeverCalls(t *testing.T) {
	s := dealRace(t)
	s.refuses(A, "fold", "other format")
	s.play(A, "push")
	s.equal("pushed", s.View(B).Race.Pushed, true)
	s.refuses(B, "push", "must be called")
	s.play(B, "high")
	s.races("1 0-0, 2 0-0, B decides")
	s.equal("pushed", s.View(B).Race.Pushed, false)
	s.play(B, "high")
	s.races("1 0-0, 2 1-0, A decides")
}

func TestASetHasNoPush(t *testing.T) {
	deal(t, rising).refuses(A, "push", "other format")
}

func TestAMissOnStageOneCostsAQuestion(t *testing.T) {
	s := dealRace(t)
	s.play(A, "low")
	s.races("1 0-0 resting, 1 0-0, B decides")
	s.refuses(B, "push", "may not answer")
	s.play(B, "low")
	s.races("1 0-0, 1 0-0 resting, A decides")
}

func TestAClearWipesCountsAndBringsBackWhoeverIsOut(t *testing.T) {
	s := dealRace(t)
	s.play(A, "high")
	s.play(B, "push")
	s.play(A, "high, low")
	s.races("2 1-1 out, 1 0-0, B decides")
	s.View(B)
	s.play(B, "high")
	s.tells("acted correct cleared wiped returned")
	s.races("2 0-0, 2 0-0, A decides")
}

func TestACardIsTurnedThroughWhenNobodyMayAnswer(t *testing.T) {
	s := dealRace(t)
	s.play(A, "high")
	s.play(B, "push")
	s.play(A, "low")
	s.View(B)
	s.play(B, "low")
	s.tells("acted wrong rests through")
	s.showsBoth("1 2 3 4 [5] ? ? | ? ? ?")
	s.races("2 0-1 out, 1 0-0, B decides")
	s.equal("first refusal", s.View(A).Race.FirstRefusal, A)
}

func TestWhenBothAreOutBothReturn(t *testing.T) {
	s := dealRace(t)
	s.play(A, "high")
	s.play(B, "high")
	s.play(A, "low")
	s.View(B)
	s.play(B, "high, low")
	s.tells("acted correct acted wrong out revived")
	s.showsBoth("1 2 3 4 5 [6] ? | ? ? ?")
	s.races("2 0-0, 2 0-0, B decides")
}

func TestEachDeciderMayUseOneItemPerQuestion(t *testing.T) {
	s := dealRace(t)
	s.give(A, Spoof, XRay)
	s.give(B, XRay, Leak)
	s.play(A, "use spoof up")
	s.refuses(A, "use xray", "only one item")
	s.play(A, "push")
	s.play(B, "use xray")
	s.refuses(B, "use leak", "only one item")
	s.play(B, "low") // 2 is below a 1 that counts as 3½
	s.races("1 0-0, 2 0-0, B decides")
	s.play(B, "use leak")
}

func TestTheFirstToStageFiveWinsAfterTheAudit(t *testing.T) {
	s := dealRace(t)
	s.play(A, "high")
	for range 2 {
		s.play(B, "push")
		s.play(A, "high, high")
	}
	s.play(B, "push")
	s.play(A, "high")
	s.races("4 0-0, 1 0-0, B decides") // B starts the second deck
	s.stack(rising)
	s.play(B, "push")
	s.play(A, "high, high")
	s.play(B, "push")
	s.play(A, "high")
	s.View(B)
	s.play(A, "high")
	s.tells("acted correct cleared audited match_won")
	s.races("5 0-0 won, 1 0-0, over")
	s.equal("the winner", s.state.Winner(), A)
}

// missUntil has whoever decides call wrongly, so that nobody ever clears.
func (s scene) missUntil(done func() bool) {
	s.t.Helper()
	for !done() {
		v := s.View(awaited(s.Table))
		switch {
		case v.Phase != PhasePlay:
			s.play(v.Seat, v.Default().String())
		case s.cards[s.state.turned] > v.Base:
			s.play(v.Seat, "low")
		default:
			s.play(v.Seat, "high")
		}
	}
}

func TestAfterTwelveDecksTheRankingDecides(t *testing.T) {
	s := dealRace(t)
	s.play(A, "push")
	s.play(B, "high")
	var drafts []int8
	openers := "A"
	s.OnStep = func() {
		switch s.state.phase {
		case PhaseOffer:
			drafts = append(drafts, s.state.deck+1)
			s.holds(A)
		case PhaseBase:
			openers += string(rune('A' + s.state.deckOpener))
		default:
		}
	}
	s.missUntil(func() bool { return s.state.phase == PhaseOver })
	s.equal("the decks after a draft", drafts, []int{4, 7, 10})
	s.equal("the openers", openers, "AAAAAAAAAAAA") // A stays on the lower stage
	s.equal("the questions", s.View(A).Race.Asked, 72)
	s.equal("the winner", s.state.Winner(), B)
}

func TestAtEqualStagesWhoeverRanksLowerStartsTheNextDeck(t *testing.T) {
	s := dealRace(t)
	s.play(A, "high")
	s.play(B, "high")
	s.play(A, "low")
	s.play(B, "high, high")
	s.play(B, "high")
	s.races("2 0-0, 3 1-0, A decides")
	s.stack(rising)
	s.play(A, "high")
	s.play(B, "push")
	s.play(A, "high, high")
	s.play(B, "low")
	s.play(A, "low")
	s.play(B, "high")
	s.races("3 1-1, 3 1-1, B decides") // B's right call came later
}

func TestAnAlternatingDraftHasDoubleTurns(t *testing.T) {
	s := scene{newTable(t, Settings{Format: FormatZ, Draft: draft.Alternating}, 1), t}
	s.play(A, "ready")
	s.play(B, "ready")
	var refuses []bool
	for s.state.phase == PhasePick {
		v := s.View(s.state.turn)
		refuses = append(refuses, v.Seat == v.SetOpener)
		s.play(v.Seat, v.Default().String())
	}
	s.equal("whether each picker has first refusal", refuses, []bool{false, true, true, false, false, true})
}

func TestNoItemOfZNeedsAPot(t *testing.T) {
	for _, item := range Items() {
		want := item.Kind() == "intel" || item.Kind() == "mod" || item == Backdoor
		if slices.Contains((&State{settings: Settings{Format: FormatZ}}).appendPool(nil), item) != want {
			t.Errorf("%v is in the pool: %v", item, !want)
		}
	}
}

func TestEveryQuestionHasOneResultAndEveryRaceOneWinner(t *testing.T) {
	forMatches(t, 200, FormatZ, func(t *testing.T, m match) {
		m.finish(t)
		v := m.View(A)
		results, stages, ranked := 0, [2]int{1, 1}, false
		for _, e := range v.Events {
			switch e.Kind {
			case EventCorrect, EventWrong, EventThrough:
				results++
			case EventCleared:
				stages[e.Seat]++
			case EventRanked:
				ranked = true
			default:
			}
		}
		turned := (v.DeckNumber-1)*(DeckSize-1) + len(v.Discards)
		if results != turned || results != v.Race.Asked || stages != m.state.Stages() {
			t.Errorf("%d cards gave %d results and stages %v, but the race is %+v", turned, results, stages, v.Race)
		}
		won := stages[v.Winner] == WinningStage
		if won == ranked || ranked && v.DeckNumber != DecksPerRace || stages[v.Winner] < stages[v.Winner.Other()] {
			t.Errorf("seat %d won in deck %d at %+v", v.Winner, v.DeckNumber, v.Race)
		}
	})
}

func TestTheBytesOfARace(t *testing.T) {
	s := dealRace(t)
	s.play(A, "high")
	s.play(B, "low")
	s.play(A, "high")
	b, _ := s.state.AppendBinary(nil)
	s.equal("the settings", b[:4], []byte{RulesVersion, 1, 0, 0})
	s.equal("the standing", b[55:], []byte{3, 2, 1, 0, 0, 3, 1, 0, 0, 0, 0})
}
