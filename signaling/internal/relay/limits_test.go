package relay

import (
	"errors"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func TestAllocationsAreCapped(t *testing.T) {
	for reason, change := range map[string]func(*Config){
		refusedAddressQuota: func(c *Config) { c.Limits.PerAddress = 2 },
		refusedTotalQuota:   func(c *Config) { c.Limits.Total = 2 },
	} {
		r := start(t, change)
		first, _ := sit(t, r, "udp", "A", 0), sit(t, r, "udp", "B", 0)
		if err := arrive(t, r, "udp", "C", 0).allocate(t); err == nil || !strings.Contains(err.Error(), "486") {
			t.Errorf("%s: %v", reason, err)
		}
		awaitRefusals(t, r, reason, 1)
		check(t, first.port.Close())
		await(t, r, func(s Stats) bool { return s.Allocations == 1 })
		sit(t, r, "udp", "C", 0)
	}
}

func TestAFullRangeOfPortsRefuses(t *testing.T) {
	taken := addrPort(ownSocket(t).LocalAddr()).Port()
	r := start(t, func(c *Config) { c.Ports = Ports{Min: taken, Max: taken} })
	if arrive(t, r, "udp", "M", 0).allocate(t) == nil {
		t.Error("allocated outside the range")
	}
	awaitRefusals(t, r, refusedNoPort, 1)
}

func TestTheSystemIsNotAskedForAPortThatWeHold(t *testing.T) {
	r := start(t, nil)
	port := int(addrPort(sit(t, r, "udp", "M", 0).port.LocalAddr()).Port())
	// A socket cannot be opened, even in vain, without allocating memory.
	if allocs := testing.AllocsPerRun(1000, func() {
		if _, err := r.bind(port); err == nil {
			t.Fatal("bound a port twice")
		}
	}); allocs > 0 {
		t.Errorf("%v allocations for a refusal", allocs)
	}
}

func TestChannelsAreCapped(t *testing.T) {
	for _, network := range []string{"udp", "tcp"} {
		r := start(t, func(c *Config) { c.Limits.Channels = 2 })
		g := sit(t, r, network, "M", 0)
		talk(t, g, sit(t, r, "udp", "M", 1))
		talk(t, g, sit(t, r, "udp", "M", 1))
		await(t, r, func(s Stats) bool { return s.Allocations == 3 })
		g.send(t, ownSocket(t).LocalAddr(), "a third") // the client binds a channel for each destination
		await(t, r, func(s Stats) bool { return s.Allocations == 2 && s.Refusals[refusedChannels] == 1 })
	}
}

func TestAReturningSeatLosesItsIdlestAllocation(t *testing.T) {
	r := start(t, func(c *Config) { c.Limits.PerSeat = 2 })
	busy, opponent := sit(t, r, "udp", "M", 0), sit(t, r, "udp", "M", 1)
	sit(t, r, "udp", "M", 0)
	talk(t, busy, opponent)
	talk(t, sit(t, r, "udp", "M", 0), opponent)
	talk(t, busy, opponent)
	if s := r.Stats(); s.Allocations != 3 || s.Refusals[refusedSeatQuota] != 1 {
		t.Errorf("got %+v", s)
	}
}

func TestTrafficIsCapped(t *testing.T) {
	r := start(t, func(c *Config) { c.Limits.BytesPerSec, c.Limits.ByteBurst = 1, 3000 })
	a, b := sit(t, r, "tcp", "M", 0), sit(t, r, "udp", "M", 1)
	for range 10 {
		a.send(t, b.port.LocalAddr(), strings.Repeat("x", 1000))
	}
	await(t, r, func(s Stats) bool { return s.Bytes == 3000 && s.Refusals[refusedBandwidth] == 7 })
}

func TestAnAllocationEndsAtItsAge(t *testing.T) {
	r := start(t, func(c *Config) { c.Limits.Age = 50 * time.Millisecond })
	sit(t, r, "udp", "M", 0)
	await(t, r, func(s Stats) bool { return s.Allocations == 0 && r.server.AllocationCount() == 0 })
}

func expectHangUp(t *testing.T, conn net.Conn) {
	t.Helper()
	check(t, conn.SetReadDeadline(time.Now().Add(patience)))
	if _, err := conn.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("got %v, want the end", err)
	}
}

func TestTCPConnectionsAreCapped(t *testing.T) {
	for _, change := range []func(*Config){func(c *Config) { c.Limits.PerAddress = 1 }, func(c *Config) { c.Limits.Total = 1 }} {
		r := start(t, change)
		sit(t, r, "tcp", "M", 0)
		expectHangUp(t, dialTCP(t, r))
		awaitRefusals(t, r, refusedConnections, 1)
	}
}

func TestSilentTCPConnectionsAreClosed(t *testing.T) {
	expectHangUp(t, dialTCP(t, start(t, func(c *Config) { c.Limits.TCPSetup = time.Millisecond })))

	r := start(t, func(c *Config) { c.Limits.TCPSetup, c.Limits.TCPIdle = time.Hour, time.Millisecond })
	sit(t, r, "tcp", "M", 0)
	await(t, r, func(s Stats) bool { return s.Allocations+s.Connections == 0 })
}

func TestOnlySilentAllocationsOfAbsentSeatsEnd(t *testing.T) {
	var gone atomic.Bool
	r := start(t, func(c *Config) {
		c.Limits.Unused, c.Limits.Idle = time.Millisecond, time.Hour
		c.Seated = func(match string, number int) bool { return !gone.Load() || match == "HALF" && number == 1 }
	})
	a, b := sit(t, r, "udp", "PLAYING", 0), sit(t, r, "udp", "PLAYING", 1)
	talk(t, a, b)
	sit(t, r, "udp", "HALF", 0)
	sit(t, r, "udp", "HALF", 1)
	gone.Store(true)
	await(t, r, func(s Stats) bool { return s.Allocations == 3 && r.server.AllocationCount() == 3 })
	talk(t, a, b)

	r.mu.Lock()
	for _, held := range r.allocations {
		held.used = held.used.Add(-time.Hour)
	}
	r.mu.Unlock()
	await(t, r, func(s Stats) bool { return s.Allocations == 1 })
}
