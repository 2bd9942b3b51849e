package neural

import "golang.org/x/sys/cpu"

// With AVX the same sums take a fifth of the time, which is what lets training
// fit in an hour.

//go:noescape
func avxGather(sums, weights []float32, units []Unit)

//go:noescape
func avxScatter(errs, weights []float32, units []Unit)

func gather(sums, weights []float32, units []Unit) {
	if cpu.X86.HasAVX {
		avxGather(sums, weights, units)
	} else {
		plainGather(sums, weights, units)
	}
}

func scatter(errs, weights []float32, units []Unit) {
	if cpu.X86.HasAVX {
		avxScatter(errs, weights, units)
	} else {
		plainScatter(errs, weights, units)
	}
}
