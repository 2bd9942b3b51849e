package game

import "github.com/logic-highlow/highlow/internal/rules/z"

// midMove reports whether a state holds a choice that its views do not show.
func (p Phase) midMove() bool { return p == PhaseResolve || p == PhaseCall || p == PhaseItem }

// rebuild undoes [Knowledge.describe]. It forgets who looked at cards that are now
// face up, which no rule asks again. Whether the view is possible it leaves to [View.Validate].
func (v *View) rebuild() (s State, looks Layout) {
	turned := DeckSize - len(v.Deck)
	if turned < 0 || len(v.Discards) != max(turned-1, 0) || !v.Seat.valid() || v.Phase.midMove() {
		return s, looks
	}
	s = State{
		settings: v.Settings.WithDefaults(), phase: v.Phase, turn: v.Turn, winner: v.Winner,
		round: int8(v.SetNumber), roundOpener: v.SetOpener, deck: int8(v.DeckNumber), deckOpener: v.DeckOpener,
		turned: int8(turned), itemUsed: v.ItemUsed, tally: tally{pot: int8(v.Pot)},
	}
	copy(s.offer[:], v.Offer)
	if turned > 0 {
		s.faceUp[copy(s.faceUp[:], v.Discards)] = v.Base
	}
	var places [NumCards]Slot
	copy(places[turned:], v.Deck)
	copy(places[DeckSize:], v.Void[:])
	for slot, place := range &places {
		if place.FaceUp {
			s.faceUp[slot] = place.Card
		} else if looks[slot] = place.Card; place.Spied {
			s.looked[v.Seat.Other()] |= slotAt(slot)
		}
	}
	s.looked[v.Seat] = looks.known()
	for _, e := range v.Effects {
		*s.effects.of(e) = effect{e.Item, e.Amount}
	}
	for seat := range s.items {
		copy(s.items[seat][:], v.Items[seat])
		s.tally.sets[seat], s.tally.score[seat] = int8(v.Sets[seat]), int8(v.Score[seat])
		if v.Race != nil {
			p := &v.Race.Players[seat]
			s.race.shared = z.RaceAfter(v.Race.Asked)
			s.race.runners[seat] = s.race.shared.RunnerAt(p.Stage, p.Correct, p.Wrong, p.Latest, p.Status == StatusResting)
		}
	}
	return s, looks
}

func (e *effects) of(shown Effect) *effect {
	switch shown.Kind {
	case EffectShift:
		return &e.shift
	case EffectShield:
		return &e.shield
	case EffectStake:
		return &e.stake
	default:
		return &e.trap[shown.Seat&1]
	}
}
