// Package hosts compares the names by which a server is reached.
package hosts

import (
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// MaxName is the most bytes in a host's name.
const MaxName = 253

// Own are the hosts, each with any port, by which a server knows that players dial it.
type Own []string

// Of returns the host of a public URL, if there is one, and the others.
func Of(publicURL string, others []string) Own {
	if u, err := url.Parse(publicURL); err == nil && u.Host != "" {
		return append(Own{u.Host}, others...)
	}
	return others
}

// Include reports whether a host that a client has signed is this server. A server that
// knows no name of its own must go by the request's Host header, which whoever passes a
// challenge on can choose. One that does still answers to its address on its own network.
func (own Own) Include(signed, header string, caller netip.Addr) bool {
	site := Site(signed)
	if slices.ContainsFunc(own, func(host string) bool { return Site(host) == site }) {
		return true
	}
	name := (&url.URL{Host: site}).Hostname()
	ip, _ := netip.ParseAddr(name)
	return site == Site(header) && (len(own) == 0 || near(caller) && (name == "localhost" || near(ip)))
}

func near(ip netip.Addr) bool { return ip.IsLoopback() || ip.IsPrivate() }

// Site drops the default port of either scheme: a Host header has no scheme, and a
// proxy may add the port at which it was reached.
func Site(hostPort string) string {
	u := url.URL{Host: hostPort}
	if port := u.Port(); port != "" && port != "80" && port != "443" {
		return net.JoinHostPort(Canonical(u.Hostname()), port)
	}
	return Canonical(u.Hostname())
}

// Canonical gives all the spellings of a name or an address as one, in ASCII.
func Canonical(host string) string {
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.String()
	}
	if len(host) <= utf8.UTFMax*MaxName { // encoding takes quadratic time
		if ascii, err := idna.Lookup.ToASCII(host); err == nil {
			host = ascii
		}
	}
	return strings.ToLower(strings.TrimSuffix(host, "."))
}
