package matching

import "math"

// far is more than any slack, and stays so while duals move.
const far int64 = math.MaxInt64 / 2

// A side is a blossom's place in the alternating tree, and the way its dual moves.
type side int64

const (
	outside side = 0
	outer   side = 1 // the root, and those at an even distance from it
	inner   side = -1
)

// augmentFrom grows a tree from a single vertex until it has given that a mate.
func (m *matcher) augmentFrom(root int) {
	for v, b := range m.top {
		b.side, m.gap[v] = outside, far
	}
	m.top[root].side, m.top[root].via = outer, edge{single, root}
	m.scan(m.top[root])
	for {
		v, step := m.nextObstacle()
		m.moveDuals(step)
		switch b := m.top[v]; {
		case b.side == outer:
			m.shrink(b.tightest)
		case b.side == inner:
			m.expand(b)
		case m.mate[b.base] == single:
			m.augment(edge{m.closest[v], v})
			return
		default:
			next := m.top[m.mate[b.base]]
			b.side, b.via = inner, edge{m.closest[v], v}
			next.side, next.via = outer, edge{b.base, next.base}
			m.scan(next)
		}
	}
}

// scan notes the edges of a blossom that has become outer. An edge between two outer
// blossoms is noted by the later one, so a note never comes to lie within a blossom.
func (m *matcher) scan(b *blossom) {
	b.gap = far
	for v, other := range m.top {
		if other == b {
			continue
		}
		u := b.nearest(v)
		switch slack := m.slack(u, v); {
		case other.side == outer:
			if slack < b.gap {
				b.tightest, b.gap = edge{u, v}, slack
			}
		case slack < m.gap[v]:
			m.closest[v], m.gap[v] = u, slack
		}
	}
}

// nextObstacle finds how far the duals can move, and a vertex at which they must stop:
// one outside the tree that comes within reach, one of an outer blossom that touches
// another, or one of an inner blossom whose dual is used up.
func (m *matcher) nextObstacle() (vertex int, step int64) {
	step = far
	for v, b := range m.top {
		room := far
		switch {
		case b.side == outside:
			room = m.gap[v]
			if room == 0 && m.mate[v] == single {
				return v, 0
			}
		case b.side == outer:
			room = b.gap / 2 // Both ends move. Duals in one tree are all even or all odd.
		case b.petals != nil:
			room = b.dual
		}
		if room < step {
			vertex, step = v, room
		}
	}
	return vertex, step
}

func (m *matcher) moveDuals(step int64) {
	if step == 0 {
		return
	}
	for v, b := range m.top {
		move := int64(b.side) * step
		m.dual[v] += move
		m.gap[v] -= step + move
		if b.base == v {
			b.dual += move
			b.gap -= 2 * move
		}
	}
}

// above returns a blossom's parent in the tree, or nil for the root.
func (m *matcher) above(b *blossom) *blossom {
	if b.via.from == single {
		return nil
	}
	return m.top[b.via.from]
}

// augment matches an edge from the tree to a single vertex, and flips the path from
// there to the root.
func (m *matcher) augment(e edge) {
	for {
		above := m.above(m.top[e.from])
		m.match(m.top[e.from], m.top[e.to], e)
		if above == nil {
			return
		}
		e = above.via
	}
}
