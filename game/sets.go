package game

import (
	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/internal/rules"
)

// A tally is the standing in the sets format, where a round is a set.
type tally struct {
	sets  [2]int8
	score [2]int8
	pot   int8
}

type setsFormat struct{}

func (setsFormat) pool() rules.Pools { return rules.InSets }

func (setsFormat) turnOfPick(taken int) int { return taken }

func (setsFormat) beginRound(s State, log *Log) State {
	s.deck, s.tally.score = 0, [2]int8{}
	log.add(Event{Kind: EventSetBegan, Seat: s.roundOpener, Number: s.round})
	return s
}

func (setsFormat) deckOpener(s State) Seat {
	if s.deck == 0 {
		return s.roundOpener
	}
	if leader := s.tally.leader(); leader != Nobody {
		return leader.Other()
	}
	return s.deckOpener.Other()
}

func (setsFormat) beginPlay(s State) State {
	s.enter(PhasePlay)
	return s
}

func (setsFormat) declining() ActionKind { return Fold }

func (setsFormat) checkDecline(s State) error { return s.checkBank() }

func (setsFormat) decline(s State, log *Log) State {
	s.bank(log)
	s.passTurn()
	return s
}

func (setsFormat) settleCall(s State, card Card, right bool, log *Log) State {
	stake := s.effects.stake.amount
	s.effects.stake = effect{}
	if right {
		s.hit(card, stake, log)
	} else {
		s.bust(card, stake, log)
	}
	if s.turned == DeckSize || s.reachedGoal() {
		s.endDeck()
	} else {
		s.enter(PhasePlay)
	}
	return s
}

func (s *State) hit(card Card, stake int8, log *Log) {
	t := &s.tally
	t.pot += 1 + stake
	log.add(Event{Kind: EventHit, Seat: s.turn, Card: card, Points: 1 + stake, Number: t.pot})
	if trap := &s.effects.trap[s.turn]; t.pot >= trap.amount {
		*trap = effect{}
	}
	if s.turned == DeckSize || t.score[s.turn]+t.pot >= s.rules().PointsPerSet {
		s.bank(log)
	}
}

func (s *State) bust(card Card, stake int8, log *Log) {
	t := &s.tally
	lost := t.pot
	t.pot = 0
	given := lost + stake
	if s.effects.shield.amount != 0 {
		given = stake
	}
	t.score[s.turn.Other()] += given
	log.add(Event{Kind: EventBust, Seat: s.turn, Item: s.effects.shield.source, Card: card, Points: given, Number: lost})
	s.passTurn()
}

func (s *State) checkBank() error {
	if s.tally.pot == 0 {
		return refusal("the pot is empty")
	}
	if s.tally.pot < s.effects.trap[s.turn].amount {
		return refusal("the pot is too small to leave the tarpit")
	}
	return nil
}

func (s *State) bank(log *Log) {
	t := &s.tally
	t.score[s.turn] += t.pot
	log.add(Event{Kind: EventBanked, Seat: s.turn, Points: t.pot, Number: t.score[s.turn]})
	t.pot = 0
}

func (setsFormat) closeDeck(s State, log *Log) State {
	t := &s.tally
	if s.deck < s.rules().DecksPerSet && !s.reachedGoal() {
		s.enter(PhaseDeal)
		return s
	}
	winner := t.leader()
	if winner == Nobody {
		winner = s.tieWinner()
	}
	t.sets[winner]++
	log.add(Event{Kind: EventSetWon, Seat: winner, Number: s.round, Score: t.score})
	if int(t.sets[winner]) < s.settings.Sets {
		s.endRound(winner.Other())
		return s
	}
	s.enter(PhaseOver)
	s.award(winner, log)
	return s
}

// tieWinner returns who takes a level set: whoever had the worse of its start.
// Moving first is worth less than the first pick of an alternating draft.
func (s *State) tieWinner() Seat {
	if s.settings.Draft == draft.Alternating || s.roundOpener == Nobody {
		return s.roundOpener
	}
	return s.roundOpener.Other()
}

func (setsFormat) appendStanding(b []byte, s State) []byte {
	t := s.tally
	return appendBytes(b, []int8{t.sets[0], t.sets[1], t.score[0], t.score[1], t.pot})
}

func (s *State) reachedGoal() bool {
	return max(s.tally.score[0], s.tally.score[1]) >= s.rules().PointsPerSet
}

func (t *tally) leader() Seat {
	switch {
	case t.score[0] > t.score[1]:
		return 0
	case t.score[1] > t.score[0]:
		return 1
	}
	return Nobody
}
