// Package quota shares a server out among the addresses that use it, in tables
// of bounded size. docs/server-reference.md lists the limits that are built on it.
package quota

import (
	"cmp"
	"net/netip"
)

// The limits that a host can change.
const (
	DefaultClients    = 20_000
	DefaultPerAddress = 256 // a school may have one address
)

// Scale returns how many times its default every other limit on an address is,
// where one may have that many clients.
func Scale(perAddress int) int {
	return (cmp.Or(perAddress, DefaultPerAddress)-1)/DefaultPerAddress + 1
}

// Network returns what counts as one address: all of a /64 is one customer's.
func Network(ip netip.Addr) netip.Prefix {
	ip = ip.Unmap()
	network, _ := ip.Prefix(min(ip.BitLen(), 64))
	return network
}

// Local reports whether ip is this machine's loopback, or no address at all.
func Local(ip netip.Addr) bool { return !ip.IsValid() || ip.IsLoopback() }
