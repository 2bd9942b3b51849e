package doctor

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"regexp"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client/link/socket"
)

const passAll = "check the address; a proxy must pass on every path below the page, less its own prefix"

var (
	errUnreachable = errors.New("cannot reach the server")
	errNoAnswer    = errors.New("no answer")

	pageScript = regexp.MustCompile(`<script type="module" src="([^"]+/js/main\.js)"`)
)

// get returns the body of a path below the page.
func (e *exam) get(ctx context.Context, path string) ([]byte, error) {
	response, body, err := e.route.Fetch(ctx, path, nil)
	if err == nil {
		return body, nil
	}
	if response == nil {
		return nil, forHost(e.route.Explain(nil, err))
	}
	err = fmt.Errorf("%s answers %w", response.Request.URL.Path, err)
	if location, missing := response.Location(); missing == nil {
		err = fmt.Errorf("%w, to %.200s", err, location.Redacted())
	}
	return nil, forHost(hint.With(err, passAll))
}

// forHost replaces a player's advice wherever the host can do more.
func forHost(err error) error {
	status, _ := errors.AsType[socket.StatusError](err)
	_, lookup := errors.AsType[*net.DNSError](err)
	certificate, _ := errors.AsType[*tls.CertificateVerificationError](err)
	_, network := errors.AsType[net.Error](err)
	fix := hint.Of(err)
	switch {
	case errors.Is(err, socket.ErrProxy):
	case lookup:
		fix = "check the name's spelling and its DNS record"
	case certificate != nil, isTLSAlert(err):
		fix = "get a valid certificate for this name with --tls-domain, or give the whole chain in --tls-cert or to the proxy"
	case errors.Is(err, http.ErrSchemeMismatch):
		fix = "use http://, or give the server --tls-domain or --tls-cert"
	case network:
		fix = "start \"highlow serve\", and open the TCP port of its --listen in the firewall"
	case status == http.StatusForbidden:
		fix = "have the proxy or its firewall admit this address, for every path below the page"
	case status == http.StatusNotFound:
		fix = passAll
	case status >= http.StatusInternalServerError && status != http.StatusNetworkAuthenticationRequired:
		fix = "check that the server runs and is not full, and that the proxy points at its --listen address"
	}
	return hint.With(err, "%s", fix)
}

func isTLSAlert(err error) bool {
	op, ok := errors.AsType[*net.OpError](err)
	return ok && op.Op == "remote error"
}

// cause strips what a finding already says.
func cause(err error) error {
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		return errNoAnswer
	}
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return op.Err
	}
	return err
}

// checkPage finds the route for the other checks. Only a page that is missing leaves
// them anything of their own to say.
func (e *exam) checkPage(ctx context.Context) (_ string, err error) {
	var body []byte
	e.route, err = e.route.Follow(func(route socket.Route) (response *http.Response, err error) {
		response, body, err = route.Fetch(ctx, "", nil)
		return response, err
	})
	if errors.Is(err, socket.StatusError(http.StatusNotFound)) {
		return "", forHost(err)
	}
	if err != nil {
		return "", fmt.Errorf("%w: %w", errUnreachable, forHost(err))
	}
	script := pageScript.FindSubmatch(body)
	if script == nil {
		return "", hint.With(fmt.Errorf("%s is not the game's page", e.route), "%s; or this network may want you to sign in first", passAll)
	}
	if _, err := e.get(ctx, string(script[1])); err != nil {
		return "", err
	}
	return e.route.String() + " and its script load", nil
}

func (e *exam) checkHealth(ctx context.Context) (string, error) {
	body, err := e.get(ctx, "healthz")
	if err == nil && string(body) != "ok\n" {
		err = hint.With(errors.New("something else answers /healthz"), passAll)
	}
	return "the server is taking players", err
}

func (e *exam) checkProxy(ctx context.Context) (string, error) {
	body, err := e.get(ctx, "v1/whoami")
	if err != nil {
		return "", err
	}
	var seen struct {
		Address netip.Addr
		Proxy   string
	}
	if json.Unmarshal(body, &seen) != nil {
		return "", hint.With(errors.New("something else answers /v1/whoami"), passAll)
	}
	seen.Address = seen.Address.WithZone("") // which could be any text
	switch seen.Proxy {
	case "untrusted":
		return "", hint.With(fmt.Errorf("the server ignores its proxy's X-Forwarded-For, and takes every player for %s", seen.Address),
			"add --trusted-proxy %s", netip.PrefixFrom(seen.Address, seen.Address.BitLen()))
	case "silent":
		return "", hint.With(verdict{Warning, fmt.Sprintf("%s is a trusted proxy, but named no player", seen.Address)},
			"unless you went round the proxy, have it set X-Forwarded-For")
	case "trusted":
		return fmt.Sprintf("through its proxy, the server sees you as %s", seen.Address), nil
	}
	return fmt.Sprintf("none is declared, and the server sees you as %s", seen.Address), nil
}
