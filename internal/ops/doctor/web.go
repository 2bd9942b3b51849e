package doctor

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"strings"

	"github.com/logic-highlow/highlow/internal/base/hint"
)

const (
	maxBody = 1 << 20
	passAll = "check the address; a proxy must pass on every path below the page, less its own prefix"
)

var (
	errUnreachable = errors.New("cannot reach the server")
	errNoAnswer    = errors.New("no answer")

	pageScript = regexp.MustCompile(`<script type="module" src="([^"]+/js/main\.js)"`)
)

// get returns the body of a path below the page.
func (e *exam) get(ctx context.Context, path string) ([]byte, error) {
	address := e.page.JoinPath(path)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Close = true
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return nil, unreachable(err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, badStatus(address.Path, response)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBody))
	return body, hint.With(err, "check the proxy's and the server's logs")
}

// badStatus explains an answer. If the page itself has moved, or its proxy finds
// no server, every other check would only say the same.
func badStatus(path string, response *http.Response) error {
	isPage := strings.HasSuffix(path, "/")
	err := fmt.Errorf("%s answers %d %s", path, response.StatusCode, http.StatusText(response.StatusCode))
	if location, missing := response.Location(); missing == nil {
		if isPage {
			return hint.With(fmt.Errorf("%w: %w", errUnreachable, err), "give --server the address that it leads to, %.200s", location)
		}
		return hint.With(fmt.Errorf("%w, to %.200s", err, location), passAll)
	}
	if response.StatusCode >= http.StatusInternalServerError {
		if isPage && response.StatusCode == http.StatusBadGateway {
			err = fmt.Errorf("%w: %w", errUnreachable, err)
		}
		return hint.With(err, "check that the server runs and is not full, and that the proxy points at its --listen address")
	}
	return hint.With(err, passAll)
}

func unreachable(err error) error {
	fix := "start \"highlow serve\", and open the TCP port of its --listen in the firewall"
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		fix = "check the name's spelling and its DNS record"
	} else if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		fix = "get a certificate for this name with --tls-domain, or give the whole chain in --tls-cert or to the proxy"
	} else if errors.Is(err, http.ErrSchemeMismatch) {
		fix = "use http://, or give the server --tls-domain or --tls-cert"
	}
	return hint.With(fmt.Errorf("%w: %w", errUnreachable, cause(err)), "%s", fix)
}

// cause strips what a finding already says.
func cause(err error) error {
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		return errNoAnswer
	}
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return op.Err
	}
	if request, ok := errors.AsType[*url.Error](err); ok {
		return request.Err
	}
	return err
}

func (e *exam) checkPage(ctx context.Context) (string, error) {
	body, err := e.get(ctx, "/")
	if err != nil {
		return "", err
	}
	script := pageScript.FindSubmatch(body)
	if script == nil {
		return "", hint.With(fmt.Errorf("%s is not the game's page", e.page), passAll)
	}
	if _, err := e.get(ctx, string(script[1])); err != nil {
		return "", err
	}
	return e.page.String() + " and its script load", nil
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
