package soak

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"runtime/pprof"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/signaling"
)

var (
	matches = flag.Int("matches", 48, "how many matches to play")
	seed    = flag.Uint64("seed", 1, "of the paths and the aborts")
)

const (
	atOnce = 24
	warmUp = atOnce // matches before the heap's baseline, which fill tables made on first use
	// The runtime keeps the descriptors of goroutines and files that it once needed.
	heapSlack = 2 << 20
)

// held is what must return to its baseline.
type held struct{ goroutines, files, clients, waiting, matches, spectators, allocations, turnConnections int }

// within allows for fewer goroutines and files, as some of the baseline's may have been passing.
func (h held) within(baseline held) bool {
	h.goroutines, h.files = max(h.goroutines, baseline.goroutines), max(h.files, baseline.files)
	return h == baseline
}

func measure(servers ...*signaling.Server) held {
	files, _ := os.ReadDir("/proc/self/fd") // none where there is no such directory
	h := held{goroutines: runtime.NumGoroutine(), files: len(files)}
	for _, s := range servers {
		stats := s.Stats()
		h.clients += stats.Clients
		h.waiting += stats.Waiting
		h.matches += stats.Matches
		h.spectators += stats.Spectators
		h.allocations += stats.Allocations
		h.turnConnections += stats.TURNConnections
	}
	return h
}

// settle waits for the baseline, and returns the live heap there.
func settle(t *testing.T, baseline held, measure func() held) runtime.MemStats {
	t.Helper()
	began := time.Now()
	now := measure()
	for ; !now.within(baseline); now = measure() {
		if time.Since(began) > patience {
			var stacks strings.Builder
			_ = pprof.Lookup("goroutine").WriteTo(&stacks, 1)
			t.Fatalf("holds %+v, and began with %+v\n%s", now, baseline, &stacks)
		}
		time.Sleep(10 * time.Millisecond)
	}
	runtime.GC()
	runtime.GC() // empties pools
	var heap runtime.MemStats
	runtime.ReadMemStats(&heap)
	t.Logf("back to %+v after %v, with %d KiB in %d objects", now, time.Since(began).Round(time.Millisecond), heap.HeapAlloc>>10, heap.HeapObjects)
	return heap
}

// playAll plays so many matches, a few at a time. One that will only wait calls yield.
func playAll(first, count int, play func(number int, yield func())) {
	var playing sync.WaitGroup
	places := make(chan struct{}, atOnce)
	for number := first; number < first+count; number++ {
		places <- struct{}{}
		playing.Go(func() {
			yield := sync.OnceFunc(func() { <-places })
			defer yield()
			play(number, yield)
		})
	}
	playing.Wait()
}

func howMany() int {
	if testing.Short() {
		return min(*matches, warmUp)
	}
	return *matches
}

func TestEverythingIsGivenBack(t *testing.T) {
	withTURN, withoutTURN := newSite(t, &signaling.RelayConfig{Listen: "127.0.0.1:0"}), newSite(t, nil)
	var mu sync.Mutex
	tally := map[string]int{}
	play := func(first, count int) {
		playAll(first, count, func(number int, _ func()) {
			m := plan(*seed, number, withTURN, withoutTURN)
			path, err := m.play(t.Context())
			if err != nil {
				t.Errorf("seed %d, match %d (%s, %s at update %d): %v", *seed, number, m.path, m.abort, m.update, err)
			}
			mu.Lock()
			defer mu.Unlock()
			tally[string(m.abort)]++
			if path != "" {
				tally[finishedOn(path)]++
			}
		})
		withTURN.conns.Clear()
		withoutTURN.conns.Clear()
	}
	count, now := howMany(), func() held { return measure(withTURN.Server, withoutTURN.Server) }

	time.Sleep(10 * time.Millisecond) // the relay starts its last goroutines from others
	baseline := now()
	play(0, warmUp)
	before := settle(t, baseline, now)
	began := time.Now()
	play(warmUp, count)
	t.Logf("%d matches in %v; with the warm-up: %v", count, time.Since(began).Round(time.Second), tally)
	t.Logf("%+v\n%+v", withTURN.Stats(), withoutTURN.Stats())
	if after := settle(t, baseline, now); after.HeapAlloc > before.HeapAlloc+heapSlack {
		t.Errorf("the heap grew from %d to %d bytes", before.HeapAlloc, after.HeapAlloc)
	}
	for _, path := range []peer.Path{peer.Direct, peer.TURN, peer.WebSocket} {
		if tally[finishedOn(path)] == 0 {
			t.Errorf("no match %s", finishedOn(path))
		}
	}
}

func finishedOn(path peer.Path) string { return fmt.Sprint("finished on ", path) }
