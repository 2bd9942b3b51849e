package daemon

import (
	"net/http"
	"net/url"
	"strings"
)

// ListenRedirect opens a plain port that sends every visitor to the page, which is
// at publicURL if that is set.
func (d *Daemon) ListenRedirect(address, publicURL string) (err error) {
	d.redirect, err = d.open("--redirect-listen", address, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		target := publicURL
		if target == "" {
			target = d.pageFor((&url.URL{Host: r.Host}).Hostname())
		}
		target = strings.TrimRight(target, "/") + "/"
		if r.URL.RawQuery != "" {
			target += "?" + r.URL.RawQuery
		}
		http.Redirect(w, r, target, http.StatusTemporaryRedirect)
	}))
	return err
}

// pageFor keeps the name that a visitor came by, unless the certificate has a better one.
func (d *Daemon) pageFor(host string) string {
	switch {
	case d.files != nil && d.files.covers(host):
	case len(d.names) > 0:
		host = d.names[0]
	case host == "":
		return d.URL()
	}
	return d.pageURL(host)
}
