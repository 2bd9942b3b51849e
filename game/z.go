package game

import (
	"github.com/logic-highlow/highlow/internal/rules"
	"github.com/logic-highlow/highlow/internal/rules/z"
)

// A race is the standing in the Z format.
type race struct {
	shared  z.Race
	runners [2]z.Runner
}

func (s *State) standing(seat Seat) z.Standing {
	return s.rules().Ladder.Standing(s.race.shared, s.race.runners[seat])
}

func (s *State) hasStatus(seat Seat, status z.Status) bool { return s.standing(seat).Status == status }

func (s *State) zLeader() Seat {
	if z.Compare(s.standing(0), s.standing(1)) <= 0 {
		return 0
	}
	return 1
}

func (s *State) zDecided() bool { return s.hasStatus(0, z.Won) || s.hasStatus(1, z.Won) }

type zFormat struct{}

func (zFormat) pool() rules.Pools { return rules.InZ }

// turnOfPick makes the turns one, two, two and one pick long. With single picks,
// the first would be worth more than the first refusal that it makes up for.
func (zFormat) turnOfPick(taken int) int { return (taken + 1) / 2 }

func (zFormat) beginRound(s State, log *Log) State {
	log.add(Event{Kind: EventRoundBegan, Seat: s.roundOpener, Number: s.round})
	return s
}

// deckOpener lets whoever is behind start. If the players only took turns, whoever
// had first refusal on question 1 would win three matches in five.
func (zFormat) deckOpener(s State) Seat {
	if s.deckOpener == Nobody {
		return s.roundOpener
	}
	return s.zLeader().Other()
}

// firstRefusal returns who has it on the deck's next card.
func (s *State) firstRefusal() Seat {
	if s.turned%2 == 0 {
		return s.deckOpener.Other()
	}
	return s.deckOpener
}

func (zFormat) beginPlay(s State) State {
	s.ask()
	return s
}

// ask puts the next question to whoever may answer it first.
func (s *State) ask() {
	s.itemUsed = false
	for _, seat := range [2]Seat{s.firstRefusal(), s.firstRefusal().Other()} {
		if s.hasStatus(seat, z.Playing) {
			s.turn = seat
			s.enter(PhasePlay)
			return
		}
	}
	s.turn = Nobody
	s.enter(PhaseThrough)
}

func (zFormat) declining() ActionKind { return Push }

func (zFormat) checkDecline(s State) error {
	switch {
	case !s.hasStatus(s.turn.Other(), z.Playing):
		return refusal("the opponent may not answer this question")
	case s.turn != s.firstRefusal():
		return refusal("a pushed question must be called")
	}
	return nil
}

func (zFormat) decline(s State, _ *Log) State {
	s.passTurn()
	return s
}

func (zFormat) settleCall(s State, card Card, right bool, log *Log) State {
	seat := s.turn
	ours, theirs := s.standing(seat), s.standing(seat.Other())
	turn := s.rules().Ladder.Answer(&s.race.shared, &s.race.runners[seat], right)
	if right {
		log.add(Event{Kind: EventCorrect, Seat: seat, Card: card, Number: int8(ours.Correct + 1)})
	} else {
		log.add(Event{Kind: EventWrong, Seat: seat, Card: card, Number: int8(s.standing(seat).Wrong)})
	}
	switch turn {
	case z.Cleared:
		log.add(Event{Kind: EventCleared, Seat: seat, Number: int8(ours.Stage + 1)})
		if !s.zDecided() {
			logReset(seat.Other(), theirs, log)
		}
	case z.Rests:
		log.add(Event{Kind: EventRests, Seat: seat})
	case z.WentOut:
		log.add(Event{Kind: EventOut, Seat: seat})
		if theirs.Status == z.Out {
			s.race.shared.Reset()
			log.add(Event{Kind: EventRevived, Seat: Nobody})
		}
	case z.Counted:
	}
	s.endQuestion()
	return s
}

// logReset tells what a clear did to the other player. A rest needs no word: it
// covered that very question, and would have ended anyway.
func logReset(seat Seat, before z.Standing, log *Log) {
	if before.Correct+before.Wrong > 0 {
		log.add(Event{Kind: EventWiped, Seat: seat, Score: [2]int8{int8(before.Correct), int8(before.Wrong)}})
	}
	if before.Status == z.Out {
		log.add(Event{Kind: EventReturned, Seat: seat})
	}
}

func (s *State) turnThrough(cards Layout, log *Log) {
	s.race.shared.Through()
	log.add(Event{Kind: EventThrough, Seat: Nobody, Card: s.turnCard(cards)})
	s.endQuestion()
}

func (s *State) endQuestion() {
	if s.turned == DeckSize || s.zDecided() {
		s.endDeck()
	} else {
		s.ask()
	}
}

func (f zFormat) closeDeck(s State, log *Log) State {
	switch {
	case s.zDecided():
	case s.deck == s.rules().DecksPerZ:
		log.add(Event{Kind: EventRanked, Seat: s.zLeader()})
	case s.deck%s.rules().DecksPerDraft == 0:
		s.endRound(f.deckOpener(s))
		return s
	default:
		s.enter(PhaseDeal)
		return s
	}
	s.enter(PhaseOver)
	s.award(s.zLeader(), log)
	return s
}

func (zFormat) appendStanding(b []byte, s State) []byte {
	b = append(b, byte(s.race.shared.Asked()))
	for seat := range Seat(2) {
		p := s.standing(seat)
		b = append(b, byte(p.Stage), byte(p.Correct), byte(p.Wrong), byte(p.Status), byte(p.Latest))
	}
	return b
}
