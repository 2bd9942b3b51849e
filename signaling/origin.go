package signaling

import (
	"cmp"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"github.com/logic-highlow/highlow/internal/base/hint"
)

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// originCheck keeps other sites' pages from using their visitors' browsers as
// clients. Programs send no origin, and pass.
func originCheck(publicURL string, log *slog.Logger) (func(*http.Request) bool, error) {
	var public string
	if publicURL != "" {
		u, err := url.Parse(publicURL)
		if err != nil || u.Hostname() == "" || defaultPorts[u.Scheme] == "" {
			return nil, hint.With(fmt.Errorf("the public URL %q is not an http or https address", publicURL),
				"give the page's address as players type it, such as https://example.org/highlow")
		}
		public = originOf(u)
	}
	return func(r *http.Request) bool {
		origin := r.Header.Get("Origin")
		if origin == "" {
			return true
		}
		if u, err := url.Parse(origin); err == nil && u.Host != "" && (originOf(u) == public || siteOf(u.Host) == siteOf(r.Host)) {
			return true
		}
		log.Warn("refused a page from another origin; behind a proxy, set the public URL",
			"origin", fmt.Sprintf("%.200s", origin), "host", fmt.Sprintf("%.200s", r.Host), "public", public)
		return false
	}, nil
}

func originOf(u *url.URL) string {
	return u.Scheme + "://" + net.JoinHostPort(canonicalHost(u.Hostname()), cmp.Or(u.Port(), defaultPorts[u.Scheme]))
}

// siteOf drops the default port of either scheme: a Host header has no scheme, and a
// proxy may add the port at which it was reached.
func siteOf(hostPort string) string {
	u := url.URL{Host: hostPort}
	if port := u.Port(); port != "" && port != defaultPorts["http"] && port != defaultPorts["https"] {
		return net.JoinHostPort(canonicalHost(u.Hostname()), port)
	}
	return canonicalHost(u.Hostname())
}

// canonicalHost gives all the spellings of a name or an address as one, in ASCII.
func canonicalHost(host string) string {
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.String()
	}
	if len(host) <= utf8.UTFMax*maxHostName { // encoding takes quadratic time
		if ascii, err := idna.Lookup.ToASCII(host); err == nil {
			host = ascii
		}
	}
	return strings.ToLower(strings.TrimSuffix(host, "."))
}
