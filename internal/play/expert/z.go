package expert

import (
	"math/bits"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/racegraph"
	"github.com/logic-highlow/highlow/internal/rules"
)

// BetweenDecks returns the seat's chance to win a Z match whose next deck, if
// there is one, has not been dealt. It is exact if no item is held or to come.
func BetweenDecks(v game.View) (chance float64, exact bool) {
	n := nodeOf(&v)
	questions := questionsToDraft(&v, 0)
	chance = withOdds(beforeItems(&v), zOdds(v.Items[v.Seat], v.Items[v.Seat.Other()], questions, n))
	over := n.Decided || v.DeckNumber == game.DecksPerRace
	return chance, over || afterLastDraft(&v) && len(v.Items[0])+len(v.Items[1]) == 0
}

// beforeItems is the table's part of [BetweenDecks].
func beforeItems(v *game.View) float64 {
	weOpen := v.SetOpener == v.Seat
	if v.DeckOpener != game.Nobody {
		weOpen = v.Race.Leader != v.Seat
	}
	return zValues().chance(v.DeckNumber, idOf(v), weOpen)
}

func idOf(v *game.View) int16             { return racegraph.Of(v.Race, v.Seat) }
func nodeOf(v *game.View) *racegraph.Node { return &racegraph.Nodes()[idOf(v)] }

func afterLastDraft(v *game.View) bool { return v.DeckNumber > game.DecksPerRace-rules.DecksPerDraft }

// questionsToDraft counts those in which the items now held, or on offer, can be
// used, given how many are left in this deck.
func questionsToDraft(v *game.View, left int) int {
	return left + callsPerDeck*(v.SetNumber*rules.DecksPerDraft-v.DeckNumber)
}

func rateZPlays(v *game.View, ratings []float64) {
	s := newZSearch([]int16{idOf(v)}, len(v.Deck), v.DeckOpener == v.Seat)
	defer s.release()
	table := zValues()
	s.endWith(func(id int16) float64 { return table.chance(v.DeckNumber, id, !s.nodes[id].Ahead) })

	high, low, push := s.choices(v)
	for i, action := range v.Legal {
		switch action.Kind {
		case game.High:
			ratings[i] = high
		case game.Low:
			ratings[i] = low
		case game.Push:
			ratings[i] = push
		default:
			ratings[i] = tryItem(v, action, func(after *game.View) float64 {
				high, low, push := s.choices(after)
				return max(high, low, push)
			})
		}
		ratings[i] = min(max(ratings[i], 0), 1) // rounding
	}
}

// choices values the question that the search starts from. Only here does it
// allow for the items still held. A PUSH that is not allowed is worth nothing.
func (s *zSearch) choices(v *game.View) (high, low, push float64) {
	at, spied := spotOf(v), spiedBy(v)
	q, first := s.questionAt(at, spied), s.steps[at.Left][0]

	const most = 4 // steps after one question
	var corrected [len(q.leadsTo)][most]cell
	next := s.steps[at.Left-1]
	for i, st := range next {
		odds := zOdds(v.Items[v.Seat], v.Items[v.Seat.Other()], questionsToDraft(v, len(v.Deck)-1), &s.nodes[st.id])
		for rest := q.ranks; rest != 0; rest &= rest - 1 {
			rank := bits.TrailingZeros16(rest)
			corrected[rank][i].value[rank] = withOdds(q.leadsTo[rank][i].value[rank], odds)
		}
	}
	for rank, l := range q.leadsTo {
		if l != nil {
			q.leadsTo[rank] = corrected[rank][:]
		}
	}

	var ours, theirs callValues
	q.weigh(&ours, first.next[us])
	if v.Allows(game.Action{Kind: game.Push}) {
		q.weigh(&theirs, first.next[them])
		push = q.theirCall(&theirs, &s.layerAt(at.public(), spied)[0], at.Below)
	}
	return ours.high[at.Below], ours.low(at.Below), push
}
