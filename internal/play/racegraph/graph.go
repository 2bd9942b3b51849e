// Package racegraph numbers every standing that a Z match can reach, and says
// which follows which. The bots search on it.
package racegraph

import (
	"sync"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/rules/z"
)

// The sides of a race, as indexes.
const (
	Us = iota
	Them
)

// The results of a call, as indexes.
const (
	Wrong = iota
	Right
)

// Start is the node before the first question, from seat 0.
const Start int16 = 0

// A standing is all of a Z match's scoreboard that can still matter.
type standing struct {
	Runners [2]Runner
	Tie     int8 // the side that ranks higher at equal stages and right calls
}

// A Runner is where one side stands.
type Runner struct {
	Stage, Correct, Wrong int8
	Resting               bool
}

func (s standing) flipped() standing {
	return standing{[2]Runner{s.Runners[Them], s.Runners[Us]}, 1 - s.Tie}
}

// A Node is a standing, with those that the next question can lead to.
type Node struct {
	standing
	Plays   [2]bool
	Next    [2][2]int16 // by who calls and how; all the same if nobody plays
	Flipped int16
	Decided bool
	Ahead   bool // we win if it ends here
	ToGo    int8 // the fewest right calls with which either side wins
}

// Nodes returns them all, by number. They are shared, so change none.
func Nodes() []Node { return whole().nodes }

// Of returns the number of a race's node, as seat sees it.
func Of(race *game.Race, seat game.Seat) int16 {
	var s standing
	for side, p := range race.Players {
		s.Runners[side] = Runner{int8(p.Stage), int8(p.Correct), int8(p.Wrong), p.Status == game.StatusResting}
	}
	if race.Players[1].Latest < race.Players[0].Latest {
		s.Tie = 1
	}
	if seat == 1 {
		s = s.flipped()
	}
	return whole().ids[s]
}

type graph struct {
	nodes []Node
	ids   map[standing]int16
}

var whole = sync.OnceValue(func() *graph {
	g := &graph{ids: map[standing]int16{}}
	g.explore(scoreboard{tie: Us})
	g.explore(scoreboard{tie: Them})
	for id := range g.nodes {
		g.nodes[id].Flipped = g.ids[g.nodes[id].flipped()]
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
	z.Standard.Answer(&b.race, &b.runners[side], result == Right)
	if result == Right {
		b.tie = int8(1 - side)
	}
	if b.of(Us).Status == z.Out && b.of(Them).Status == z.Out {
		b.race.Reset()
	}
	return b
}

func (b *scoreboard) node() Node {
	n := Node{standing: standing{Tie: b.tie}}
	var ranked [2]z.Standing
	var toGo [2]int
	for side := range ranked {
		p := b.of(side)
		n.Runners[side] = Runner{int8(p.Stage), int8(p.Correct), int8(p.Wrong), p.Status == z.Resting}
		n.Plays[side], n.Decided = p.Status == z.Playing, n.Decided || p.Status == z.Won
		toGo[side] = -p.Correct
		for _, stage := range z.Standard[p.Stage-1:] {
			toGo[side] += stage.Correct
		}
		p.Latest = side ^ int(b.tie)
		ranked[side] = p
	}
	n.Ahead, n.ToGo = z.Compare(ranked[Us], ranked[Them]) < 0, int8(min(toGo[Us], toGo[Them]))
	if n.Decided {
		n.Plays = [2]bool{}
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
	if !n.Decided && n.Plays == [2]bool{} {
		b.race.Through()
		idle = g.explore(b)
	}
	for side, plays := range n.Plays {
		n.Next[side] = [2]int16{idle, idle}
		if plays {
			n.Next[side] = [2]int16{g.explore(b.after(side, Wrong)), g.explore(b.after(side, Right))}
		}
	}
	g.nodes[id] = n
	return id
}
