package game

import "github.com/logic-highlow/highlow/internal/rules/z"

// The measures of a Z match.
const (
	DecksPerRace = 12
	WinningStage = 5

	decksPerDraft = 3
)

// A race is the standing in the Z format.
type race struct {
	shared  z.Race
	runners [2]z.Runner
}

func (r *race) standing(seat Seat) z.Standing {
	return z.Standard.Standing(r.shared, r.runners[seat])
}

func (r *race) is(seat Seat, status z.Status) bool { return r.standing(seat).Status == status }

func (r *race) leader() Seat {
	if z.Compare(r.standing(0), r.standing(1)) <= 0 {
		return 0
	}
	return 1
}

func (r *race) decided() bool { return r.is(0, z.Won) || r.is(1, z.Won) }

type zFormat struct{}

// zPool leaves out the items that work on a pot.
var zPool = []Item{XRay, VoidScan, Trace, Leak, Swap, Spoof, Scramble, Backdoor}

func (zFormat) pool() []Item { return zPool }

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
	return s.race.leader().Other()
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
		if s.race.is(seat, z.Playing) {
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
	case !s.race.is(s.turn.Other(), z.Playing):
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
	r, seat := &s.race, s.turn
	ours, theirs := r.standing(seat), r.standing(seat.Other())
	turn := z.Standard.Answer(&r.shared, &r.runners[seat], right)
	if right {
		log.add(Event{Kind: EventCorrect, Seat: seat, Card: card, Number: int8(ours.Correct + 1)})
	} else {
		log.add(Event{Kind: EventWrong, Seat: seat, Card: card, Number: int8(r.standing(seat).Wrong)})
	}
	switch turn {
	case z.Cleared:
		log.add(Event{Kind: EventCleared, Seat: seat, Number: int8(ours.Stage + 1)})
		if !r.decided() {
			logReset(seat.Other(), theirs, log)
		}
	case z.Rests:
		log.add(Event{Kind: EventRests, Seat: seat})
	case z.WentOut:
		log.add(Event{Kind: EventOut, Seat: seat})
		if theirs.Status == z.Out {
			r.shared.Reset()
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
	if s.turned == DeckSize || s.race.decided() {
		s.endDeck()
	} else {
		s.ask()
	}
}

func (f zFormat) closeDeck(s State, log *Log) State {
	switch {
	case s.race.decided():
	case s.deck == DecksPerRace:
		log.add(Event{Kind: EventRanked, Seat: s.race.leader()})
	case s.deck%decksPerDraft == 0:
		s.endRound(f.deckOpener(s))
		return s
	default:
		s.enter(PhaseDeal)
		return s
	}
	s.enter(PhaseOver)
	s.award(s.race.leader(), log)
	return s
}

func (zFormat) appendStanding(b []byte, s State) []byte {
	b = append(b, byte(s.race.shared.Asked()))
	for seat := range Seat(2) {
		p := s.race.standing(seat)
		b = append(b, byte(p.Stage), byte(p.Correct), byte(p.Wrong), byte(p.Status), byte(p.Latest))
	}
	return b
}
