package quota

import (
	"net/http"
	"net/netip"
	"testing"
)

var ourProxies = Proxies{netip.MustParsePrefix("10.0.0.0/24")}

func TestForwardedForIsBelievedOnlyFromTrustedProxies(t *testing.T) {
	for _, c := range []struct {
		remote         string
		header         []string
		address, proxy string
	}{
		{"192.0.2.1:1", nil, "192.0.2.1", "none"},
		{"192.0.2.1:1", []string{"198.51.100.7"}, "192.0.2.1", "untrusted"},
		{"10.0.0.1:1", []string{"198.51.100.7"}, "198.51.100.7", "trusted"},
		{"[::ffff:10.0.0.1]:1", []string{"[2001:db8::1]:443"}, "2001:db8::1", "trusted"},
		{"10.0.0.1:1", []string{"203.0.113.9, 198.51.100.7, 10.0.0.2"}, "198.51.100.7", "trusted"},
		{"10.0.0.1:1", []string{"203.0.113.9", "198.51.100.7"}, "198.51.100.7", "trusted"},
		{"10.0.0.1:1", []string{"203.0.113.9, nonsense"}, "10.0.0.1", "silent"},
		{"10.0.0.1:1", nil, "10.0.0.1", "silent"},
	} {
		got := ourProxies.CallerOf(&http.Request{RemoteAddr: c.remote, Header: http.Header{"X-Forwarded-For": c.header}})
		if got.Address.String() != c.address || got.Proxy != c.proxy {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}

// Our proxy adds the client's address to whatever the client wrote.
func FuzzForwardedFor(f *testing.F) {
	for _, seed := range []string{"", "203.0.113.9, 10.0.0.2", "[fe80::1%eth0]:80", "::ffff:10.0.0.9,,"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, written string) {
		caller := func(remote string, header ...string) netip.Addr {
			return ourProxies.CallerOf(&http.Request{RemoteAddr: remote, Header: http.Header{"X-Forwarded-For": header}}).Address
		}
		const client = "198.51.100.7"
		for _, got := range []netip.Addr{caller(client+":1", written), caller("10.0.0.1:1", written+", "+client), caller("10.0.0.1:1", written, client)} {
			if got.String() != client {
				t.Errorf("passed for %s", got)
			}
		}
		if got := caller("10.0.0.1:1", written); !Network(got).Contains(got) {
			t.Errorf("%s is not within its own network", got)
		}
	})
}
