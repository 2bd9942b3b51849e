package matching

import (
	"math/bits"
	"math/rand/v2"
	"testing"
)

type graph [][]int64

func (g graph) at(i, j int) int64 { return g[j][i] }

// randomGraph has many ties if its values are few, and ties make blossoms.
func randomGraph(r *rand.Rand, n int, values int64, density float64) graph {
	g := make(graph, n)
	for j := range g {
		g[j] = make([]int64, j)
		for i := range j {
			if r.Float64() < density {
				g[j][i] = 1 + r.Int64N(values)
			}
		}
	}
	return g
}

// clusteredGraph has the distances between points in clumps within clumps, whose odd
// ones make nested blossoms that must be opened again.
func clusteredGraph(r *rand.Rand, n int) graph {
	g, points := make(graph, n), make([][2]int64, n)
	for j := range g {
		for axis := range 2 {
			points[j][axis] = 100*r.Int64N(2) + 20*r.Int64N(3) + r.Int64N(12)
		}
		for _, p := range points[:j] {
			dx, dy := p[0]-points[j][0], p[1]-points[j][1]
			g[j] = append(g[j], max(dx, -dx)+max(dy, -dy))
		}
	}
	return g
}

// total adds up a matching, and fails unless it is one.
func total(t *testing.T, g graph, mates []int) (sum int64, singles int) {
	t.Helper()
	for i, j := range mates {
		switch {
		case j == single:
			singles++
		case j == i || mates[j] != i:
			t.Fatalf("%v is no matching", mates)
		case i < j:
			sum += g.at(i, j)
		}
	}
	return sum, singles
}

// bruteForce finds the least and the most that a matching can come to. Only the most
// may leave vertices single.
func bruteForce(g graph) (least, most int64) {
	low, high := make([]int64, 1<<len(g)), make([]int64, 1<<len(g))
	for set := uint(1); set < 1<<len(g); set++ {
		i, rest := bits.TrailingZeros(set), set&(set-1)
		low[set], high[set] = far, high[rest]
		for others := rest; others != 0; others &= others - 1 {
			j := bits.TrailingZeros(others)
			low[set] = min(low[set], low[rest&^(1<<j)]+g.at(i, j))
			high[set] = max(high[set], high[rest&^(1<<j)]+g.at(i, j))
		}
	}
	return low[len(low)-1], high[len(high)-1]
}

func TestAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(3000) {
		r := rand.New(rand.NewPCG(seed, 0))
		g := randomGraph(r, r.IntN(13), []int64{1, 3, 20, 1 << 52}[r.IntN(4)], 0.2+r.Float64())
		if seed%3 == 0 {
			g = clusteredGraph(r, 12)
		}
		least, most := bruteForce(g)
		mates := Heaviest(len(g), g.at)
		if got, _ := total(t, g, mates); got != most {
			t.Fatalf("seed %d: the heaviest weighs %d, not %d", seed, most, got)
		}
		for i, j := range mates {
			if i < j && g.at(i, j) == 0 {
				t.Fatalf("seed %d: %d and %d are mates without an edge", seed, i, j)
			}
		}
		if len(g)%2 == 0 {
			if got, singles := total(t, g, Cheapest(len(g), g.at)); got != least || singles > 0 {
				t.Fatalf("seed %d: the cheapest costs %d, not %d with %d single", seed, least, got, singles)
			}
		}
	}
}

// Beyond brute force, the duals are the proof: if they fit under every edge, no
// matching can cost less than their sum.
func TestDualsProveLargeMatchingsCheapest(t *testing.T) {
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 1))
		n := 20 + 2*r.IntN(50)
		g := clusteredGraph(r, n)
		if seed%3 == 0 {
			g = randomGraph(r, n, 1000, 1)
		}
		m := newMatcher(n, g.at)
		m.pairAll()

		// shared is the dual of the blossoms around both vertices.
		shared := func(u, v int) (sum int64) {
			for a := m.leaf[u].parent; a != nil; a = a.parent {
				for b := m.leaf[v].parent; b != nil; b = b.parent {
					if a == b {
						sum += a.dual
					}
				}
			}
			return sum
		}
		var bound int64
		rings := map[*blossom]bool{}
		for u := range n {
			bound += m.dual[u] - shared(u, u)
			for b := m.leaf[u].parent; b != nil && !rings[b]; b = b.parent {
				if b.dual < 0 {
					t.Fatalf("seed %d: a blossom's dual is %d", seed, b.dual)
				}
				rings[b] = true
				bound += b.dual
			}
			for v := range u {
				if m.slack(u, v)+2*shared(u, v) < 0 {
					t.Fatalf("seed %d: the duals exceed the edge from %d to %d", seed, u, v)
				}
			}
		}
		if got, singles := total(t, g, m.mate); 2*got != bound || singles > 0 {
			t.Fatalf("seed %d: the matching costs %d with %d single, and the bound is %d/2", seed, got, singles, bound)
		}
	}
}

func BenchmarkCheapestOf1000(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 2))
	for name, g := range map[string]graph{"random": randomGraph(r, 1000, 1<<30, 1), "clustered": clusteredGraph(r, 1000)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Cheapest(len(g), g.at)
			}
		})
	}
}
