package main

import (
	"math/rand/v2"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/model"
	"github.com/logic-highlow/highlow/internal/play/racegraph"
	"github.com/logic-highlow/highlow/internal/rules"
)

// A table deals the model's decks, and keeps each seat's outlook.
type table struct {
	rng   *rand.Rand
	cards game.Layout
	joint model.Outlook // of one who is shown every look
	seats [2]model.Outlook
}

func (t *table) set(p model.Position) {
	t.joint = model.Outlook{Position: p, Seat: game.Nobody}
	t.seats = [2]model.Outlook{{Position: p, Seat: 0}, {Position: p, Seat: 1}}
}

// play makes a move, once the waiter has read it.
func (t *table) play(a game.Action) {
	if p := &t.joint; p.Phase == model.Dealing {
		t.cards = game.Layout{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}
		t.shuffle(0, 0)
	} else if a.Item == game.Scramble {
		t.shuffle(game.DeckSize-int(p.Left), p.Open)
	}
	if !t.joint.Play(a, t.cards) || !t.seats[0].Play(a, t.cards) || !t.seats[1].Play(a, t.cards) {
		panic("train: the model refused the table's own card")
	}
}

// shuffle mixes the slots from first on, but for the open ones.
func (t *table) shuffle(first int, open game.Slots) {
	places := make([]int, 0, game.NumCards)
	for slot := first; slot < game.NumCards; slot++ {
		if !open.Has(slot) {
			places = append(places, slot)
			other := places[t.rng.IntN(len(places))]
			t.cards[slot], t.cards[other] = t.cards[other], t.cards[slot]
		}
	}
}

// opening returns a set or a Z match before its first draft.
func opening(z bool, style draft.Style, opener game.Seat) model.Position {
	p := model.Position{Z: z, Draft: style, Turn: opener, Deck: 1, Node: racegraph.Start}
	if !z {
		p.TieWinner = model.TieWinner(p.Draft, p.Turn)
	}
	return p
}

func (t *table) anyOpening(z bool) model.Position {
	return opening(z, draft.Style(t.rng.IntN(2)), game.Seat(t.rng.IntN(2)))
}

func (t *table) offer(z bool) []game.Item {
	offer := draft.NewOffer(model.Pool(z), t.rng)
	return offer[:]
}

// share gives each seat half of an offer, whose order is chance's.
func (t *table) share(offer []game.Item) {
	p := t.joint.Position
	p.Phase, p.Hands = model.Dealing, [2]model.Hand{model.HandOf(offer[:draft.HandSize]...), model.HandOf(offer[draft.HandSize:]...)}
	t.set(p)
}

// anywhere returns the start of a later deck, which good play may seldom reach.
func (t *table) anywhere(z bool) model.Position {
	p := t.anyOpening(z)
	p.Phase = model.Dealing
	for i, item := range t.offer(z) {
		if t.rng.IntN(3) > 0 {
			p.Hands[i%2] |= model.HandOf(item)
		}
	}
	if z {
		nodes := racegraph.Nodes()
		for p.Deck, p.Node = int8(2+t.rng.IntN(rules.DecksPerZ-1)), -1; p.Node < 0 || nodes[p.Node].Decided; {
			p.Node = int16(t.rng.IntN(len(nodes)))
		}
		if p.Turn = 0; nodes[p.Node].Ahead {
			p.Turn = 1
		}
		return p
	}
	p.Deck = int8(2 + t.rng.IntN(rules.DecksPerSet-1))
	for range (game.DeckSize - 1) * int(p.Deck-1) {
		if seat := t.rng.IntN(3); seat < 2 && p.Score[seat] < rules.PointsPerSet-1 {
			p.Score[seat]++
		}
	}
	if p.Score[p.Turn] > p.Score[p.Turn.Other()] {
		p.Turn = p.Turn.Other()
	}
	return p
}
