package game

import (
	"errors"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/internal/rules"
)

// A Need is what the rules wait for.
type Need struct {
	Kind  NeedKind
	Seat  Seat  // who acts or looks; otherwise Nobody
	Slots Slots // the face-down slots concerned
}

// NeedKind tells the [Need]s apart.
type NeedKind uint8

// The kinds of [Need].
const (
	NeedNothing NeedKind = iota // the match is over
	NeedAction                  // Seat's action, in the open
	NeedSealed                  // an action from each seat, neither knowing the other's
	NeedChance                  // public random draws
	NeedShuffle                 // Slots shuffled; all ten begin a deck
	NeedOpen                    // Slots turned face up
	NeedLook                    // Slots shown to Seat alone
	NeedAudit                   // the deck checked, and its face-down Slots shown
)

// An Answer meets a [Need] other than [NeedAction]. Only the field for that
// need is read.
type Answer struct {
	Actions [2]Action    // for NeedSealed, by seat
	Chance  draft.Chance // for NeedChance
	Cards   Layout       // for NeedOpen; for NeedAudit, if they are known
}

// Need returns what the rules wait for.
func (s *State) Need() Need {
	switch s.phase {
	case PhaseReady, PhaseRank:
		return Need{NeedSealed, Nobody, 0}
	case PhaseOffer, PhaseResolve:
		return Need{NeedChance, Nobody, 0}
	case PhasePick, PhasePlay:
		return Need{NeedAction, s.turn, 0}
	case PhaseDeal:
		return Need{NeedShuffle, Nobody, allSlots}
	case PhaseBase, PhaseCall, PhaseThrough:
		return Need{NeedOpen, Nobody, slotAt(int(s.turned))}
	case PhaseItem:
		return s.itemNeed()
	case PhaseAudit:
		return Need{NeedAudit, Nobody, s.slotsOf(rules.AllHidden)}
	default:
		return Need{NeedNothing, Nobody, 0}
	}
}

// Answer gives the rules what they need, and appends what follows to log,
// which may be nil. A refused answer changes nothing.
func (s *State) Answer(a Answer, log *Log) error {
	need := s.Need()
	cards := a.Cards.Only(need.Slots)
	if err := s.checkAnswer(need, a); err != nil {
		return err
	}
	switch s.phase {
	case PhaseReady:
		s.enter(PhaseOffer)
	case PhaseOffer:
		s.beginRound(a.Chance, log)
	case PhaseRank:
		s.showRankings(a.Actions, log)
	case PhaseResolve:
		s.resolveRankings(a.Chance, log)
	case PhaseDeal:
		s.beginDeck(log)
	case PhaseBase:
		log.add(Event{Kind: EventTurned, Seat: Nobody, Card: s.turnCard(cards)})
		*s = s.format().beginPlay(*s)
	case PhaseThrough:
		s.turnThrough(cards, log)
	case PhaseCall:
		s.resolveCall(cards, log)
	case PhaseItem:
		s.resumeItem(need, cards, log)
	default:
		log.add(Event{Kind: EventAudited, Seat: Nobody, Slots: need.Slots, Cards: cards})
		*s = s.format().closeDeck(*s, log)
	}
	return nil
}

func (s *State) checkAnswer(need Need, a Answer) error {
	switch need.Kind {
	case NeedNothing, NeedAction:
		return errors.New("the rules are not waiting for the dealer")
	case NeedSealed:
		return errors.Join(s.Check(0, a.Actions[0]), s.Check(1, a.Actions[1]))
	case NeedChance:
		if a.Chance == nil {
			return errors.New("the rules need a source of chance")
		}
	case NeedOpen:
		return s.checkOpened(need.Slots, a.Cards)
	case NeedAudit:
		return s.checkOpened(need.Slots&a.Cards.known(), a.Cards)
	case NeedShuffle, NeedLook:
	}
	return nil
}

func (s *State) checkOpened(slots Slots, cards Layout) error {
	var shown [NumCards + 1]bool
	for _, card := range s.faceUp {
		shown[card] = true
	}
	for slot := range slots.All() {
		card := cards[slot]
		if !card.valid() {
			return errors.New("a card is 1 to 10")
		}
		if shown[card] {
			return errors.New("that card is face up elsewhere")
		}
		shown[card] = true
	}
	return nil
}
