package netns

import (
	"fmt"
	"os"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// slowLine joins two hosts like a veth pair that takes time. The test process
// carries the frames itself, since many kernels lack netem.
func slowLine(t testing.TB, delay time.Duration, a Host, linkA string, b Host, linkB string) {
	t.Helper()
	endA, endB := a.tap(t, linkA), b.tap(t, linkB)
	go carry(endA, endB, delay)
	go carry(endB, endA, delay)
}

func (h Host) tap(t testing.TB, link string) *os.File {
	t.Helper()
	fd, err := unix.Open("/dev/net/tun", unix.O_RDWR|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	rig.Need(t, "/dev/net/tun", err)
	name := fmt.Sprint("tap", serial.Add(1))
	request, err := unix.NewIfreq(name)
	rig.Check(t, err)
	request.SetUint16(unix.IFF_TAP | unix.IFF_NO_PI)
	rig.Check(t, unix.IoctlIfreq(fd, unix.TUNSETIFF, request))
	end := os.NewFile(uintptr(fd), name)
	t.Cleanup(func() { _ = end.Close() })
	Here.Run(t, "ip", "link", "set", name, "netns", string(h), "name", link)
	return end
}

func carry(from, to *os.File, delay time.Duration) {
	type frame struct {
		due  time.Time
		data []byte
	}
	inFlight := make(chan frame, 4096)
	defer close(inFlight)
	go func() {
		for f := range inFlight {
			sleepUntil(f.due)
			_, _ = to.Write(f.data) // a line may lose a frame
		}
	}()
	for {
		data := make([]byte, 2048)
		n, err := from.Read(data)
		if err != nil {
			return
		}
		due := time.Now()
		if !isARP(data) {
			due = due.Add(delay)
		}
		inFlight <- frame{due, data[:n]}
	}
}

// ARP is not delayed: on the real internet it never crosses the line.
func isARP(frame []byte) bool { return int(frame[12])<<8|int(frame[13]) == unix.ETH_P_ARP }

// Go's own timers wake up to a millisecond late, which would lengthen every hop.
func sleepUntil(due time.Time) {
	for wait := time.Until(due); wait > 0; wait = time.Until(due) {
		_ = unix.Nanosleep(new(unix.NsecToTimespec(int64(wait))), nil) // a signal may end it early
	}
}
