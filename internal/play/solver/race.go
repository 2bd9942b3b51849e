package solver

import (
	"sync"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/racegraph"
)

// A Question is one of a Z match without items, whose last deck is far off. It is
// seen from the side of the player who is to decide.
type Question struct {
	Node           int16
	Refusal        bool // that player has first refusal
	Left, FaceDown int8
}

// Calls values a call by one side, [racegraph.Us] or [racegraph.Them].
func (q Question) Calls(side int, calls *Calls) {
	raceTables()[q.FaceDown-q.Left].calls(q, side, calls)
}

// BeforeDeck returns the chance of the player who has first refusal when a deck begins.
func (q Question) BeforeDeck() float64 { return raceTables()[game.VoidSize].dealt[q.Node] }

// A raceTable holds the questions with one number of face-down Void cards, each
// from the side with first refusal.
type raceTable struct {
	layers [calls + 1][][game.NumCards]float32 // by the cards left, the node, and the cards below the base
	dealt  []float64                           // by node
}

var raceTables = sync.OnceValue(func() []raceTable {
	all := make([]raceTable, game.VoidSize+1)
	nodes := racegraph.Nodes()
	dealt := make([]float64, len(nodes))
	fill(dealt, 0.5) // each deck that is worked back leaves less of this guess
	whole := &all[game.VoidSize]
	for range game.DecksPerRace {
		whole.fill(game.VoidSize, dealt)
		for id, row := range whole.layers[calls] {
			dealt[id] = 0
			for _, chance := range row {
				dealt[id] += float64(chance) / game.NumCards
			}
		}
	}
	for void := range int8(game.VoidSize) {
		all[void].fill(void, dealt)
	}
	return all
})

func (t *raceTable) fill(void int8, dealt []float64) {
	nodes := racegraph.Nodes()
	t.dealt = dealt
	var ours, theirs Calls
	for left := int8(1); left <= calls; left++ {
		if t.layers[left] == nil {
			t.layers[left] = make([][game.NumCards]float32, len(nodes))
		}
		for id := range nodes {
			q, plays := Question{int16(id), true, left, left + void}, nodes[id].Plays
			t.calls(q, racegraph.Us, &ours)
			t.calls(q, racegraph.Them, &theirs)
			ourHigh, ourLow := ours.sums()
			theirHigh, theirLow := theirs.sums()
			for below := range q.FaceDown + 1 {
				best := min(theirHigh, theirLow)
				if own := max(ourHigh, ourLow); !plays[racegraph.Them] || plays[racegraph.Us] && own > best {
					best = own
				}
				t.layers[left][id][below] = float32(best / float64(q.FaceDown))
				ourGain, theirGain := ours.Right[below]-ours.Wrong[below], theirs.Right[below]-theirs.Wrong[below]
				ourHigh, ourLow, theirHigh, theirLow = ourHigh-ourGain, ourLow+ourGain, theirHigh-theirGain, theirLow+theirGain
			}
		}
	}
}

func (c *Calls) sums() (right, wrong float64) {
	for place := range c.Right {
		right, wrong = right+c.Right[place], wrong+c.Wrong[place]
	}
	return right, wrong
}

func (t *raceTable) calls(q Question, side int, calls *Calls) {
	*calls = Calls{}
	next := racegraph.Nodes()[q.Node].Next[side]
	t.answered(q, next[racegraph.Right], calls.Right[:q.FaceDown])
	t.answered(q, next[racegraph.Wrong], calls.Wrong[:q.FaceDown])
}

// answered gives the chances once a question has led to a node.
func (t *raceTable) answered(q Question, id int16, chances []float64) {
	switch n := &racegraph.Nodes()[id]; {
	case n.Decided && n.Ahead:
		fill(chances, 1)
	case n.Decided:
		fill(chances, 0)
	case q.Left == 1 && n.Ahead: // whoever is behind begins the next deck
		fill(chances, 1-t.dealt[n.Flipped])
	case q.Left == 1:
		fill(chances, t.dealt[id])
	case q.Refusal:
		for below, theirs := range t.layers[q.Left-1][n.Flipped][:len(chances)] {
			chances[below] = 1 - float64(theirs)
		}
	default:
		for below, ours := range t.layers[q.Left-1][id][:len(chances)] {
			chances[below] = float64(ours)
		}
	}
}
