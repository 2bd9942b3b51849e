package signaling

import (
	"cmp"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/server/hosts"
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
		if u, err := url.Parse(origin); err == nil && u.Host != "" && (originOf(u) == public || hosts.Site(u.Host) == hosts.Site(r.Host)) {
			return true
		}
		log.Warn("refused a page from another origin; behind a proxy, set the public URL",
			"origin", fmt.Sprintf("%.200s", origin), "host", fmt.Sprintf("%.200s", r.Host), "public", public)
		return false
	}, nil
}

func originOf(u *url.URL) string {
	return u.Scheme + "://" + net.JoinHostPort(hosts.Canonical(u.Hostname()), cmp.Or(u.Port(), defaultPorts[u.Scheme]))
}
