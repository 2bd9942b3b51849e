package signaling

import (
	"encoding/json"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// proxies are those whose X-Forwarded-For is believed.
type proxies []netip.Prefix

// A caller is where a request came from.
type caller struct {
	Address netip.Addr `json:"address"`
	// Proxy is "none", "trusted", "untrusted" if the header was ignored, or
	// "silent" if a trusted proxy named nobody.
	Proxy string `json:"proxy"`
}

func (p proxies) trust(ip netip.Addr) bool {
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(ip) })
}

// callerOf reads the header from its end, and stops at the first address that is
// no trusted proxy's: whatever stands before that, the client could have written.
func (p proxies) callerOf(r *http.Request) caller {
	c := caller{parseHop(r.RemoteAddr), "none"}
	forwarded := strings.Join(r.Header.Values("X-Forwarded-For"), ",")
	if !p.trust(c.Address) {
		if forwarded != "" {
			c.Proxy = "untrusted"
		}
		return c
	}
	c.Proxy = "silent"
	for _, hop := range slices.Backward(strings.Split(forwarded, ",")) {
		ip := parseHop(hop)
		if !ip.IsValid() || !p.trust(c.Address) {
			break
		}
		c = caller{ip, "trusted"}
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

// hostOf returns the name by which a client reached us, or "" if it is none.
func hostOf(r *http.Request) string {
	if host := (&url.URL{Host: r.Host}).Hostname(); validHost(host) {
		return strings.Clone(host)
	}
	return ""
}

// serveCaller shows a host what their proxy passes on.
func (s *Server) serveCaller(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(w).Encode(s.proxies.callerOf(r))
}
