package relay

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"net/netip"
	"syscall"
)

// Ports are a range of UDP ports at an address.
type Ports struct {
	IP       netip.Addr
	Min, Max uint16
}

func (p Ports) check() error {
	if p.Min > p.Max || p.Min == 0 && p.Max != 0 {
		return fmt.Errorf("the relay ports %d-%d are not a range within 1-65535", p.Min, p.Max)
	}
	if p.IP.IsUnspecified() || p.IP.IsMulticast() || p.IP.Zone() != "" {
		return fmt.Errorf("the public IP %s is not an address that players can reach", p.IP)
	}
	return nil
}

func addrPort(address net.Addr) netip.AddrPort {
	a := address.(interface{ AddrPort() netip.AddrPort }).AddrPort() // UDP or TCP
	return netip.AddrPortFrom(a.Addr().Unmap(), a.Port())
}

// standIn is advertised by a relay without IPv4, which browsers ask for whichever
// family they come by. It is kept for documentation, so no network routes it.
var standIn = netip.MustParseAddr("192.0.2.1")

// advertise picks the address by which a client's allocation is known. It only
// has to be ours, since the relay itself finds the allocation from it.
func (r *Relay) advertise(client netip.AddrPort, v6 bool) (netip.Addr, bool) {
	fits := func(ip netip.Addr) bool { return ip.IsValid() && ip.Is6() == v6 }
	if fits(r.config.Ports.IP) {
		return r.config.Ports.IP, true
	}
	if ip := r.addr.Addr(); !ip.IsUnspecified() {
		if fits(ip) {
			return ip, true
		}
		return standIn, !v6
	}
	if ip := facing(client); fits(ip) && ip.Zone() == "" {
		return ip, true
	}
	addresses, _ := net.InterfaceAddrs() // none is an answer too
	for _, address := range addresses {
		if p, err := netip.ParsePrefix(address.String()); err == nil && fits(p.Addr()) && p.Addr().IsGlobalUnicast() {
			return p.Addr(), true
		}
	}
	return standIn, !v6
}

// facing asks the routing table, and sends nothing.
func facing(client netip.AddrPort) netip.Addr {
	conn, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(client))
	if err != nil {
		return netip.Addr{}
	}
	defer func() { _ = conn.Close() }()
	return addrPort(conn.LocalAddr()).Addr()
}

// bind takes the wanted port or, given 0, any free one of the range.
func (r *Relay) bind(wanted int) (*net.UDPConn, error) {
	first, last := int(r.config.Ports.Min), int(r.config.Ports.Max)
	if wanted != 0 {
		if last != 0 && (wanted < first || wanted > last) {
			return nil, errRefused
		}
		first, last = wanted, wanted
	}
	size := last - first + 1
	start := rand.N(size)
	for i := range size {
		port := first + (start+i)%size
		if r.holds(port) {
			continue
		}
		socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: r.addr.Addr().AsSlice(), Port: port})
		if err == nil || errors.Is(err, syscall.EMFILE) {
			return socket, err
		}
	}
	return nil, errRefused
}

// holds saves asking the system for each port of a full range, on the goroutine
// that also carries every packet that comes over UDP.
func (r *Relay) holds(port int) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.held[uint16(port)]
}

// permits is the filter on addresses. Pion shows it no port, so each packet is
// checked again in [allocation.WriteTo].
func (r *Relay) permits(_ net.Addr, peer net.IP) bool {
	ip, _ := netip.AddrFromSlice(peer)
	ip = ip.Unmap()
	if r.isSibling(ip) {
		return true
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.own[ip] {
		r.counts.Refusals[refusedDestination]++
	}
	return r.own[ip]
}
