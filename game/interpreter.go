package game

import "github.com/logic-highlow/highlow/internal/rules"

func (s *State) checkCondition(c rules.Condition) error {
	switch {
	case c.Test == rules.CardsLeft && DeckSize-s.turned < c.N:
		return refusal("too few cards are left for that item")
	case c.Test == rules.VoidHidden && s.slotsOf(rules.HiddenVoid) == 0:
		return refusal("no Void card is face down")
	case c.Test == rules.MayBank:
		return s.checkBank()
	}
	return nil
}

// targets lists the first n of the choices that an aim now has.
func (s *State) targets(a rules.Aim) (choices [3]Target, n int) {
	switch a {
	case rules.AimAtVoid:
		return [3]Target{Void1, Void2, Void3}, 3
	case rules.AimUpOrDown:
		return [3]Target{Up, Down}, 2
	case rules.AimAtItem:
		for _, item := range s.items[s.turn.Other()].list() {
			choices[n] = item.Target()
			n++
		}
		return choices, n
	default:
		return choices, 1
	}
}

func (s *State) slotsOf(zone rules.Zone) Slots {
	hidden := allSlots &^ s.faceUp.known()
	switch zone {
	case rules.NextCard:
		return (hidden & deckSlots).lowest()
	case rules.LastTwo:
		return hidden & (slotAt(DeckSize-2) | slotAt(DeckSize-1))
	case rules.HiddenVoid:
		return hidden & voidSlots
	case rules.FirstHiddenVoid:
		return (hidden & voidSlots).lowest()
	case rules.TargetCard:
		slot, _ := s.action.Target.Slot()
		return hidden & slotAt(slot)
	default:
		return hidden
	}
}

// An effect is what an item leaves behind. The zero value is none.
type effect struct {
	source Item
	amount int8
}

// effects last at most until the end of their deck.
type effects struct {
	shift  effect    // in halves, until the next call
	shield effect    // until the end of the turn
	stake  effect    // until the next call or the end of the turn
	trap   [2]effect // on each seat, until its pot reaches the amount or its turn ends
}

func (s *State) useItem(a Action, log *Log) {
	s.items[s.turn].remove(a.Item)
	s.itemUsed = true
	s.action, s.step = a, 0
	s.enter(PhaseItem)
	s.runItem(log)
}

// runItem runs the item in use until a step needs the dealer or none is left.
func (s *State) runItem(log *Log) {
	for steps := s.spec(s.action.Item).Steps; int(s.step) < len(steps); s.step++ {
		if s.itemNeed().Slots != 0 {
			return
		}
		s.perform(steps[s.step], log)
	}
	s.action, s.step = Action{}, 0
	s.enter(PhasePlay)
}

// itemNeed returns what the current step asks of the dealer: no slots, if nothing.
func (s *State) itemNeed() Need {
	switch st := s.spec(s.action.Item).Steps[s.step]; st.Op {
	case rules.Look:
		return Need{NeedLook, s.turn, s.slotsOf(st.Zone)}
	case rules.Show:
		return Need{NeedLook, s.turn.Other(), s.slotsOf(st.Zone)}
	case rules.Expose:
		return Need{NeedOpen, Nobody, s.slotsOf(st.Zone)}
	case rules.Shuffle:
		return Need{NeedShuffle, Nobody, s.slotsOf(st.Zone)}
	default:
		return Need{}
	}
}

// resumeItem takes the dealer's answer to the current step, and runs on.
func (s *State) resumeItem(need Need, cards Layout, log *Log) {
	switch need.Kind {
	case NeedLook:
		s.looked[need.Seat] |= need.Slots
		log.add(Event{Kind: EventLooked, Seat: need.Seat, Slots: need.Slots})
	case NeedOpen:
		s.faceUp.overlay(cards)
		log.add(Event{Kind: EventExposed, Seat: s.turn, Slots: need.Slots, Cards: cards})
	default:
		s.looked[0] &^= need.Slots
		s.looked[1] &^= need.Slots
		log.add(Event{Kind: EventScrambled, Seat: s.turn, Slots: need.Slots})
	}
	s.step++
	s.runItem(log)
}

func (s *State) perform(st rules.Step, log *Log) {
	item, target := s.action.Item, s.action.Target
	switch st.Op {
	case rules.Look, rules.Show, rules.Expose, rules.Shuffle: // their zone is empty
	case rules.SwapBase:
		slot, _ := target.Slot()
		base := &s.faceUp[s.turned-1]
		*base, s.faceUp[slot] = s.faceUp[slot], *base
		s.effects.shift = effect{}
		log.add(Event{Kind: EventSwapped, Seat: s.turn, Card: *base, Slots: slotAt(slot), Cards: s.faceUp.Only(slotAt(slot))})
	case rules.ShiftBase:
		s.effects.shift = effect{item, st.N}
		if target == Down {
			s.effects.shift.amount = -st.N
		}
	case rules.ShieldPot:
		s.effects.shield = effect{item, 1}
	case rules.BankPot:
		s.bank(log)
	case rules.RaiseStake:
		s.effects.stake = effect{item, st.N}
	case rules.TrapOpponent:
		s.effects.trap[s.turn.Other()] = effect{item, st.N}
	case rules.Steal:
		s.items[s.turn.Other()].remove(target.Item())
		s.items[s.turn].add(target.Item())
	}
}
