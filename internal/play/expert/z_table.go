package expert

import (
	"sync"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/racegraph"
	"github.com/logic-highlow/highlow/internal/play/solver"
)

// A zTable holds our exact chance to win a Z match without items, by the
// decks played and the node, if we have first refusal when the next deck begins.
type zTable [game.DecksPerRace + 1][]float64

var zValues = sync.OnceValue(solveZ)

func solveZ() *zTable {
	var t zTable
	nodes := racegraph.Nodes()
	all := make([]int16, len(nodes))
	t[game.DecksPerRace] = make([]float64, len(nodes))
	for id, n := range nodes {
		if all[id] = int16(id); n.Ahead {
			t[game.DecksPerRace][id] = 1
		}
	}
	s := newZSearch(all, callsPerDeck, true) // too big to be worth keeping
	fresh := spot{Position: solver.Position{Left: callsPerDeck, FaceDown: game.NumCards - 1}}
	for played := game.DecksPerRace - 1; played >= 0; played-- {
		s.endWith(func(id int16) float64 { return t.chance(played+1, id, !nodes[id].Ahead) })
		t[played] = make([]float64, len(nodes))
		for id, c := range s.layerAt(fresh, insight{}) {
			var sum float64
			for _, value := range c.value {
				sum += value
			}
			t[played][id] = sum / game.NumCards
		}
	}
	return &t
}

func (t *zTable) chance(played int, id int16, weOpen bool) float64 {
	switch n := &racegraph.Nodes()[id]; {
	case n.Decided:
		return t[game.DecksPerRace][id]
	case weOpen:
		return t[played][id]
	default:
		return 1 - t[played][n.Flipped]
	}
}
