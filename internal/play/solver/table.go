package solver

import (
	"sync"

	"github.com/logic-highlow/highlow/game"
)

// A table holds every position with one number of face-down Void cards. Items
// can lower that number, but only until the deck ends.
type table struct {
	void   int8
	whole  *table // the one with all three, where the next deck begins
	layers [game.DecksPerSet + 1][calls + 1][]float64
}

// tables are filled when first needed.
var tables = func() (all [game.VoidSize + 1]func() *table) {
	whole := sync.OnceValue(func() *table { return newTable(game.VoidSize, nil) })
	for void := range int8(game.VoidSize) {
		all[void] = sync.OnceValue(func() *table { return newTable(void, whole()) })
	}
	all[game.VoidSize] = whole
	return all
}()

func tableFor(p Position) *table { return tables[p.FaceDown-p.Left]() }

// A row is the positions that differ only in Below.
const rows = 4 * goal * (goal * (goal + 1) / 2)

func rowOf(s Standing, pot int8) int {
	reach := int(s.Score + pot)
	n := (reach*(reach+1)/2+int(pot))*goal + int(s.OpponentScore)
	for _, flag := range [...]bool{s.OpenedSet, s.OpenedDeck} {
		if n *= 2; flag {
			n++
		}
	}
	return n
}

func (t *table) row(p Position) []float64 {
	width := int(p.FaceDown) + 1
	return t.layers[p.Deck][p.Left][rowOf(p.Standing, p.Pot)*width:][:width]
}

func newTable(void int8, whole *table) *table {
	t := &table{void: void, whole: whole}
	if whole == nil {
		t.whole = t
	}
	for deck := int8(game.DecksPerSet); deck >= 1; deck-- {
		for left := int8(1); left <= calls; left++ {
			t.fillLayer(deck, left)
		}
	}
	return t
}

// fillLayer does the empty pots first, as a fold leads to one in the same layer.
func (t *table) fillLayer(deck, left int8) {
	p := Position{Standing: Standing{Deck: deck}, Left: left, FaceDown: left + t.void}
	t.layers[deck][left] = make([]float64, rows*(int(p.FaceDown)+1))
	var values [game.NumCards]Values
	for p.Pot = range goal {
		for p.Score = range goal - p.Pot {
			for p.OpponentScore = range goal {
				for flags := range 4 {
					p.OpenedSet, p.OpenedDeck = flags&1 != 0, flags&2 != 0
					t.solveRow(p, &values)
					for below, row := 0, t.row(p); below < len(row); below++ {
						row[below] = max(values[below].High, values[below].Low, values[below].Fold)
					}
				}
			}
		}
	}
}

// solveRow values every move in p's row.
func (t *table) solveRow(p Position, values *[game.NumCards]Values) {
	var right, wrong, folded [game.NumCards]float64 // by the next base's Below
	n := int(p.FaceDown)
	next := p
	next.Left, next.FaceDown, next.Pot = p.Left-1, p.FaceDown-1, p.Pot+1
	t.goOn(next, right[:n])
	next.OpponentScore += p.Pot
	t.handOver(next, wrong[:n])
	if p.Pot > 0 {
		next = p
		next.Score += p.Pot
		t.handOver(next, folded[:n+1])
	}

	// With no card below the base, HIGH is always right. Each card that is below
	// moves over to LOW.
	var high, low float64
	for card := range n {
		high, low = high+right[card], low+wrong[card]
	}
	for below := 0; below <= n; below++ {
		values[below] = Values{clamp(high / float64(n)), clamp(low / float64(n)), folded[below]}
		gain := right[below] - wrong[below]
		high, low = high-gain, low+gain
	}
}

// clamp removes the rounding that would put a chance outside 0 to 1.
func clamp(chance float64) float64 { return min(max(chance, 0), 1) }

// goOn gives the mover's chances after a right call that made p.
func (t *table) goOn(p Position, chances []float64) {
	if p.Left > 0 && p.Score+p.Pot < goal {
		copy(chances, t.row(p))
		return
	}
	p.Score += p.Pot
	fill(chances, t.afterDeck(p.Standing))
}

// handOver gives the mover's chances when the turn passes with p's scores.
func (t *table) handOver(p Position, chances []float64) {
	if p.Left == 0 || p.OpponentScore >= goal {
		fill(chances, t.afterDeck(p.Standing))
		return
	}
	p.Standing, p.Pot = p.Flipped(), 0
	for below, theirs := range t.row(p) {
		chances[below] = 1 - theirs
	}
}

func fill(chances []float64, chance float64) {
	for i := range chances {
		chances[i] = chance
	}
}

func (t *table) afterDeck(s Standing) float64 {
	lead := s.Score - s.OpponentScore
	if s.Deck == game.DecksPerSet || max(s.Score, s.OpponentScore) >= goal {
		if lead > 0 || lead == 0 && !s.OpenedSet {
			return 1
		}
		return 0
	}
	s.Deck++
	if s.OpenedDeck = lead < 0 || lead == 0 && !s.OpenedDeck; s.OpenedDeck {
		return t.dealt(s)
	}
	return 1 - t.dealt(s.Flipped())
}

// dealt returns the chance of the player who opens a deck, before its first card.
func (t *table) dealt(s Standing) float64 {
	var sum float64
	for _, chance := range t.whole.row(Position{Standing: s, Left: calls, FaceDown: game.NumCards - 1}) {
		sum += chance
	}
	return sum / game.NumCards
}
