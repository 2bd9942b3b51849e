package main

import (
	"math"
	"math/rand/v2"

	"github.com/logic-highlow/highlow/internal/play/master"
	"github.com/logic-highlow/highlow/internal/play/model"
	"github.com/logic-highlow/highlow/internal/play/neural"
)

// A sample is an outlook, with the chances that a net should give for it.
type sample struct {
	model.Told
	want []float32
}

// A course teaches one net from its latest samples.
type course struct {
	learner *neural.Learner
	samples []sample // a ring
	added   int

	squares float64 // of the errors since the last report
	tried   int
}

func newCourse(net *neural.Net, remembered int) *course {
	return &course{learner: net.NewLearner(), samples: make([]sample, remembered)}
}

func (c *course) add(told model.Told, want ...float32) {
	s := &c.samples[c.added%len(c.samples)]
	s.Inputs, s.Guess, s.want = append(s.Inputs[:0], told.Inputs...), told.Guess, append(s.want[:0], want...)
	c.added++
}

// teach takes one step down the cross-entropy of a batch.
func (c *course) teach(rng *rand.Rand, batch int, rate float64) {
	if c.added == 0 {
		return
	}
	var slopes [model.Choices]float32
	for range batch {
		s := &c.samples[rng.IntN(min(c.added, len(c.samples)))]
		var got [model.Choices]float64
		if len(s.want) == 1 {
			got[0] = master.Estimate(c.learner.Pass, s.Told)
		} else {
			got = master.Shares(c.learner.Run(s.Inputs))
		}
		for i, want := range s.want {
			const unheard = 1e-7 // and smaller ones would end as subnormal numbers, which are slow
			if slopes[i] = float32(got[i]) - want; max(slopes[i], -slopes[i]) < unheard {
				slopes[i] = 0
			}
			c.squares += float64(slopes[i] * slopes[i])
		}
		c.learner.Blame(slopes[:len(s.want)])
	}
	c.tried += batch
	c.learner.Step(rate)
}

// report returns the root of the mean squared error since its last call.
func (c *course) report() float64 {
	mean := c.squares / float64(max(c.tried, 1))
	c.squares, c.tried = 0, 0
	return math.Sqrt(mean)
}
