package signaling

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
)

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
	_ = json.NewEncoder(w).Encode(s.proxies.CallerOf(r))
}
