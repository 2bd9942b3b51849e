package quota

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Proxies are those whose X-Forwarded-For is believed.
type Proxies []netip.Prefix

// A Caller is where a request came from.
type Caller struct {
	Address netip.Addr `json:"address"`
	// Proxy is "none", "trusted", "untrusted" if the header was ignored, or
	// "silent" if a trusted proxy named nobody.
	Proxy string `json:"proxy"`
}

// Trust reports whether ip is one of them.
func (p Proxies) Trust(ip netip.Addr) bool {
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(ip) })
}

// CallerOf reads the header from its end, and stops at the first address that is
// no trusted proxy's: whatever stands before that, the client could have written.
func (p Proxies) CallerOf(r *http.Request) Caller {
	c := Caller{parseHop(r.RemoteAddr), "none"}
	forwarded := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
	if !p.Trust(c.Address) {
		if forwarded != "" {
			c.Proxy = "untrusted"
		}
		return c
	}
	c.Proxy = "silent"
	for _, hop := range slices.Backward(strings.Split(forwarded, ",")) {
		ip := parseHop(hop)
		if !ip.IsValid() || !p.Trust(c.Address) {
			break
		}
		c = Caller{ip, "trusted"}
	}
	return c
}

// parseHop takes an address with or without a port.
func parseHop(text string) netip.Addr {
	text = strings.TrimSpace(text)
	ip, err := netip.ParseAddr(text)
	if err != nil {
		address, _ := netip.ParseAddrPort(text) // or stays invalid
		ip = address.Addr()
	}
	return ip.Unmap().WithZone("")
}
