// Package parallel shares work among all cores, and keeps its order.
package parallel

import (
	"iter"
	"runtime"
	"sync"
)

// Map yields what do makes of each input, in the inputs' order. Each core works up to
// ahead inputs in front of the one that is awaited.
func Map[In, Out any](inputs iter.Seq[In], ahead int, do func(In) Out) iter.Seq[Out] {
	return MapWith(inputs, ahead, func() (func(In) Out, func()) { return do, func() {} })
}

// MapWith is [Map] for workers that keep something: each core calls hire once, and the
// dismiss that it gives at the end. A loop that breaks waits for that, but not for
// an input that is slow to come.
func MapWith[In, Out any](inputs iter.Seq[In], ahead int, hire func() (do func(In) Out, dismiss func())) iter.Seq[Out] {
	return func(yield func(Out) bool) {
		cores := runtime.GOMAXPROCS(0)
		jobs, results, stop := make(chan job[In, Out], cores*ahead), make(chan chan Out, cores*ahead), make(chan struct{})
		var workers sync.WaitGroup
		defer workers.Wait()
		defer close(stop)
		go feed(inputs, jobs, results, stop)
		for range cores {
			workers.Go(func() {
				do, dismiss := hire()
				defer dismiss()
				work(do, jobs, stop)
			})
		}
		for result := range results {
			if !yield(<-result) {
				return
			}
		}
	}
}

type job[In, Out any] struct {
	input  In
	result chan Out
}

func feed[In, Out any](inputs iter.Seq[In], jobs chan<- job[In, Out], results chan<- chan Out, stop <-chan struct{}) {
	defer close(results)
	for input := range inputs {
		j := job[In, Out]{input, make(chan Out, 1)}
		if !send(results, j.result, stop) || !send(jobs, j, stop) {
			return
		}
	}
}

func send[T any](to chan<- T, value T, stop <-chan struct{}) bool {
	select {
	case to <- value:
		return true
	case <-stop:
		return false
	}
}

func work[In, Out any](do func(In) Out, jobs <-chan job[In, Out], stop <-chan struct{}) {
	for {
		select {
		case j := <-jobs:
			j.result <- do(j.input)
		case <-stop:
			return
		}
	}
}
