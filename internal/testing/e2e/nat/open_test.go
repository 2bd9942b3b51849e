package nat

import (
	"fmt"
	"log"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/pion/webrtc/v4"

	"github.com/logic-highlow/highlow/internal/testing/e2e/bare"
	"github.com/logic-highlow/highlow/internal/testing/netns"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// BenchmarkOpen reports the time from pairing until the pipe is open at both
// ends, by the round trip between the homes.
func BenchmarkOpen(b *testing.B) {
	for _, roundTrip := range []time.Duration{0, 100 * time.Millisecond} {
		b.Run(fmt.Sprint(roundTrip, "/bare-pion"), func(b *testing.B) { openBare(b, roundTrip) })
		for _, p := range pairings {
			b.Run(fmt.Sprint(roundTrip, "/", p), func(b *testing.B) {
				internet := serve(b)
				internet.Delay = roundTrip / 4
				first, second := meet(b, internet.NewHome(b, p.a), internet.NewHome(b, p.b), "--matches", strconv.Itoa(b.N))
				results := finish(b, first, second, b.N)
				wantPath(b, results, p.path)
				var times []float64
				for ends := range slices.Chunk(results, 2) {
					times = append(times, max(ends[0].ConnectMS, ends[1].ConnectMS))
				}
				reportTimes(b, times)
			})
		}
	}
}

func reportTimes(b *testing.B, ms []float64) {
	slices.Sort(ms)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(ms[0], "fastest-ms")
	b.ReportMetric(ms[len(ms)/2], "median-ms")
	b.ReportMetric(slices.Max(ms), "slowest-ms")
}

// openBare times pion's defaults between two open homes, without STUN or TURN.
func openBare(b *testing.B, roundTrip time.Duration) {
	internet := netns.NewInternet(b)
	internet.Delay = roundTrip / 4
	homes := []netns.Host{internet.NewHome(b, netns.Open), internet.NewHome(b, netns.Open)}
	self, err := os.Executable()
	rig.Check(b, err)
	start := func(home netns.Host, role string) *rig.Process {
		command := append(home.Prefix(), self, bareCommand, role, netns.HomeAddress(1)+":9000")
		return rig.StartBinary(b, command[0], command[1:]...)
	}
	var times []float64
	for range b.N {
		answerer := start(homes[0], "answer")
		answerer.Await(&answerer.Stderr, "listening")
		offerer := start(homes[1], "offer")
		offerer.Wait(0)
		answerer.Wait(0)
		var began, opened, unused, answered int64
		_, err := fmt.Fscan(strings.NewReader(offerer.Stdout.String()+answerer.Stdout.String()), &began, &opened, &unused, &answered)
		rig.Check(b, err)
		times = append(times, float64(max(opened, answered)-began))
	}
	reportTimes(b, times)
}

// bareCommand makes the test binary run one bare peer instead of its tests.
const bareCommand = "bare-peer"

// runBarePeer prints when it began and when its channel opened, in Unix milliseconds.
func runBarePeer(role, address string) {
	var line net.Conn
	if role == "offer" {
		line = must(net.Dial("tcp", address))
	} else {
		listener := must(net.Listen("tcp", address))
		log.Print("listening")
		line = must(listener.Accept())
	}
	began := time.Now()
	must(bare.Connect(webrtc.SettingEngine{}, line, role == "offer"))
	fmt.Println(began.UnixMilli(), time.Now().UnixMilli())
	time.Sleep(time.Second) // the other end may still need us
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
