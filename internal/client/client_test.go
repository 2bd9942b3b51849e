package client

import (
	"context"
	"flag"
	"net/http/httptest"
	"os"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
	"github.com/logic-highlow/highlow/signaling"
)

var matches = flag.Int("matches", 9, "how many a bot plays before its leaks are counted")

type usage struct{ goroutines, files int }

func measure() usage {
	files, _ := os.ReadDir("/proc/self/fd") // elsewhere than on Linux, only goroutines count
	return usage{runtime.NumGoroutine(), len(files)}
}

func TestALongRunLeavesNothingBehind(t *testing.T) {
	server, err := signaling.New(signaling.Config{NoRateLimit: true})
	if err != nil {
		t.Fatal(err)
	}
	site := httptest.NewServer(server)
	defer site.Close()
	defer func() { _ = server.Close() }()
	records, err := datadir.OpenRecords(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	config := Config{
		Dial:    rtc.Config{Server: site.URL, Name: "Ren", Loopback: true, Settings: peer.Settings{Settings: game.Settings{Sets: 1}}},
		Player:  game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) { return v.Default(), nil }),
		Records: records,
	}
	play := func(c *Client) {
		if match, err := c.Play(t.Context()); err != nil || match.Reason != peer.ReasonPlayed {
			t.Errorf("%+v, %v", match.Outcome, err)
		}
	}

	count := *matches
	if testing.Short() {
		count = 3
	}
	before, bot := measure(), New(config)
	for i := 0; i < count && !t.Failed(); i++ {
		var playing sync.WaitGroup
		playing.Go(func() { play(bot) })
		if i%3 > 0 {
			// This opponent leaves while it connects, or as soon as it has.
			ctx, cancel := context.WithTimeout(t.Context(), []time.Duration{3 * time.Millisecond, time.Minute}[i%3-1])
			if conn, err := rtc.Dial(ctx, config.Dial); err == nil {
				_ = conn.Close()
			}
			cancel()
		}
		play(New(config))
		playing.Wait()
	}

	// Peer connections close in the background.
	var after usage
	if !rig.Eventually(func() bool {
		after = measure()
		return after.goroutines <= before.goroutines && after.files <= before.files
	}) {
		t.Fatalf("%+v before, %+v after", before, after)
	}
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	t.Logf("%+v before, %+v after, with a heap of %d kB", before, after, memory.HeapAlloc>>10)
}
