// Package matching finds the best way to pair the vertices of a general graph.
//
// It is Edmonds' primal-dual blossom algorithm, for dense graphs: exact, in O(n³) time
// and O(n²) space. A greedy start pairs most vertices. Each of the others then grows
// one alternating tree, until that reaches a vertex that is still single.
package matching

// Cheapest pairs all of n vertices at the least total cost, and returns each one's
// mate. n must be even. cost is called once for each i < j, and stays within ±2⁵².
// Equal inputs give equal results.
func Cheapest(n int, cost func(i, j int) int64) []int {
	if n%2 != 0 {
		panic("matching: an odd number of vertices cannot all be paired")
	}
	m := newMatcher(n, cost)
	m.pairAll()
	return m.mate
}

// Heaviest finds a matching of the greatest total weight, and returns each vertex's
// mate, or -1. weight takes i < j, and is 0 where there is no edge.
func Heaviest(n int, weight func(i, j int) int64) []int {
	gain := func(i, j int) int64 {
		if j == n { // the vertex that makes an odd number even
			return 0
		}
		return max(weight(i, j), 0)
	}
	mates := Cheapest(n+n%2, func(i, j int) int64 { return -gain(i, j) })[:n]
	for i, j := range mates {
		if gain(min(i, j), max(i, j)) == 0 {
			mates[i] = single
		}
	}
	return mates
}

const single = -1

// A matcher keeps two things true: no edge between two blossoms has a negative slack,
// and every edge that is matched or links a blossom has none at all. Once nobody is
// single, that proves the matching cheapest.
type matcher struct {
	cost [][]int64 // doubled, so that duals stay whole
	dual []int64   // of each vertex, with those of the blossoms around it
	mate []int

	leaf []*blossom // each vertex as a blossom
	top  []*blossom // the outermost blossom around each vertex

	// For each vertex that is not outer: the closest one that is, and that edge's slack.
	closest []int
	gap     []int64
}

func newMatcher(n int, cost func(i, j int) int64) *matcher {
	m := &matcher{
		cost: make([][]int64, n), dual: make([]int64, n), mate: make([]int, n),
		leaf: make([]*blossom, n), top: make([]*blossom, n),
		closest: make([]int, n), gap: make([]int64, n),
	}
	for v := range n {
		m.cost[v], m.mate[v], m.dual[v] = make([]int64, n), single, far
		m.leaf[v] = &blossom{base: v}
		m.top[v] = m.leaf[v]
		for u := range v {
			c := cost(u, v)
			m.cost[u][v], m.cost[v][u] = 2*c, 2*c
			m.dual[u], m.dual[v] = min(m.dual[u], c), min(m.dual[v], c)
		}
	}
	return m
}

func (m *matcher) pairAll() {
	m.pairGreedily()
	for v := range m.mate {
		if m.mate[v] == single {
			m.augmentFrom(v)
		}
	}
}

// slack is that of an edge between two outermost blossoms.
func (m *matcher) slack(u, v int) int64 { return m.cost[u][v] - m.dual[u] - m.dual[v] }

// pairGreedily raises each single vertex's dual as far as it goes, and takes an edge
// that is then tight if it leads to another single vertex.
func (m *matcher) pairGreedily() {
	for u := range m.mate {
		if m.mate[u] != single {
			continue
		}
		best, least := single, far
		for v := range m.mate {
			if slack := m.slack(u, v); v != u && (slack < least || slack == least && m.mate[best] != single) {
				best, least = v, slack
			}
		}
		m.dual[u] += least
		if m.mate[best] == single {
			m.mate[u], m.mate[best] = best, u
		}
	}
}
