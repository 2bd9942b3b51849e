package matching

import "slices"

type edge struct{ from, to int }

func (e edge) reversed() edge { return edge{e.to, e.from} }

// A blossom is one vertex, or an odd ring of blossoms that acts as one.
type blossom struct {
	base   int // the one vertex that has no mate within it
	parent *blossom
	dual   int64

	petals []*blossom // the ring, from the petal with the base
	links  []edge     // from each petal to the next; those with odd indexes are matched
	// near has, for each vertex outside, the one inside with the least slack to it.
	// That never changes, as the duals inside move together.
	near []int32

	// While it is outermost and in the tree:
	side     side
	via      edge  // from its parent in the tree
	tightest edge  // to another outer blossom
	gap      int64 // that edge's slack
}

func (b *blossom) nearest(v int) int {
	if b.petals == nil {
		return b.base
	}
	return int(b.near[v])
}

// petalOf returns the index of the petal that holds a vertex.
func (m *matcher) petalOf(b *blossom, v int) int {
	petal := m.leaf[v]
	for petal.parent != b {
		petal = petal.parent
	}
	return slices.Index(b.petals, petal)
}

// setTop makes top the outermost blossom of every vertex in b.
func (m *matcher) setTop(b, top *blossom) {
	if b.petals == nil {
		m.top[b.base] = top
	}
	for _, petal := range b.petals {
		m.setTop(petal, top)
	}
}

// pathFromRoot lists the blossoms of the tree down to that of a vertex.
func (m *matcher) pathFromRoot(v int) (path []*blossom) {
	for b := m.top[v]; b != nil; b = m.above(b) {
		path = append(path, b)
	}
	slices.Reverse(path)
	return path
}

// shrink makes a blossom of the ring that an edge between two outer blossoms closes.
func (m *matcher) shrink(e edge) {
	down, up := m.pathFromRoot(e.from), m.pathFromRoot(e.to)
	shared := 0
	for shared < min(len(down), len(up)) && down[shared] == up[shared] {
		shared++
	}
	fork := down[shared-1]
	b := &blossom{base: fork.base, side: outer, via: fork.via, petals: []*blossom{fork}}
	for _, petal := range down[shared:] {
		b.petals, b.links = append(b.petals, petal), append(b.links, petal.via)
	}
	b.links = append(b.links, e)
	for _, petal := range slices.Backward(up[shared:]) {
		b.petals, b.links = append(b.petals, petal), append(b.links, petal.via.reversed())
	}
	for _, petal := range b.petals {
		petal.parent = b
	}
	m.setTop(b, b)

	b.near = make([]int32, len(m.top))
	for v, other := range m.top {
		if other == b {
			continue
		}
		least := far
		for _, petal := range b.petals {
			u := petal.nearest(v)
			if slack := m.slack(u, v); slack < least {
				b.near[v], least = int32(u), slack
			}
		}
	}
	m.scan(b)
}

// expand opens an inner blossom. The even way round its ring, from where the tree
// enters to the base, stays in the tree.
func (m *matcher) expand(b *blossom) {
	at, size := m.petalOf(b, b.via.to), len(b.petals)
	for _, petal := range b.petals {
		petal.parent, petal.side = nil, outside
		m.setTop(petal, petal)
	}
	forward := at%2 == 1
	for side, via := inner, b.via; ; side = -side {
		b.petals[at].side, b.petals[at].via = side, via
		if at == 0 {
			break
		}
		if forward {
			via, at = b.links[at], (at+1)%size
		} else {
			via, at = b.links[at-1].reversed(), at-1
		}
	}
	for _, petal := range b.petals {
		if petal.side == outer {
			m.scan(petal)
		}
	}
}

// match makes mates of the ends of an edge between two blossoms.
func (m *matcher) match(from, to *blossom, e edge) {
	m.rebase(from, e.from)
	m.rebase(to, e.to)
	m.mate[e.from], m.mate[e.to] = e.to, e.from
}

// rebase matches a blossom anew within itself, so that v is its base.
func (m *matcher) rebase(b *blossom, v int) {
	if b.base == v {
		return
	}
	at := m.petalOf(b, v)
	b.base = v
	b.petals = slices.Concat(b.petals[at:], b.petals[:at])
	b.links = slices.Concat(b.links[at:], b.links[:at])
	m.rebase(b.petals[0], v)
	for i := 1; i < len(b.petals); i += 2 {
		m.match(b.petals[i], b.petals[i+1], b.links[i])
	}
}
