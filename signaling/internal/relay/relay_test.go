package relay

import (
	"net"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pion/turn/v5"
)

func TestSeatsMeetOverUDPAndTCPAndLeaveNothing(t *testing.T) {
	r := start(t, nil)
	for _, networks := range [][2]string{{"udp", "udp"}, {"udp", "tcp"}, {"tcp", "tcp"}} {
		a, b := sit(t, r, networks[0], "M", 0), sit(t, r, networks[1], "M", 1)
		talk(t, a, b)
		_, _ = a.port.Close(), b.port.Close()
	}
	await(t, r, func(s Stats) bool { return s.Allocations == 0 && s.Allocated == 6 && s.Bytes == 33 })
}

// Nothing is sent to the public IP: the packets cross in memory.
func TestBehindANATNoHairpinIsNeeded(t *testing.T) {
	public := netip.MustParseAddr("203.0.113.7")
	r := start(t, func(c *Config) { c.Ports = Ports{public, 20_000, 20_999} })
	a, b := sit(t, r, "udp", "M", 0), sit(t, r, "tcp", "M", 1)
	for _, g := range []*caller{a, b} {
		if !within(r.config.Ports, addrPort(g.port.LocalAddr())) {
			t.Fatalf("advertised %v", g.port.LocalAddr())
		}
	}
	talk(t, a, b)
}

func TestListeningEverywhereAdvertisesTheAddressThatFacesTheClient(t *testing.T) {
	r := &Relay{addr: netip.MustParseAddrPort("[::]:3478")}
	if ip, ok := r.advertise(addrPort(ownSocket(t).LocalAddr()), false); !ok || ip.String() != "127.0.0.1" {
		t.Errorf("advertised %v", ip)
	}
}

func TestTheFilterPermitsOnlyOurOwnAddress(t *testing.T) {
	r := start(t, func(c *Config) { c.Ports.IP = netip.MustParseAddr("203.0.113.7") })
	sit(t, r, "udp", "M", 0)
	for _, ip := range []string{"127.0.0.1", "::1", "0.0.0.0", "10.0.0.1", "192.168.1.1", "169.254.1.1", "fe80::1", "224.0.0.1", "203.0.113.8", ""} {
		if r.permits(nil, net.ParseIP(ip)) {
			t.Errorf("permits %s", ip)
		}
	}
	if !r.permits(nil, net.ParseIP("203.0.113.7")) {
		t.Error("refuses its own address")
	}
}

func TestOtherPortsAndOtherMatchesAreOutOfReach(t *testing.T) {
	r, service := start(t, nil), ownSocket(t)
	a, b, stranger := sit(t, r, "udp", "M", 0), sit(t, r, "udp", "M", 1), sit(t, r, "udp", "N", 0)
	check(t, b.CreatePermission(a.port.LocalAddr()))

	a.send(t, service.LocalAddr(), "to a service on the relay's address")
	stranger.send(t, b.port.LocalAddr(), "into another match")
	_, err := service.WriteTo([]byte("from outside"), b.port.LocalAddr())
	check(t, err)
	awaitRefusals(t, r, refusedDestination, 2)

	// What is sent now is the first that each hears.
	talk(t, a, b)
	_, err = service.WriteTo([]byte("first"), service.LocalAddr())
	check(t, err)
	expect(t, service, service.LocalAddr(), "first")
}

func TestThereIsNoTCPRelaying(t *testing.T) {
	r := start(t, nil)
	if _, err := arrive(t, r, "tcp", "M", 0).AllocateTCP(); err == nil {
		t.Error("got a TCP allocation")
	}
	if _, err := (allocator{r}).AllocateConn(turn.AllocateConnConfig{}); err == nil {
		t.Error("got an outbound connection")
	}
	awaitRefusals(t, r, refusedTCPRelay, 2)
}

// A sibling leads to one other relay.
type sibling struct{ other *atomic.Pointer[Relay] }

func (sibling) Opened(string, netip.Addr) {}
func (sibling) Closed(string)             {}
func (sibling) Has(ip netip.Addr) bool    { return ip.IsLoopback() }
func (s sibling) Send(match string, from, to netip.AddrPort, data []byte) {
	s.other.Load().Deliver(match, from, to, data)
}

func TestSiblingsJoinOnlyTheSeatsOfOneMatch(t *testing.T) {
	var relays [2]atomic.Pointer[Relay]
	for i := range relays {
		relays[i].Store(start(t, func(c *Config) { c.Siblings = sibling{&relays[1-i]} }))
	}
	near, far := relays[0].Load(), relays[1].Load()
	a, b, stranger, bystander := sit(t, near, "udp", "M", 0), sit(t, far, "tcp", "M", 1), sit(t, near, "udp", "N", 0), ownSocket(t)
	check(t, b.CreatePermission(a.port.LocalAddr()))

	stranger.send(t, b.port.LocalAddr(), "from another match")
	a.send(t, bystander.LocalAddr(), "to a port that is no allocation")
	awaitRefusals(t, far, refusedDestination, 2)
	outside := ownSocket(t)
	for _, to := range []net.Addr{b.port.LocalAddr(), bystander.LocalAddr()} {
		_, err := outside.WriteTo([]byte("from outside"), to)
		check(t, err)
	}
	expect(t, bystander, outside.LocalAddr(), "from outside")
	talk(t, a, b)
}

func TestAnAllocationOutlivesItsCredentials(t *testing.T) {
	var late atomic.Int64
	r := start(t, func(c *Config) { c.Now = func() time.Time { return time.Now().Add(time.Duration(late.Load())) } })
	a, b, tardy := sit(t, r, "udp", "M", 0), sit(t, r, "tcp", "M", 1), arrive(t, r, "udp", "M", 0)
	late.Store(int64(CredentialLifetime))

	talk(t, a, b) // which asks for permissions and channels
	if tardy.allocate(t) == nil || r.Stats().Refusals[refusedExpired] != 1 {
		t.Errorf("old credentials made a new allocation: %+v", r.Stats())
	}
	talk(t, sit(t, r, "udp", "M", 0), b)
	check(t, a.port.Close()) // which is a refresh
	await(t, r, func(s Stats) bool { return s.Allocations == 2 })
}

func TestForgedCredentialsAreRefused(t *testing.T) {
	r := start(t, nil)
	username, password := r.Credentials("M", 0)
	foreignName, foreignPassword := start(t, func(c *Config) { c.Secret = []byte("other") }).Credentials("M", 0)
	for _, c := range [][2]string{{strings.Replace(username, "M", "N", 1), password}, {"aoi", password}, {foreignName, foreignPassword}} {
		if connect(t, r, "udp", c[0], c[1]).allocate(t) == nil {
			t.Errorf("took %v", c)
		}
	}
	awaitRefusals(t, r, refusedCredentials, 3)
}

func within(p Ports, address netip.AddrPort) bool {
	return address.Addr() == p.IP && p.Min <= address.Port() && address.Port() <= p.Max
}
