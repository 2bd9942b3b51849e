package neural

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomFloats(rng *rand.Rand, n int) []float32 {
	floats := make([]float32, n)
	for i := range floats {
		floats[i] = float32(rng.NormFloat64())
	}
	return floats
}

func TestThisMachinesKernelsGiveThePlainBits(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for round := range 50 {
		const rows = 40
		width := lane * (1 + round%4)
		var units []Unit
		for range round {
			units = append(units, Unit{rng.Int32N(rows), float32(rng.NormFloat64())})
		}
		sums, weights := randomFloats(rng, width), randomFloats(rng, rows*width)
		plainSums, plainWeights := slices.Clone(sums), slices.Clone(weights)
		gather(sums, weights, units)
		plainGather(plainSums, plainWeights, units)
		scatter(sums, weights, units)
		plainScatter(plainSums, plainWeights, units)
		if !slices.Equal(sums, plainSums) || !slices.Equal(weights, plainWeights) {
			t.Fatalf("they differ for %d units, %d wide", len(units), width)
		}
	}
}

// productOfTwo is beyond any net without a hidden layer.
func productOfTwo(rng *rand.Rand) ([]Unit, float32) {
	a, b := rng.Int32N(4), rng.Int32N(4)
	return []Unit{{a, 1}, {4 + b, 1}}, float32((a-1)*(b-2)) / 4
}

func trained() *Net {
	rng := rand.New(rand.NewPCG(2, 2))
	net := New(8, 32, 32, 1)
	net.Randomize(rng, 2)
	learner := net.NewLearner()
	for step := range 600 {
		for range 16 {
			in, want := productOfTwo(rng)
			learner.Blame([]float32{learner.Run(in)[0] - want})
		}
		learner.Step(0.01 * float64(600-step) / 600)
	}
	return net
}

func TestANetLearnsAndKeepsIt(t *testing.T) {
	net, loaded := trained(), New(8, 32, 32, 1)
	file := append(net.Append(nil), 7)
	if rest, err := loaded.Load(file); err != nil || len(rest) != 1 {
		t.Fatalf("%d bytes are left: %v", len(rest), err)
	}
	if _, err := New(8, 32, 32, 1).Load(file[:len(file)-2]); err == nil {
		t.Error("a cut file was loaded")
	}
	rng := rand.New(rand.NewPCG(3, 3))
	for name, n := range map[string]*Net{"trained": net, "loaded": loaded, "widened": net.Widened(3)} {
		for range 50 {
			in, want := productOfTwo(rng)
			if got := n.NewPass().Run(in)[0]; math.Abs(float64(got-want)) > 0.01 {
				t.Fatalf("the %s net gives %v for %v, want %v", name, got, in, want)
			}
		}
	}
}

func TestAnInputBeyondTheNetIsRefused(t *testing.T) {
	for _, index := range []int32{-1, 8} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("input %d was read", index)
				}
			}()
			New(8, 1).NewPass().Run([]Unit{{index, 1}})
		}()
	}
}
