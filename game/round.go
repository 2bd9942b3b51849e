package game

import "github.com/logic-highlow/highlow/draft"

func (s *State) beginRound(chance draft.Chance, log *Log) {
	s.clearTable()
	s.round++
	s.deckOpener = Nobody
	if s.round == 1 {
		s.roundOpener = Seat(chance.IntN(2))
	}
	*s = s.format().beginRound(*s, log)

	s.offer = draft.NewOffer(s.appendPool(make([]Item, 0, 32)), chance)
	log.add(Event{Kind: EventOffered, Seat: Nobody, Offer: s.offer})
	if s.settings.Draft == draft.Ranked {
		s.enter(PhaseRank)
		return
	}
	s.turn = s.roundOpener.Other()
	s.enter(PhasePick)
}

func (s *State) showRankings(actions [2]Action, log *Log) {
	for seat, a := range actions {
		s.rankings[seat] = a.Ranking
		log.add(Event{Kind: EventActed, Seat: Seat(seat), Action: a})
	}
	s.enter(PhaseResolve)
}

var claimEvents = [...]EventKind{draft.Claimed: EventClaimed, draft.Contested: EventContested, draft.Filled: EventFilled}

func (s *State) resolveRankings(chance draft.Chance, log *Log) {
	for _, claim := range draft.Resolve(s.offer, s.rankings, chance) {
		s.items[claim.Seat].add(claim.Item)
		log.add(Event{Kind: claimEvents[claim.How], Seat: Seat(claim.Seat), Item: claim.Item})
	}
	s.endDraft()
}

func (s *State) pick(item Item, log *Log) {
	s.items[s.turn].add(item)
	log.add(Event{Kind: EventClaimed, Seat: s.turn, Item: item})
	taken := len(s.items[0].list()) + len(s.items[1].list())
	if taken == draft.OfferSize {
		s.endDraft()
		return
	}
	s.turn = Seat(draft.Picker(int(s.roundOpener.Other()), s.format().turnOfPick(taken)))
}

func (s *State) endDraft() {
	s.offer, s.rankings, s.turn = draft.Offer[Item]{}, [2]draft.Ranking[Item]{}, Nobody
	s.enter(PhaseDeal)
}

// endRound drops the unused items, and has opener open the next round.
func (s *State) endRound(opener Seat) {
	s.items, s.roundOpener = [2]inventory{}, opener
	s.enter(PhaseReady)
}
