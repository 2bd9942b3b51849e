package model

import (
	"math/bits"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/neural"
	"github.com/logic-highlow/highlow/internal/play/racegraph"
	"github.com/logic-highlow/highlow/internal/rules"
)

// An outlook is told to a net from the side of the seat to move, and upside down if
// that makes HIGH the likelier call. So the net need not learn that the seats are
// alike, or that HIGH and LOW are. Any change here needs new values.

// A block is a run of inputs, and what sets them.
type block struct {
	width int
	tell  func(*Teller)
}

var (
	setsBlocks = append([]block{{handsWidth(setsItems), (*Teller).setsHands}, {scoreWidth, (*Teller).score}, {glanceWidth, (*Teller).setsGlance}}, deckBlocks...)
	zBlocks    = append([]block{{handsWidth(zItems), (*Teller).zHands}, {raceWidth, (*Teller).race}, {glanceWidth, (*Teller).zGlance}}, deckBlocks...)

	// The items in each format's pool.
	setsItems, zItems = Pool(false), Pool(true)
)

// Pool returns the items that a format's drafts offer.
func Pool(z bool) (pool []game.Item) {
	in := rules.InSets
	if z {
		in = rules.InZ
	}
	for i, item := range rules.All[Rules-1].Items {
		if item.Pools&in != 0 {
			pool = append(pool, game.Item(i+1))
		}
	}
	return pool
}

func blocksOf(z bool) []block {
	if z {
		return zBlocks
	}
	return setsBlocks
}

// Inputs returns how many a format's nets have.
func Inputs(z bool) (n int) {
	for _, b := range blocksOf(z) {
		n += b.width
	}
	return n
}

// Told is an outlook as a net takes it.
type Told struct {
	Inputs []neural.Unit
	Guess  float32 // the solver's, of the log-odds that the mover wins; a net adds to it
}

// A Teller turns outlooks into a net's inputs. The zero value is ready.
type Teller struct {
	*Outlook
	told Told
	at   int // the next input

	mover, waiter game.Seat
	mirrored      bool
	common        game.Slots // the Void's that both know
	pool          cards      // that may come, by what both know; mirrored
}

// Tell returns the inputs, which hold until its next call. A seat must be to move or to open.
func (t *Teller) Tell(o *Outlook) Told {
	t.Outlook, t.told.Inputs, t.mover, t.waiter, t.mirrored = o, t.told.Inputs[:0], o.Turn, o.Turn.Other(), false
	if o.Phase == Playing {
		t.common = o.Open | o.Seen[0]&o.Seen[1]&voidSlots
		pool := o.Down &^ o.in(t.common)
		lower := 2 * pool.below(o.pivot()).count()
		t.mirrored = lower > pool.count() || lower == pool.count() && o.Base > game.NumCards/2
		t.pool = t.set(pool)
	}
	start := 0
	for _, b := range blocksOf(o.Z) {
		t.at = start
		b.tell(t)
		start += b.width
	}
	return t.told
}

// Choices is how many kinds of move [Teller.Choice] tells apart.
const Choices = 16

// Choice returns the kind of a move in the outlook told last. Of the targets, only
// SPOOF's says anything of the cards.
func (t *Teller) Choice(a game.Action) int {
	const high, low, decline, spoofDown = 0, 13, 14, 15 // the others are the items' numbers
	switch {
	case a.Kind == game.Fold, a.Kind == game.Push:
		return decline
	case a.Kind != game.Use && (a.Kind == game.High) != t.mirrored:
		return high
	case a.Kind != game.Use:
		return low
	case a.Item == game.Spoof && (a.Target == game.Down) != t.mirrored:
		return spoofDown
	}
	return int(a.Item)
}

func (t *Teller) card(c game.Card) game.Card {
	if t.mirrored && c != 0 {
		return game.NumCards + 1 - c
	}
	return c
}

func (t *Teller) set(c cards) cards {
	if t.mirrored {
		return cards(bits.Reverse16(uint16(c)) >> (16 - game.NumCards - 2))
	}
	return c
}

func (t *Teller) add(offset int, value float64) {
	t.told.Inputs = append(t.told.Inputs, neural.Unit{Index: int32(t.at + offset), Value: float32(value)})
}

// one sets the ith of n inputs, or the nearest.
func (t *Teller) one(i, n int) {
	t.add(min(max(i, 0), n-1), 1)
	t.at += n
}

// oneIf is like one, and sets none unless wanted.
func (t *Teller) oneIf(wanted bool, i, n int) {
	if wanted {
		t.one(i, n)
	} else {
		t.at += n
	}
}

func (t *Teller) flag(set bool) { t.oneIf(set, 0, 1) }

func (t *Teller) amounts(values ...float64) {
	for _, value := range values {
		if value != 0 {
			t.add(0, value)
		}
		t.at++
	}
}

// graded shares a weight between the two of the knots that lie around x, from 0 to 1.
func graded(knots []float64, x, weight float64) {
	x = min(max(x, 0), 1) * float64(len(knots)-1)
	i := min(int(x), len(knots)-2)
	knots[i] += weight * (float64(i+1) - x)
	knots[i+1] += weight * (x - float64(i))
}

func (t *Teller) scale(x float64, n int) {
	var knots [9]float64
	graded(knots[:n], x, 1)
	t.amounts(knots[:n]...)
}

// deckOfRound counts from 0.
func (t *Teller) deckOfRound() int { return int(t.Deck-1) % rules.DecksPerDraft }

func handsWidth(pool []game.Item) int { return 2 * len(pool) * rules.DecksPerDraft }

func (t *Teller) setsHands() { t.hands(setsItems) }
func (t *Teller) zHands()    { t.hands(zItems) }

func (t *Teller) hands(pool []game.Item) {
	t.at += 2 * len(pool) * t.deckOfRound()
	for i, item := range pool {
		if t.Hands[t.mover].Has(item) {
			t.add(2*i, 1)
		} else if t.Hands[t.waiter].Has(item) {
			t.add(2*i+1, 1)
		}
	}
}

const (
	leads      = 16 // from 8 behind to 8 ahead; a tie counts for its winner
	pots       = 6
	scoreWidth = 2*rules.PointsPerSet + 2*leads + pots + 6
)

func (t *Teller) score() {
	ours, theirs := t.Score[t.mover], t.Score[t.waiter]
	lead := int(ours-theirs) + leads/2
	if t.TieWinner == t.waiter {
		lead--
	}
	t.one(int(ours+t.Pot), rules.PointsPerSet)
	t.one(int(theirs), rules.PointsPerSet)
	t.one(lead+int(t.Pot), leads)
	t.one(lead-int(t.Pot), leads)
	t.oneIf(t.Pot > 0, int(t.Pot)-1, pots)
	t.flag(t.TieWinner == t.mover)
	t.flag(t.Phase == Dealing || t.Opener == t.mover)
	t.flag(t.Shield)
	t.flag(t.Stake > 0)
	t.flag(t.Trapped[t.mover])
	t.flag(t.Trapped[t.waiter])
}

const (
	runners   = 2 + 2*2 + 3*3 + 4*4
	raceWidth = 2*runners + 5 + 2 + rules.DecksPerDraft
)

func (t *Teller) race() {
	n := t.node()
	t.runner(n.Runners[t.mover])
	t.runner(n.Runners[t.waiter])
	t.flag(game.Seat(n.Tie) == t.mover)
	t.flag(n.Ahead == (t.mover == 0))
	t.flag(t.Phase != Playing || t.refusal() == t.mover)
	t.flag(t.Phase == Playing && t.mayPush())
	t.flag(t.Pushed)
	t.oneIf(t.Phase == Drafting, int(t.Draft), 2)
	t.oneIf(t.Deck > rules.DecksPerZ-rules.DecksPerDraft, t.deckOfRound(), rules.DecksPerDraft)
}

// runner counts on stage n having n right calls and n wrong ones to tell apart.
func (t *Teller) runner(r racegraph.Runner) {
	i := int(r.Correct*r.Stage+r.Wrong) + [...]int{0, 0, 2, 6, 15}[r.Stage]
	if r.Resting {
		i++
	}
	t.one(i, runners)
}
