package rating

import (
	"math"
	"slices"
)

const (
	// prior is the precision of what is assumed of every player, in logits.
	prior = perLogit * perLogit / (StartError * StartError)
	// tolerance is a millionth of a point, so that two fits that began apart round alike.
	tolerance = 1e-6 / perLogit
	// maxStep keeps Newton's method from overshooting a lopsided pair.
	maxStep       = 1
	maxNewton     = 200
	maxConjugates = 500
)

// A fit finds the most likely Bradley-Terry strengths: first of the settled players among
// themselves, and then of the others against them. So keys that nobody has vouched for
// cannot move a settled rating. Its slices are kept, to spare the collector.
type fit struct {
	stages [2]stage

	strength, odds, gradient, diagonal, step, direction, product []float64
}

type stage struct {
	free     []bool // whom it may move
	edges    []edge
	evidence []evidence // of each edge
	slack    float64    // how far a pull moves all together, if only the prior holds them
}

// An edge is small, since most of the time goes to reading them all.
type edge struct {
	a, b      int32
	curvature float32
}

func lengthen(vector []float64, n int) []float64 {
	return append(vector, make([]float64, n-len(vector))...)
}

func (f *fit) prepare(b *Book, settled []bool) {
	for _, vector := range []*[]float64{&f.odds, &f.gradient, &f.diagonal, &f.step, &f.direction, &f.product} {
		*vector = lengthen(*vector, b.players)
	}
	unsettled := make([]bool, len(settled))
	var held float64
	for i, is := range settled {
		if unsettled[i] = !is; is {
			held += prior
		}
	}
	for i, free := range [][]bool{settled, unsettled} {
		f.stages[i] = stage{free, f.stages[i].edges[:0], f.stages[i].evidence[:0], 0}
	}
	f.stages[0].slack = 1 / max(held, prior)
	for i := range b.pairs {
		p, s := &b.pairs[i], &f.stages[1]
		if settled[p.a] && settled[p.b] {
			s = &f.stages[0]
		}
		s.edges, s.evidence = append(s.edges, edge{a: p.a, b: p.b}), append(s.evidence, p.evidence)
	}
}

// solve is Newton's method, from the strengths that it last returned.
func (f *fit) solve(start []float64, of measure) []float64 {
	f.strength = lengthen(start, len(f.odds))
	for i := range f.stages {
		s := &f.stages[i]
		for range maxNewton {
			steepest := f.survey(s, of)
			if steepest < tolerance*prior { // the prior alone bounds the distance to the top
				break
			}
			f.findStep(s, max(steepest*min(steepest, 1)/100, tolerance*prior/2))
			scale := maxStep / max(slices.Max(f.step), -slices.Min(f.step), maxStep)
			for i, step := range f.step {
				f.strength[i] += scale * step
			}
		}
	}
	return f.strength
}

// survey finds the slope and the curvature of the log posterior, and returns the steepest slope.
func (f *fit) survey(s *stage, of measure) (steepest float64) {
	odds, gradient, diagonal, worth := f.odds, f.gradient, f.diagonal, worths[of]
	for i, strength := range f.strength {
		odds[i], gradient[i], diagonal[i] = math.Exp(strength), -prior*strength, prior
	}
	for i := range s.edges {
		e := &s.edges[i]
		weight, score := s.evidence[i].weight*worth, s.evidence[i].scores[of]
		chance := odds[e.a] / (odds[e.a] + odds[e.b])
		pull, curvature := weight*(score-chance), weight*chance*(1-chance)
		e.curvature = float32(curvature)
		gradient[e.a] += pull
		gradient[e.b] -= pull
		diagonal[e.a] += curvature
		diagonal[e.b] += curvature
	}
	for i := range gradient {
		if !s.free[i] {
			gradient[i] = 0
		}
		steepest = max(steepest, math.Abs(gradient[i]))
	}
	return steepest
}

// findStep solves for Newton's step by conjugate gradients, until no slope above enough
// is left. It uses up the gradient.
func (f *fit) findStep(s *stage, enough float64) {
	clear(f.step)
	clear(f.direction)
	residual, direction, product, before := f.gradient, f.direction, f.product, math.Inf(1)
	for range maxConjugates {
		var size, sum, steepest float64
		for i, r := range residual {
			size, sum, steepest = size+r*r/f.diagonal[i], sum+r, max(steepest, math.Abs(r))
		}
		if steepest < enough {
			return
		}
		// The preconditioner is the diagonal, and a shift of all, which the diagonal would take long to find.
		shift := sum * s.slack
		size += sum * shift
		for i, r := range residual {
			if s.free[i] {
				direction[i] = r/f.diagonal[i] + shift + size/before*direction[i]
			}
			product[i] = prior * direction[i]
		}
		for _, e := range s.edges {
			flow := float64(e.curvature) * (direction[e.a] - direction[e.b])
			product[e.a] += flow
			product[e.b] -= flow
		}
		var stiffness float64
		for i, d := range direction {
			stiffness += d * product[i]
		}
		for i, d := range direction {
			if s.free[i] {
				f.step[i] += size / stiffness * d
				residual[i] -= size / stiffness * product[i]
			}
		}
		before = size
	}
}

// variances are those of the last solution. It counts a match for less, the less
// is known of the opponent from its other ones.
func (f *fit) variances() []float64 {
	naive, precision := make([]float64, len(f.strength)), make([]float64, len(f.strength))
	each := func(do func(player, opponent int32, curvature float64)) {
		for _, s := range f.stages {
			for _, e := range s.edges {
				if s.free[e.a] {
					do(e.a, e.b, float64(e.curvature))
				}
				if s.free[e.b] {
					do(e.b, e.a, float64(e.curvature))
				}
			}
		}
	}
	each(func(player, _ int32, curvature float64) { naive[player] += curvature })
	each(func(player, opponent int32, curvature float64) {
		elsewhere := prior + max(naive[opponent]-curvature, 0)
		precision[player] += curvature * elsewhere / (curvature + elsewhere)
	})
	for i := range precision {
		precision[i] = 1 / (prior + precision[i])
	}
	return precision
}
