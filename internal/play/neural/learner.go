package neural

import (
	"math"
	"math/rand/v2"
)

// Randomize draws first weights. Of the inputs, about active are set at a time.
func (n *Net) Randomize(rng *rand.Rand, active int) {
	for _, l := range n.layers {
		spread := 1 / math.Sqrt(float64(active))
		if active = l.outputs / 2; l.outputs != l.width {
			spread /= 8 // so that the outputs start near zero
		}
		for i := range l.inputs {
			for j := range l.outputs {
				l.row(i)[j] = float32(spread * rng.NormFloat64())
			}
		}
	}
}

// Widened returns a copy with more inputs, which as yet make no difference.
func (n *Net) Widened(more int) *Net {
	var wider Net
	for _, l := range n.layers {
		c := newLayer(l.inputs+more, l.outputs)
		copy(c.weights, l.weights[:l.inputs*l.width])
		copy(c.row(c.inputs), l.row(l.inputs))
		wider.layers, more = append(wider.layers, c), 0
	}
	return &wider
}

// A Learner changes a net by Adam's method, one batch at a time.
type Learner struct {
	*Pass
	lessons []lesson // by layer
	steps   int
	errs    []Unit
}

// A lesson is what a learner keeps for one layer.
type lesson struct {
	gradient, mean, square []float32 // shaped as the weights
	backward               layer     // the weights, turned about
	errs                   []float32 // of the sums
}

// NewLearner returns a learner for n, which no pass may read during a step.
func (n *Net) NewLearner() *Learner {
	l := &Learner{Pass: n.NewPass()}
	for _, layer := range n.layers {
		size := len(layer.weights)
		l.lessons = append(l.lessons, lesson{
			make([]float32, size), make([]float32, size), make([]float32, size),
			newLayer(layer.outputs, layer.inputs), make([]float32, layer.width),
		})
	}
	l.turnAbout()
	return l
}

// Blame adds to the batch how the loss grows with each output of the last Run.
func (l *Learner) Blame(slopes []float32) {
	last := len(l.lessons) - 1
	copy(l.lessons[last].errs, slopes)
	l.errs = l.errs[:0]
	for i, slope := range slopes {
		l.errs = append(l.errs, Unit{int32(i), slope})
	}
	for i := last; ; i-- {
		s := &l.lessons[i]
		scatter(s.errs, s.gradient, l.active[i])
		scatter(s.errs, s.gradient, []Unit{{int32(l.net.layers[i].inputs), 1}})
		if i == 0 {
			return
		}
		below := l.lessons[i-1].errs
		clear(below)
		gather(below, s.backward.weights, l.errs)
		l.errs = l.errs[:0]
		for _, u := range l.active[i] {
			l.errs = append(l.errs, Unit{u.Index, below[u.Index]})
		}
		clear(below)
		for _, u := range l.errs {
			below[u.Index] = u.Value
		}
	}
}

// Step moves each weight against the batch's gradient, by about rate at most.
func (l *Learner) Step(rate float64) {
	const (
		keepMean, keepSquare = 0.9, 0.999
		// tiny keeps the averages from fading into subnormal numbers, which are slow.
		tiny  = 1e-12
		decay = 0.002
	)
	l.steps++
	n := float64(l.steps)
	pace := float32(rate * math.Sqrt(1-math.Pow(keepSquare, n)) / (1 - math.Pow(keepMean, n)))
	kept := float32(1 - decay*rate)
	for i, s := range l.lessons {
		layer := &l.net.layers[i]
		for row := 0; row < len(layer.weights); row += layer.width {
			weights := layer.weights[row:][:layer.outputs]
			gradient, mean, square := s.gradient[row:][:len(weights)], s.mean[row:][:len(weights)], s.square[row:][:len(weights)]
			for j, g := range gradient {
				m := float32(keepMean*mean[j]) + float32((1-keepMean)*(g+tiny))
				v := float32(keepSquare*square[j]) + float32((1-keepSquare)*(float32(g*g)+tiny))
				mean[j], square[j] = m, v
				weights[j] = float32(kept*weights[j]) - pace*m/float32(math.Sqrt(float64(v)))
			}
		}
		clear(s.gradient)
	}
	l.turnAbout()
}

func (l *Learner) turnAbout() {
	for i := 1; i < len(l.lessons); i++ {
		layer, backward := &l.net.layers[i], &l.lessons[i].backward
		for in := range layer.inputs {
			for out, w := range layer.row(in)[:layer.outputs] {
				backward.weights[out*backward.width+in] = w
			}
		}
	}
}
