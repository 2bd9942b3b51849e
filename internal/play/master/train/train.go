package main

import (
	"log"
	"math/rand/v2"
	"sync"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/internal/play/master"
)

// One step plays until it has some fresh samples, and learns from a batch of the latest.
const (
	freshSamples = 96
	batchSize    = 512
	valueMemory  = 1 << 17
	habitMemory  = 1 << 16
	peakRate     = 0.002
	reports      = 20
)

// train learns each format on a core of its own, and so alike on any number of cores.
func train(seed uint64, steps int, progress *log.Logger) *master.Values {
	v := &master.Values{Sets: master.NewNets(false), Z: master.NewNets(true)}
	var wg sync.WaitGroup
	wg.Go(func() {
		s := newSchool(v.Sets, false, rand.New(rand.NewPCG(seed, 0)))
		s.run(steps, progress)
		v.OpenerWins = s.openerWins(max(steps/50, 1))
	})
	wg.Go(func() { // a step of it takes longer
		newSchool(v.Z, true, rand.New(rand.NewPCG(seed, 1))).run(steps*4/5, progress)
	})
	wg.Wait()
	return v
}

func newSchool(nets master.Nets, z bool, rng *rand.Rand) *school {
	const activeInputs = 30
	nets.Value.Randomize(rng, activeInputs)
	nets.Habit.Randomize(rng, activeInputs)
	return &school{
		table: table{rng: rng}, z: z, judge: master.NewJudge(nets),
		value: newCourse(nets.Value, valueMemory), habit: newCourse(nets.Habit, habitMemory),
	}
}

func (s *school) run(steps int, progress *log.Logger) {
	for step := 1; step <= steps; step++ {
		for s.value.added < step*freshSamples {
			s.playOne()
		}
		rate := peakRate * pace(step, steps)
		if s.value.teach(s.rng, batchSize, rate); step%4 == 0 {
			s.habit.teach(s.rng, batchSize/2, rate)
		}
		if step%max(steps/reports, 1) == 0 {
			progress.Printf("%s: step %d of %d; errors of %.4f in values and %.3f in habits",
				formatName(s.z), step, steps, s.value.report(), s.habit.report())
		}
	}
}

// pace rises quickly to 1, and then falls evenly to 0.
func pace(step, steps int) float64 {
	const warmUp = 200
	return min(1, float64(step)/warmUp) * float64(steps+1-step) / float64(steps)
}

func formatName(z bool) string {
	if z {
		return "z"
	}
	return "sets"
}

// openerWins averages over so many offers, for each style of draft.
func (s *school) openerWins(offers int) (shares [draft.Alternating + 1]float64) {
	for style := range shares {
		for range offers {
			p := opening(false, draft.Style(style), 0)
			shares[style] += (1 - draftedChance(s.judge, p, s.offer(false))) / float64(offers)
		}
	}
	return shares
}
