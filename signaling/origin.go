package signaling

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"

	"github.com/logic-highlow/highlow/internal/base/hint"
)

var defaultPorts = map[string]string{"http": ":80", "https": ":443"}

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
		public = u.Scheme + "://" + strings.TrimSuffix(u.Host, defaultPorts[u.Scheme])
	}
	return func(r *http.Request) bool {
		origin := r.Header.Get("Origin")
		if origin == "" || strings.EqualFold(origin, public) {
			return true
		}
		if u, err := url.Parse(origin); err == nil && strings.EqualFold(u.Host, r.Host) {
			return true
		}
		log.Warn("refused a page from another origin; behind a proxy, set the public URL",
			"origin", fmt.Sprintf("%.200s", origin), "host", fmt.Sprintf("%.200s", r.Host), "public", public)
		return false
	}, nil
}
