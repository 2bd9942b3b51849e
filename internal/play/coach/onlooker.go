package coach

import (
	"math/rand/v2"
	"slices"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/master"
)

// An Onlooker follows a match's chances from its public states, which hold no hidden card.
// The zero value is ready.
type Onlooker struct {
	Chances []Chance // one for each state

	values *master.Values
	mind   *master.Mind
}

// See adds the chance in the match's next state.
func (o *Onlooker) See(state game.State) (err error) {
	v := viewOf(state, 0)
	if o.values == nil {
		if o.values, err = master.For(&v); err != nil {
			return err
		}
		o.mind = o.values.NewMind()
		o.mind.Care = master.Care{}
	}
	now := even
	if len(o.Chances) > 0 {
		now = o.Chances[len(o.Chances)-1]
	}
	switch stakes := stakesIn(&v, o.values); v.Phase {
	case game.PhasePlay, game.PhasePick:
		chance, exact := o.weigh(state, v.Turn)
		now = stakes.chance(forSeat0(chance, v.Turn), exact)
	case game.PhaseRank:
		now = stakes.chance(o.weigh(state, 0))
	case game.PhaseAudit, game.PhaseDeal:
		now = stakes.chance(o.mind.BetweenDecks(&v))
	case game.PhaseOver:
		now = Chance{certainty(v.Winner), certainty(v.Winner), true, true}
	default: // nothing was learned since the last choice
	}
	o.Chances = append(o.Chances, now)
	return nil
}

// Rewind forgets all states but the first few.
func (o *Onlooker) Rewind(states int) { o.Chances = o.Chances[:min(states, len(o.Chances))] }

// weigh returns the chance of the seat that is to choose. If it has looked at cards, that is
// the mean over what it may have seen, with each unknown card equally often in each place.
func (o *Onlooker) weigh(state game.State, seat game.Seat) (chance float64, exact bool) {
	v, looked := viewOf(state, seat), Looked(state)[seat]
	if looked == 0 {
		c := Choice{o.mind.Weigh(&v)}
		return c.best(), c.Exact
	}
	const shuffles = 2
	unknown, random := v.Unknown, rand.New(rand.NewPCG(1, 1))
	for range shuffles {
		random.Shuffle(len(unknown), func(i, j int) { unknown[i], unknown[j] = unknown[j], unknown[i] })
		for first := range unknown {
			look := game.Event{Kind: game.EventSaw, Seat: seat, Slots: looked}
			for i, slot := range slices.Collect(looked.All()) {
				look.Cards[slot] = unknown[(first+i)%len(unknown)]
			}
			guess := viewOf(state, seat, look)
			chance += Choice{o.mind.Weigh(&guess)}.best()
		}
	}
	return chance / float64(shuffles*len(unknown)), false
}

func viewOf(state game.State, seat game.Seat, known ...game.Event) game.View {
	k := game.NewKnowledge(seat)
	k.Observe(known...)
	return k.View(state)
}

// Looked returns the face-down slots that each seat has seen.
func Looked(state game.State) (looked [2]game.Slots) {
	for seat := range game.Seat(2) {
		v := viewOf(state, seat.Other())
		places := slices.Concat(v.Deck, v.Void[:])
		for i, place := range places {
			if place.Spied {
				looked[seat] |= 1 << (game.NumCards - len(places) + i)
			}
		}
	}
	return looked
}
