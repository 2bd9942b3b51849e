// Package web holds the browser game, and serves it through [Handler].
package web

import (
	"cmp"
	"embed"
	"io/fs"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync"

	"github.com/logic-highlow/highlow/internal/play/master/values"
	"github.com/logic-highlow/highlow/internal/ui/words"
)

//go:embed static
var embedded embed.FS

// In connect-src, 'self' covers the page's own WebSocket.
const contentSecurityPolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; " +
	"img-src 'self' data:; font-src 'self'; manifest-src 'self'; worker-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

var securityHeaders = map[string]string{
	"Content-Security-Policy":      contentSecurityPolicy,
	"Cross-Origin-Resource-Policy": "same-origin",
	"Permissions-Policy":           "camera=(), microphone=(), geolocation=()",
	"Referrer-Policy":              "no-referrer",
	"X-Content-Type-Options":       "nosniff",
	"X-Frame-Options":              "DENY",
}

var embeddedSite = sync.OnceValues(func() (*site, error) {
	static, err := fs.Sub(embedded, "static")
	if err != nil {
		return nil, err
	}
	return loadSite(static, words.Files, values.Files)
})

// Handler serves the page at / and its files below /static/. The page looks for
// the signaling server beside itself, at v1/ws. To mount both below a path, use
// [http.StripPrefix].
func Handler() http.Handler { return HandlerAt("") }

// HandlerAt is like [Handler], for a page that players reach at publicURL. Behind a
// proxy that changes the host or the path, a link's preview needs that for its picture.
func HandlerAt(publicURL string) http.Handler {
	if publicURL != "" {
		publicURL = strings.TrimSuffix(publicURL, "/") + "/"
	}
	return handler{embeddedSite, publicURL}
}

type handler struct {
	load    func() (*site, error)
	address string
}

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for name, value := range securityHeaders {
		w.Header().Set(name, value)
	}
	w.Header().Set("Cache-Control", "no-store")
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == qrPath {
		serveQR(w, r)
		return
	}
	site, err := h.load()
	if err != nil {
		http.Error(w, "the page is missing from this build: "+err.Error(), http.StatusInternalServerError)
		return
	}
	file := site.files[name]
	if name == "" || name == pageName {
		file = site.page.at(cmp.Or(h.address, addressOf(r)))
	}
	switch directory := missingSlash(r); {
	case file == nil:
		http.NotFound(w, r)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "method not allowed", http.StatusMethodNotAllowed)
	case directory != "":
		w.Header().Set("Location", directory) // http.Redirect would resolve it against the stripped path
		w.WriteHeader(http.StatusTemporaryRedirect)
	default:
		file.serve(w, r)
	}
}

// missingSlash returns where to send a request for the mount path itself, from
// which the page's relative addresses would miss. Otherwise it returns "".
func missingSlash(r *http.Request) string {
	asked, err := url.ParseRequestURI(r.RequestURI)
	if r.URL.Path != "" || err != nil || asked.Path == "" || strings.HasSuffix(asked.Path, "/") {
		return ""
	}
	return (&url.URL{Path: "./" + path.Base(asked.Path) + "/", RawQuery: asked.RawQuery}).String()
}
