package parallel

import (
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestResultsKeepTheirOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	synctest.Test(t, func(t *testing.T) {
		began, pauses := time.Now(), []time.Duration{9, 1, 5, 2, 3, 1}
		got := slices.Collect(Map(slices.Values(pauses), 2, func(d time.Duration) time.Duration {
			time.Sleep(d)
			return d
		}))
		if !slices.Equal(got, pauses) || time.Since(began) != 9 {
			t.Errorf("%v after %v", got, time.Since(began))
		}
	})
}

func TestABreakDismissesTheWorkersAndAwaitsNoInput(t *testing.T) {
	more := make(chan struct{})
	defer close(more)
	var hired atomic.Int64
	inputs := func(yield func(int) bool) {
		yield(1)
		<-more
	}
	for range MapWith(inputs, 1, func() (func(int) int, func()) {
		hired.Add(1)
		return func(n int) int { return n }, func() { hired.Add(-1) }
	}) {
		break
	}
	if hired.Load() != 0 {
		t.Errorf("%d are left", hired.Load())
	}
}
