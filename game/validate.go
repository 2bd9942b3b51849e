package game

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/internal/rules"
	"github.com/logic-highlow/highlow/internal/rules/z"
)

// Validate reports the first thing in a view that the rules could not have given. Call
// it on a view that was read or changed, before searching on it. It passes over the
// events, and refuses the phases in the middle of a move: resolve, call and item.
func (v *View) Validate() error {
	if err := v.Settings.Validate(); err != nil {
		return err
	}
	if v.Phase.midMove() {
		return fmt.Errorf("a view in phase %v does not show the move that is being made", v.Phase)
	}
	s, looks := v.rebuild()
	cards := func() string { return s.impossibleCards(looks) }
	// Each relies on those before it.
	for _, check := range []func() string{v.misshapen, cards, s.impossibleItems, s.impossibleStanding, s.impossibleMoment} {
		if field := check(); field != "" {
			return fmt.Errorf("the view's %s cannot be right", field)
		}
	}
	k := Knowledge{seat: v.Seat, looks: looks, sealed: v.Sealed}
	if field := v.differsFrom(k.View(s)); field != "" {
		return errors.New("the view's " + field + " does not follow from the rest of it")
	}
	return nil
}

// A finding names a field as JSON does, and says whether it is in order.
type finding struct {
	field string
	sound bool
}

func firstFault(findings ...finding) string {
	for _, f := range findings {
		if !f.sound {
			return f.field
		}
	}
	return ""
}

func within[T cmp.Ordered](value, least, most T) bool { return value >= least && value <= most }

// distinct reports whether no value but zero is there twice.
func distinct[T ~int8 | ~uint8](values []T) bool {
	for i, value := range values {
		if value != 0 && slices.Contains(values[:i], value) {
			return false
		}
	}
	return true
}

func (v *View) misshapen() string {
	return firstFault(
		finding{`"seat"`, v.Seat.valid()},
		finding{`"phase"`, int(v.Phase) < len(phaseNames)},
		finding{`"deck" or "discards"`, len(v.Deck) <= DeckSize && len(v.Discards) == max(DeckSize-len(v.Deck)-1, 0)},
		finding{`"race"`, (v.Race != nil) == (v.Settings.Format == FormatZ)},
	)
}

func (s *State) impossibleCards(looks Layout) string {
	cards := slices.Concat(s.faceUp[:], looks[:])
	return firstFault(finding{"cards", distinct(cards) && slices.Min(cards) >= 0 && slices.Max(cards) <= NumCards &&
		!slices.Contains(s.faceUp[:s.turned], 0)})
}

func (s *State) impossibleItems() string {
	drafting, pool := s.phase == PhaseRank || s.phase == PhasePick, s.appendPool(nil)
	allIn := func(items, from []Item) bool {
		return distinct(items) && !slices.ContainsFunc(items, func(item Item) bool { return !slices.Contains(from, item) })
	}
	held, e := slices.Concat(s.items[0].list(), s.items[1].list()), &s.effects
	// does reports whether an effect is none, or is what its item leaves.
	does := func(active effect, op rules.Op) bool {
		return active == effect{} || s.phase == PhasePlay && slices.Contains(pool, active.source) &&
			slices.ContainsFunc(s.spec(active.source).Steps, func(st rules.Step) bool {
				return st.Op == op && (active.amount == max(st.N, 1) || op == rules.ShiftBase && active.amount == -st.N)
			})
	}
	return firstFault(
		finding{`"offer"`, drafting && allIn(s.offer[:], pool) || !drafting && s.offer == draft.Offer[Item]{}},
		finding{`"items"`, allIn(held, pool) && (!drafting || allIn(held, s.offer[:])) && (s.phase != PhaseRank || len(held) == 0)},
		finding{`"effects"`, does(e.shift, rules.ShiftBase) && does(e.shield, rules.ShieldPot) && does(e.stake, rules.RaiseStake) &&
			does(e.trap[0], rules.TrapOpponent) && does(e.trap[1], rules.TrapOpponent)},
	)
}

func (s *State) impossibleStanding() string {
	r, t := s.rules(), &s.tally
	goesOn := s.phase == PhasePlay || s.phase == PhaseRank || s.phase == PhasePick
	if s.settings.Format == FormatZ {
		return firstFault(
			finding{`"sets", "score" or "pot"`, *t == tally{}},
			finding{`"deck_number"`, within(s.deck, 0, r.DecksPerZ)},
			finding{`"race"`, r.Ladder.Holds(s.race.runners[0]) && r.Ladder.Holds(s.race.runners[1]) &&
				(!goesOn || !s.zDecided()) && (!s.hasStatus(0, z.Out) || !s.hasStatus(1, z.Out))},
		)
	}
	ahead := int(max(t.score[0], t.score[1]))
	if s.turn.valid() {
		ahead = max(ahead, int(t.score[s.turn])+int(t.pot))
	}
	return firstFault(
		finding{`"sets"`, min(t.sets[0], t.sets[1]) >= 0 && (s.phase == PhaseOver || int(max(t.sets[0], t.sets[1])) < s.settings.Sets)},
		finding{`"deck_number"`, within(s.deck, 0, r.DecksPerSet)},
		finding{`"pot"`, within(t.pot, 0, s.turned)},
		finding{`"score"`, min(t.score[0], t.score[1]) >= 0 && (!goesOn || ahead < int(r.PointsPerSet))},
	)
}

// impossibleMoment checks what goes with the phase.
func (s *State) impossibleMoment() string {
	switch s.phase {
	case PhasePlay:
		return firstFault(
			finding{`"turn"`, s.turn.valid() && (s.settings.Format != FormatZ || s.hasStatus(s.turn, z.Playing))},
			finding{`"set_opener" or "deck_opener"`, s.roundOpener.valid() && s.deckOpener.valid()},
			finding{`"deck_number"`, s.deck > 0},
			finding{`"deck"`, within(s.turned, 1, DeckSize-1) && s.faceUp.known()&deckSlots == slotAt(int(s.turned))-1},
		)
	case PhaseRank, PhasePick:
		return s.impossibleDraft()
	default:
		return firstFault(finding{"seats", within(min(s.turn, s.roundOpener, s.deckOpener), Nobody, 1) && max(s.turn, s.roundOpener, s.deckOpener) <= 1})
	}
}

func (s *State) impossibleDraft() string {
	r, ranked := s.rules(), s.phase == PhaseRank
	if !s.roundOpener.valid() || s.deckOpener != Nobody {
		return `"set_opener" or "deck_opener"`
	}
	// Whose turn it is follows from how many picks each has had.
	var picks [2]int
	taken, turn := len(s.items[0].list())+len(s.items[1].list()), Nobody
	for pick := 0; pick <= taken && !ranked; pick++ {
		if turn = Seat(draft.Picker(int(s.roundOpener.Other()), s.format().turnOfPick(pick))); pick < taken {
			picks[turn]++
		}
	}
	return firstFault(
		finding{`"settings"`, ranked == (s.settings.Draft == draft.Ranked)},
		finding{`"turn" or "items"`, s.turn == turn && picks[0] == len(s.items[0].list()) && taken < draft.OfferSize},
		finding{`"deck"`, s.turned == 0},
		finding{`"score"`, s.tally.score == [2]int8{}},
		finding{`"deck_number"`, s.deck == 0 || s.settings.Format == FormatZ && s.deck%r.DecksPerDraft == 0 && s.deck < r.DecksPerZ},
	)
}

// differsFrom allows for odds that were rounded on their way through another language.
func (v *View) differsFrom(want View) string {
	const rounding = 1e-6
	return firstFault(
		finding{`"set_number" or "deck_number"`, v.SetNumber == want.SetNumber && v.DeckNumber == want.DeckNumber},
		finding{`"sets", "score" or "pot"`, v.Sets == want.Sets && v.Score == want.Score && v.Pot == want.Pot},
		finding{`"tie_winner"`, v.TieWinner == want.TieWinner},
		finding{`"sealed"`, v.Sealed == want.Sealed},
		finding{`"race"`, v.Race == nil || *v.Race == *want.Race},
		finding{`"base"`, v.Base == want.Base},
		finding{`"deck" or "void"`, slices.Equal(v.Deck, want.Deck) && v.Void == want.Void},
		finding{`"offer"`, slices.Equal(v.Offer, want.Offer)},
		finding{`"items"`, slices.Equal(v.Items[0], want.Items[0]) && slices.Equal(v.Items[1], want.Items[1])},
		finding{`"effects"`, slices.Equal(v.Effects, want.Effects)},
		finding{`"unknown"`, slices.Equal(v.Unknown, want.Unknown)},
		finding{`"pivot"`, v.Pivot == want.Pivot},
		finding{`"odds"`, math.Abs(v.Odds.High-want.Odds.High)+math.Abs(v.Odds.Low-want.Odds.Low) < rounding},
		finding{`"legal"`, slices.Equal(v.Legal, want.Legal)},
	)
}
