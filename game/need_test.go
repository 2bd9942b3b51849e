package game

import (
	"math/rand/v2"
	"testing"

	"github.com/logic-highlow/highlow/draft"
)

func TestBadAnswersAreRefusedAndChangeNothing(t *testing.T) {
	// after returns the state that waits for the dealer once A has acted on "[5] …".
	after := func(words string) State {
		s := deal(t, zigzag)
		s.give(A, Leak)
		s.equal(words, s.state.Apply(A, s.action(words), nil), nil)
		return s.state
	}
	in := func(phase Phase) State {
		state := deal(t, zigzag).state
		state.phase = phase
		return state
	}
	ready := Action{Kind: Ready}
	for name, c := range map[string]struct {
		state  State
		answer Answer
	}{
		"a player is to move":        {in(PhasePlay), Answer{}},
		"the match is over":          {in(PhaseOver), Answer{}},
		"only one is ready":          {in(PhaseReady), Answer{Actions: [2]Action{ready}}},
		"ready is no ranking":        {in(PhaseRank), Answer{Actions: [2]Action{ready, ready}}},
		"no chance":                  {in(PhaseOffer), Answer{}},
		"no card":                    {after("high"), Answer{}},
		"a card in another slot":     {after("high"), Answer{Cards: Layout{2: 8}}},
		"card 11":                    {after("high"), Answer{Cards: Layout{1: 11}}},
		"a negative card":            {after("high"), Answer{Cards: Layout{1: -1}}},
		"the base again":             {after("high"), Answer{Cards: Layout{1: 5}}},
		"one card twice":             {after("use leak"), Answer{Cards: Layout{7: 2, 8: 2, 9: 7}}},
		"card 11 at an audit":        {in(PhaseAudit), Answer{Cards: Layout{9: 11}}},
		"the base again at an audit": {in(PhaseAudit), Answer{Cards: Layout{9: 5}}},
	} {
		var log Log
		state := c.state
		if err := state.Answer(c.answer, &log); err == nil || state != c.state || len(log) > 0 {
			t.Errorf("%s: got %v and events %v, want a refusal that changes nothing", name, err, log)
		}
	}
}

func TestAuditMayLackItsCards(t *testing.T) {
	s := deal(t, zigzag)
	s.setScore(11, 0)
	s.state.phase = PhaseAudit
	s.equal("the answer", s.state.Answer(Answer{}, &s.log), nil)
	s.stands("11-0, sets 1-0, ready")
	s.showsBoth("[5] ? ? ? ? ? ? | ? ? ?")
}

func TestSealedActionsCannotBeAppliedAlone(t *testing.T) {
	state := newTable(t, Settings{}, 1).state
	before := state
	if err := state.Apply(A, Action{Kind: Ready}, nil); err == nil || state != before {
		t.Errorf("got %v, want a refusal that changes nothing", err)
	}
}

// A search steps through millions of states, so a step must not touch the heap.
func TestStepsWithoutALogAllocateNothing(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	legal := make([]Action, 0, 120)
	choose := func(state *State, seat Seat) Action {
		legal = state.AppendLegal(legal[:0], seat)
		return legal[rng.IntN(len(legal))]
	}
	playMatch := func(style draft.Style) {
		state, err := New(Settings{Draft: style})
		for err == nil && state.Phase() != PhaseOver {
			answer := Answer{Chance: rng, Cards: Layout{5, 8, 3, 6, 1, 9, 4, 2, 10, 7}}
			switch need := state.Need(); need.Kind {
			case NeedAction:
				err = state.Apply(need.Seat, choose(&state, need.Seat), nil)
			case NeedSealed:
				answer.Actions = [2]Action{choose(&state, A), choose(&state, B)}
				fallthrough
			default:
				err = state.Answer(answer, nil)
			}
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	// One run of many matches, as an average would round a rare allocation away.
	allocations := testing.AllocsPerRun(1, func() {
		for range 50 {
			playMatch(draft.Ranked)
			playMatch(draft.Alternating)
		}
	})
	if allocations != 0 {
		t.Errorf("100 matches allocated %v times", allocations)
	}
}
