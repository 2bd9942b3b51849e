package expert

import (
	"sync"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/rules/z"
)

// The sides of a race, and the results of a call, as indexes.
const (
	us, them     = 0, 1
	wrong, right = 0, 1
)

// A standing is all of a Z match's scoreboard that can still matter.
type standing struct {
	runners [2]runner
	tie     int8 // the side that ranks higher at equal stages and right calls
}

type runner struct {
	stage, correct, wrong int8
	resting               bool
}

func (s standing) flipped() standing {
	return standing{[2]runner{s.runners[them], s.runners[us]}, 1 - s.tie}
}

func standingOf(v *game.View) standing {
	var s standing
	for seat, p := range v.Race.Players {
		s.runners[seat] = runner{int8(p.Stage), int8(p.Correct), int8(p.Wrong), p.Status == game.StatusResting}
	}
	if v.Race.Players[1].Latest < v.Race.Players[0].Latest {
		s.tie = 1
	}
	if v.Seat == 1 {
		return s.flipped()
	}
	return s
}

// A node is a standing, with those that the next question can lead to.
type node struct {
	standing
	plays   [2]bool
	next    [2][2]int16 // by who calls and how; all the same if nobody plays
	flipped int16
	decided bool
	ahead   bool // we win if it ends here
	toGo    int8 // the fewest right calls with which either side wins
}

// A graph holds every standing that can arise.
type graph struct {
	nodes []node
	ids   map[standing]int16
}

var zGraph = sync.OnceValue(func() *graph {
	g := &graph{ids: map[standing]int16{}}
	g.explore(scoreboard{tie: us})
	g.explore(scoreboard{tie: them})
	for id := range g.nodes {
		g.nodes[id].flipped = g.ids[g.nodes[id].standing.flipped()]
	}
	return g
})

// A scoreboard lets the format's own rules say what follows a standing.
type scoreboard struct {
	race    z.Race
	runners [2]z.Runner
	tie     int8
}

func (b *scoreboard) of(side int) z.Standing {
	return z.Standard.Standing(b.race, b.runners[side])
}

func (b scoreboard) after(side, result int) scoreboard {
	z.Standard.Answer(&b.race, &b.runners[side], result == right)
	if result == right {
		b.tie = int8(1 - side)
	}
	if b.of(us).Status == z.Out && b.of(them).Status == z.Out {
		b.race.Reset()
	}
	return b
}

func (b *scoreboard) node() node {
	n := node{standing: standing{tie: b.tie}}
	var ranked [2]z.Standing
	var toGo [2]int
	for side := range ranked {
		p := b.of(side)
		n.runners[side] = runner{int8(p.Stage), int8(p.Correct), int8(p.Wrong), p.Status == z.Resting}
		n.plays[side], n.decided = p.Status == z.Playing, n.decided || p.Status == z.Won
		toGo[side] = -p.Correct
		for _, stage := range z.Standard[p.Stage-1:] {
			toGo[side] += stage.Correct
		}
		p.Latest = side ^ int(b.tie)
		ranked[side] = p
	}
	n.ahead, n.toGo = z.Compare(ranked[us], ranked[them]) < 0, int8(min(toGo[us], toGo[them]))
	if n.decided {
		n.plays = [2]bool{}
	}
	return n
}

func (g *graph) explore(b scoreboard) int16 {
	n := b.node()
	id, known := g.ids[n.standing]
	if known {
		return id
	}
	id = int16(len(g.nodes))
	g.ids[n.standing], g.nodes = id, append(g.nodes, n)
	idle := id
	if !n.decided && n.plays == [2]bool{} {
		b.race.Through()
		idle = g.explore(b)
	}
	for side, plays := range n.plays {
		n.next[side] = [2]int16{idle, idle}
		if plays {
			n.next[side] = [2]int16{g.explore(b.after(side, wrong)), g.explore(b.after(side, right))}
		}
	}
	g.nodes[id] = n
	return id
}
