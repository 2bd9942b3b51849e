package game

// Apply takes seat's open action, and appends what follows to log, which may be
// nil. A refused action changes nothing. Sealed actions go to [State.Answer].
func (s *State) Apply(seat Seat, a Action, log *Log) error {
	if err := s.Check(seat, a); err != nil {
		return err
	}
	switch a.Kind {
	case Ready, Rank:
		return refusal("sealed actions are given together")
	case Pick:
		s.pick(a.Item, log)
	case High, Low:
		log.add(Event{Kind: EventActed, Seat: seat, Action: a})
		s.action = a
		s.enter(PhaseCall)
	case Use:
		log.add(Event{Kind: EventActed, Seat: seat, Action: a})
		s.useItem(a, log)
	default:
		log.add(Event{Kind: EventActed, Seat: seat, Action: a})
		*s = s.format().decline(*s, log)
	}
	return nil
}

// Resign ends the match, in any phase, in favour of seat's opponent.
func (s *State) Resign(seat Seat, log *Log) error {
	if s.phase == PhaseOver || !seat.valid() {
		return refusal("there is no match to resign")
	}
	s.phase, s.resigned = PhaseOver, true
	log.add(Event{Kind: EventResigned, Seat: seat})
	s.award(seat.Other(), log)
	return nil
}

func (s *State) award(winner Seat, log *Log) {
	s.winner, s.turn = winner, Nobody
	log.add(Event{Kind: EventMatchWon, Seat: winner})
}

func (s *State) beginDeck(log *Log) {
	s.clearTable()
	s.deckOpener = s.format().deckOpener(*s)
	s.turn = s.deckOpener
	s.deck++
	log.add(Event{Kind: EventDeckBegan, Seat: s.turn, Number: s.deck})
	s.enter(PhaseBase)
}

// clearTable waits until the next deck or round, so that the last deck stays
// in view until then.
func (s *State) clearTable() {
	s.turned, s.faceUp, s.looked = 0, Layout{}, [2]Slots{}
}

func (s *State) turnCard(cards Layout) Card {
	card := cards[s.turned]
	s.faceUp[s.turned] = card
	s.turned++
	return card
}

// pivot is twice what the base counts as, which keeps a SPOOF's half whole.
func (s *State) pivot() int {
	return 2*int(s.faceUp[s.turned-1]) + int(s.effects.shift.amount)
}

func (s *State) resolveCall(cards Layout, log *Log) {
	pivot, calledHigh := s.pivot(), s.action.Kind == High
	card := s.turnCard(cards)
	s.action, s.effects.shift = Action{}, effect{}
	*s = s.format().settleCall(*s, card, (2*int(card) > pivot) == calledHigh, log)
}

func (s *State) passTurn() {
	s.effects.shield, s.effects.stake, s.effects.trap[s.turn] = effect{}, effect{}, effect{}
	s.itemUsed = false
	s.turn = s.turn.Other()
}

func (s *State) endDeck() {
	s.effects, s.itemUsed, s.turn = effects{}, false, Nobody
	s.enter(PhaseAudit)
}
