package game

// A condition must hold for an item to be used. It reads public state only.
type condition struct {
	test test
	n    int8
}

type test uint8

const (
	cardsLeft  test = iota // at least n in the deck
	voidHidden             // a Void card is face down
	mayBank                // FOLD would be legal
)

func (s *State) checkCondition(c condition) error {
	switch {
	case c.test == cardsLeft && DeckSize-s.turned < c.n:
		return refusal("too few cards are left for that item")
	case c.test == voidHidden && s.slotsOf(hiddenVoid) == 0:
		return refusal("no Void card is face down")
	case c.test == mayBank:
		return s.checkBank()
	}
	return nil
}

// An aim is the sort of target that an item takes.
type aim uint8

const (
	aimAtNothing aim = iota
	aimAtVoid
	aimUpOrDown
	aimAtItem
)

// targets lists the first n of the choices that an aim now has.
func (s *State) targets(a aim) (choices [3]Target, n int) {
	switch a {
	case aimAtVoid:
		return [3]Target{Void1, Void2, Void3}, 3
	case aimUpOrDown:
		return [3]Target{Up, Down}, 2
	case aimAtItem:
		for _, item := range s.items[s.turn.Other()].list() {
			choices[n] = item.Target()
			n++
		}
		return choices, n
	default:
		return choices, 1
	}
}

// A zone names face-down slots by their place on the table.
type zone uint8

const (
	nextCard zone = iota + 1
	lastTwo
	hiddenVoid
	firstHiddenVoid
	targetCard
	allHidden
)

func (s *State) slotsOf(z zone) Slots {
	hidden := allSlots &^ s.faceUp.known()
	switch z {
	case nextCard:
		return (hidden & deckSlots).lowest()
	case lastTwo:
		return hidden & (slotAt(DeckSize-2) | slotAt(DeckSize-1))
	case hiddenVoid:
		return hidden & voidSlots
	case firstHiddenVoid:
		return (hidden & voidSlots).lowest()
	case targetCard:
		slot, _ := s.action.Target.Slot()
		return hidden & slotAt(slot)
	default:
		return hidden
	}
}

// A step is one instruction of an item.
type step struct {
	op   op
	zone zone
	n    int8
}

type op uint8

const (
	// These wait for the dealer, unless their zone is empty.
	look    op = iota // show the zone to the user alone
	show              // show the zone to the opponent alone
	expose            // turn the zone face up
	shuffle           // shuffle the zone, which must be allHidden: a masked deck can shuffle no fewer

	swapBase     // exchange the base with the target, which is face up
	shiftBase    // count the base as n halves higher or lower for one call
	shieldPot    // a bust this turn gives the pot to nobody
	bankPot      // without ending the turn
	raiseStake   // this turn's next call is worth n more
	trapOpponent // on their next turn they cannot bank less than n
	steal        // take the target
)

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
	for steps := s.action.Item.spec().steps; int(s.step) < len(steps); s.step++ {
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
	switch st := s.action.Item.spec().steps[s.step]; st.op {
	case look:
		return Need{NeedLook, s.turn, s.slotsOf(st.zone)}
	case show:
		return Need{NeedLook, s.turn.Other(), s.slotsOf(st.zone)}
	case expose:
		return Need{NeedOpen, Nobody, s.slotsOf(st.zone)}
	case shuffle:
		return Need{NeedShuffle, Nobody, s.slotsOf(st.zone)}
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

func (s *State) perform(st step, log *Log) {
	item, target := s.action.Item, s.action.Target
	switch st.op {
	case look, show, expose, shuffle: // their zone is empty
	case swapBase:
		slot, _ := target.Slot()
		base := &s.faceUp[s.turned-1]
		*base, s.faceUp[slot] = s.faceUp[slot], *base
		s.effects.shift = effect{}
		log.add(Event{Kind: EventSwapped, Seat: s.turn, Card: *base, Slots: slotAt(slot), Cards: s.faceUp.Only(slotAt(slot))})
	case shiftBase:
		s.effects.shift = effect{item, st.n}
		if target == Down {
			s.effects.shift.amount = -st.n
		}
	case shieldPot:
		s.effects.shield = effect{item, 1}
	case bankPot:
		s.bank(log)
	case raiseStake:
		s.effects.stake = effect{item, st.n}
	case trapOpponent:
		s.effects.trap[s.turn.Other()] = effect{item, st.n}
	case steal:
		s.items[s.turn.Other()].remove(target.Item())
		s.items[s.turn].add(target.Item())
	}
}
