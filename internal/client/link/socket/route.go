package socket

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/idna"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client/link"
)

const (
	maxRedirects = 5
	maxHost      = 1 << 10 // bytes, more than any name that can be looked up
)

var redirects = []int{http.StatusMovedPermanently, http.StatusFound, http.StatusSeeOther, http.StatusTemporaryRedirect, http.StatusPermanentRedirect}

// A Route is where a server is, and what to show there to be let in.
type Route struct {
	socket *url.URL
	header http.Header
	login  *url.Userinfo // or nil

	// asked says that the server wants a login. Over plain http it is kept back
	// until then, since the answer may be a redirect to https.
	asked bool
	// from is the page that was given, once a redirect has led away from it.
	from string
}

// NewRoute returns the route to the server of a page, with any login that the address has.
func NewRoute(page string) (Route, error) {
	socket, err := link.SocketURL(page)
	if err != nil {
		return Route{}, err
	}
	var r Route
	_, r.login = link.CutLogin(page)
	if r.socket, err = url.Parse(socket); err != nil {
		return Route{}, err
	}
	if len(r.socket.Host) > maxHost { // encoding it would take quadratic time
		return Route{}, hint.With(fmt.Errorf("the host %.40q is too long", r.socket.Host), checkAddress)
	}
	if ascii, err := idna.Lookup.ToASCII(r.socket.Hostname()); err == nil {
		r.socket.Host = strings.TrimSuffix(net.JoinHostPort(ascii, r.socket.Port()), ":")
	}
	return r, nil
}

// With returns the route with headers for each request.
func (r Route) With(header http.Header) Route {
	r.header = header
	return r
}

// Socket returns the WebSocket's address, without a login.
func (r Route) Socket() string { return r.socket.String() }

// Page returns the page's address, without a login or a last slash.
func (r Route) Page() string {
	return "http" + strings.TrimSuffix(strings.TrimPrefix(r.Socket(), "ws"), link.SocketPath)
}

// Header returns all that a request should carry.
func (r Route) Header() http.Header {
	if !r.showsLogin() {
		return r.header
	}
	header := http.Header{"Authorization": {basicAuth(r.login)}}
	for name, values := range r.header {
		header[http.CanonicalHeaderKey(name)] = values
	}
	return header
}

func basicAuth(login *url.Userinfo) string {
	password, _ := login.Password()
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(login.Username()+":"+password))
}

func (r Route) secure() bool     { return r.socket.Scheme == "wss" }
func (r Route) showsLogin() bool { return r.login != nil && (r.secure() || r.asked) }

// Follow calls request until the answer is neither a redirect nor a call for the login,
// and returns the route that it came to, with any failure explained. Request returns
// the response too if its status is the failure.
func (r Route) Follow(request func(Route) (*http.Response, error)) (Route, error) {
	for hops := 0; ; {
		response, err := request(r)
		switch {
		case err == nil:
			return r, nil
		case response == nil:
		case response.StatusCode == http.StatusUnauthorized && r.login != nil && !r.showsLogin():
			r.asked = true
			continue
		case slices.Contains(redirects, response.StatusCode):
			if hops++; hops > maxRedirects {
				return r, hint.With(fmt.Errorf("%s redirects without end, last to %.120s", r.from, r.Page()),
					"%s; or its proxy may be redirecting what is https already", signInFirst)
			}
			if r, err = r.redirected(response); err != nil {
				return r, err
			}
			continue
		}
		return r, r.Explain(response, err)
	}
}

// redirected takes the location for a page, unless it is a socket's: a server's own
// redirect leads every path to its page.
func (r Route) redirected(response *http.Response) (Route, error) {
	var next Route
	location, err := response.Location()
	if err == nil {
		location.User = nil
		next, err = NewRoute(location.String())
	}
	switch {
	case err != nil:
		return r, hint.With(fmt.Errorf("%s redirects to no server's address", r), checkAddress)
	case r.secure() && !next.secure():
		return r, hint.With(fmt.Errorf("%s redirects to plain http, %.120s", r, next.Page()),
			"ask its host to redirect to https; to play unencrypted, give that address")
	}
	// Only the same port may see credentials, or the https port of the same host.
	if next.socket.Hostname() == r.socket.Hostname() && (next.secure() != r.secure() || portOf(next.socket) == portOf(r.socket)) {
		next.header, next.login, next.asked = r.header, r.login, r.asked
	}
	next.from = cmp.Or(r.from, r.Page())
	return next, nil
}

// String names the server in an error.
func (r Route) String() string {
	if r.from == "" || r.from == r.Page() {
		return r.Page()
	}
	return fmt.Sprintf("%.120s (where %s leads)", r.Page(), r.from)
}

var defaultPorts = map[string]string{"ws": "80", "http": "80", "wss": "443", "https": "443"}

func portOf(u *url.URL) string { return cmp.Or(u.Port(), defaultPorts[u.Scheme]) }
