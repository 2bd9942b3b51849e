package expert

import (
	"math/bits"
	"sync"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/racegraph"
)

const (
	us, them     = racegraph.Us, racegraph.Them
	wrong, right = racegraph.Wrong, racegraph.Right
)

// A zSearch plays out the rest of a Z match's deck, in which no further item
// is used. It values all standings and bases together, for one order of the
// face-down cards at a time. Every value is our chance to win the match.
type zSearch struct {
	nodes    []racegraph.Node
	weOpened bool
	steps    [callsPerDeck + 1][]step // by the cards left: the standings that can arise
	layers   map[layerKey]layer
	cells    []cell // back the layers
}

// A step is a node whose successors are places among the next steps.
type step struct {
	id   int16
	next [2][2]int16
}

// A layer has a cell for each step at its number of cards left.
type layer []cell

type layerKey struct {
	tags           uint32
	left, faceDown int8
	spied          insight
}

// A cell is indexed by how many face-down cards are below the base.
type cell struct {
	value [game.NumCards]float64
	// The opponent cannot see our looks, so their choices are those of the layer
	// without any. These are bits, and only that layer has them.
	callsHigh, pushes uint16
}

var zSearches = sync.Pool{New: func() any { return &zSearch{layers: map[layerKey]layer{}} }}

// newZSearch starts from the given nodes, with that many cards left.
func newZSearch(from []int16, left int, weOpened bool) *zSearch {
	s := zSearches.Get().(*zSearch)
	s.nodes, s.weOpened = racegraph.Nodes(), weOpened
	for i := range s.steps {
		s.steps[i] = s.steps[i][:0]
	}
	for _, id := range from {
		s.steps[left] = append(s.steps[left], step{id: id})
	}
	places := make([]int16, len(s.nodes)) // from 1
	for ; left > 0; left-- {
		clear(places)
		for i := range s.steps[left] {
			st := &s.steps[left][i]
			for side, results := range s.nodes[st.id].Next {
				for result, id := range results {
					if places[id] == 0 {
						s.steps[left-1] = append(s.steps[left-1], step{id: id})
						places[id] = int16(len(s.steps[left-1]))
					}
					st.next[side][result] = places[id] - 1
				}
			}
		}
	}
	return s
}

func (s *zSearch) release() { zSearches.Put(s) }

// endWith forgets all values, and takes those after the deck, by node.
func (s *zSearch) endWith(after func(id int16) float64) {
	clear(s.layers)
	s.cells = s.cells[:0]
	last := s.newLayer(0)
	for i, st := range s.steps[0] {
		value := after(st.id)
		for below := range game.VoidSize + 1 {
			last[i].value[below] = value
		}
	}
	s.layers[layerKey{}] = last
}

func (s *zSearch) newLayer(left int8) layer {
	n := len(s.steps[left])
	if len(s.cells)+n > cap(s.cells) {
		s.cells = make([]cell, 0, max(2*cap(s.cells), 8*n))
	}
	s.cells = s.cells[:len(s.cells)+n]
	return s.cells[len(s.cells)-n:]
}

// A question holds the layer that each possible next card leads to, by its rank.
type question struct {
	faceDown int8
	ranks    uint16
	leadsTo  [game.NumCards - 1]layer
	known    float64 // the chance that the opponent as good as knows the card
}

func (s *zSearch) questionAt(at spot, spied insight) question {
	q := question{faceDown: at.FaceDown, ranks: at.next(), known: spied.certainty(at.Left)}
	for rest := q.ranks; rest != 0; rest &= rest - 1 {
		rank := int8(bits.TrailingZeros16(rest))
		q.leadsTo[rank] = s.layerAt(at.turned(rank), spied)
	}
	return q
}

// callValues are what one side's call leads to.
type callValues struct {
	high  [game.NumCards]float64 // by the cards below the base
	both  float64                // HIGH and LOW together
	worst float64                // for us, if the card is known
}

func (c *callValues) low(below int8) float64  { return c.both - c.high[below] }
func (c *callValues) best(below int8) float64 { return max(c.high[below], c.low(below)) }

func (q *question) weigh(c *callValues, next [2]int16) {
	share := 1 / float64(bits.OnesCount16(q.ranks))
	var gained, rights, wrongs, worst float64
	c.high[0] = 0
	for rank := range q.faceDown {
		if l := q.leadsTo[rank]; l != nil {
			hit, miss := share*l[next[right]].value[rank], share*l[next[wrong]].value[rank]
			rights, wrongs, gained, worst = rights+hit, wrongs+miss, gained+miss-hit, worst+min(hit, miss)
		}
		c.high[rank+1] = gained
	}
	for below := range q.faceDown + 1 {
		c.high[below] += rights
	}
	c.both, c.worst = rights+wrongs, worst
}

// theirCall values the call that the opponent makes by the plans in public.
func (q *question) theirCall(c *callValues, public *cell, below int8) float64 {
	guess := c.high[below]
	if public.callsHigh>>below&1 == 0 {
		guess = c.low(below)
	}
	return guess + q.known*(c.worst-guess)
}

func (s *zSearch) layerAt(at spot, spied insight) layer {
	key := layerKey{at.tags, at.Left, at.FaceDown, spied}
	if at.Left == 0 {
		key = layerKey{}
	}
	if l, known := s.layers[key]; known {
		return l
	}
	q, l := s.questionAt(at, spied), s.newLayer(at.Left)
	public := l
	if at.tags != 0 {
		public = s.layerAt(at.public(), spied)
	}
	weRefuse := s.weOpened == (at.Left%2 == callsPerDeck%2)
	for i, st := range s.steps[at.Left] {
		q.fill(&l[i], &public[i], st, s.nodes[st.id].Plays, weRefuse)
	}
	s.layers[key] = l
	return l
}

func (q *question) fill(c, public *cell, st step, plays [2]bool, weRefuse bool) {
	var ours, theirs callValues
	if plays[us] || !plays[them] { // a through is a call that changes nothing
		q.weigh(&ours, st.next[us])
	}
	if plays[them] {
		q.weigh(&theirs, st.next[them])
	}
	c.callsHigh, c.pushes = 0, 0
	for below := range q.faceDown + 1 {
		ourCall := ours.best(below)
		if !plays[them] {
			c.value[below] = ourCall
			continue
		}
		if c == public && theirs.high[below] <= theirs.low(below)+rounding {
			c.callsHigh |= 1 << below
		}
		value := q.theirCall(&theirs, public, below)
		if c == public && ourCall < value-rounding {
			c.pushes |= 1 << below
		}
		if plays[us] && (weRefuse && ourCall > value || !weRefuse && public.pushes>>below&1 != 0) {
			value = ourCall
		}
		c.value[below] = value
	}
}
