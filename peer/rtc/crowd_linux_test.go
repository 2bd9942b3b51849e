package rtc_test

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
)

// BenchmarkLive holds b.N matches at once in mid-play, with both players and the
// server in this process, and then plays them all to their end.
func BenchmarkLive(b *testing.B) {
	b.Run("bare-pion", func(b *testing.B) {
		before := atRest(b)
		for range b.N {
			barePair(b)
		}
		before.reportGrowth(b)
	})
	b.Run("matches", func(b *testing.B) {
		s := newSiteWithRelay(b)
		before := atRest(b)
		var playing sync.WaitGroup
		proceed := make(chan struct{})
		for i := range b.N {
			held := make(chan struct{})
			hold := sync.OnceFunc(func() { close(held) })
			player := game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) {
				if v.Phase == game.PhasePlay {
					hold()
					<-proceed
				}
				return v.Default(), nil
			})
			for range 2 {
				playing.Go(func() {
					defer hold()
					if e := s.dial(rtc.Config{Room: fmt.Sprint("LIVE", i), Settings: oneSet}); e != nil {
						playOut(b, e.Conn, peer.Config{Player: player})
					}
				})
			}
			<-held
		}
		before.reportGrowth(b)
		const idle = 4 * time.Second
		busy := cpuTime(b)
		time.Sleep(idle)
		b.ReportMetric(float64((cpuTime(b)-busy).Microseconds())/idle.Seconds()/float64(b.N), "idle-cpu-µs/s/op")
		close(proceed)
		playing.Wait()
		b.ReportMetric(float64(resident(b)-before.resident)/1024/float64(b.N), "KiB-resident-at-end/op")
		b.ReportMetric((cpuTime(b)-before.cpu).Seconds()*1000/float64(b.N), "cpu-ms/op")
	})
}

type usage struct {
	resident, live, goroutines int
	cpu                        time.Duration
}

// atRest waits for the peer connections of an earlier run to be freed.
func atRest(b *testing.B) usage {
	for last := -1; last != runtime.NumGoroutine(); time.Sleep(time.Second) {
		last = runtime.NumGoroutine()
	}
	runtime.GC() // pools last for two collections
	debug.FreeOSMemory()
	b.ResetTimer()
	return measure(b)
}

// measure reads the resident memory first, so that it includes the garbage.
func measure(b *testing.B) usage {
	u := usage{resident: resident(b), goroutines: runtime.NumGoroutine(), cpu: cpuTime(b)}
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	u.live = int(stats.HeapAlloc + stats.StackInuse)
	return u
}

func (before usage) reportGrowth(b *testing.B) {
	now, n := measure(b), float64(b.N)
	b.ReportMetric(float64(now.resident-before.resident)/1024/n, "KiB-resident/op")
	b.ReportMetric(float64(now.live-before.live)/1024/n, "KiB-live/op")
	b.ReportMetric(float64(now.goroutines-before.goroutines)/n, "goroutines/op")
}

func resident(b *testing.B) int {
	var size, pages int
	text, err := os.ReadFile("/proc/self/statm")
	if err == nil {
		_, err = fmt.Sscan(string(text), &size, &pages)
	}
	if err != nil {
		b.Fatal(err)
	}
	return pages * os.Getpagesize()
}

func cpuTime(b *testing.B) time.Duration {
	var u syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &u); err != nil {
		b.Fatal(err)
	}
	return time.Duration(u.Utime.Nano() + u.Stime.Nano())
}
