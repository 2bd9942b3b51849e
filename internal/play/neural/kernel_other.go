//go:build !amd64

package neural

func gather(sums, weights []float32, units []Unit)  { plainGather(sums, weights, units) }
func scatter(errs, weights []float32, units []Unit) { plainScatter(errs, weights, units) }
