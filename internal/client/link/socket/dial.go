package socket

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"

	"github.com/gorilla/websocket"
	"golang.org/x/net/http/httpguts"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client/link"
)

const checkAddress = "give the address of the game's page, with http:// or https:// and any path"

// Handshake is dialer.DialContext, but for heeding ctx to the end: gorilla heeds it
// only until TCP is connected.
func Handshake(ctx context.Context, dialer websocket.Dialer, url string, header http.Header) (*websocket.Conn, *http.Response, error) {
	release := func() bool { return true }
	defer func() { release() }()
	dialer.Proxy = http.ProxyFromEnvironment
	dialer.NetDialContext = func(dialing context.Context, network, address string) (net.Conn, error) {
		conn, err := new(net.Dialer).DialContext(dialing, network, address)
		if err == nil {
			release = context.AfterFunc(ctx, func() { _ = conn.Close() })
		}
		return conn, err
	}
	return dialer.DialContext(ctx, url, header)
}

// CheckHeader refuses what could not be sent, or would spoil the handshake.
func CheckHeader(header http.Header) error {
	for name, values := range header {
		switch key := http.CanonicalHeaderKey(name); {
		case key == "Upgrade", key == "Connection", strings.HasPrefix(key, "Sec-Websocket-"):
			return fmt.Errorf("the header %.80q belongs to the WebSocket", name)
		case !httpguts.ValidHeaderFieldName(name), slices.ContainsFunc(values, func(v string) bool { return !httpguts.ValidHeaderFieldValue(v) }):
			return fmt.Errorf("the header %.80q has a character that HTTP does not allow", name)
		}
	}
	return nil
}

// dial opens a WebSocket, or says in a player's terms why it cannot.
func dial(ctx context.Context, url string, header http.Header) (*websocket.Conn, error) {
	conn, response, err := Handshake(ctx, websocket.Dialer{}, url, header)
	if err != nil {
		page := "http" + strings.TrimSuffix(strings.TrimPrefix(url, "ws"), link.SocketPath)
		return nil, explainDial(page, response, err)
	}
	return conn, nil
}

func explainDial(page string, response *http.Response, err error) error {
	if response != nil {
		status := strings.TrimSpace(fmt.Sprint(response.StatusCode, " ", http.StatusText(response.StatusCode)))
		if response.StatusCode >= http.StatusInternalServerError {
			return hint.With(fmt.Errorf("the server at %s is unavailable: %s", page, status), "try again in a minute")
		}
		if response.StatusCode == http.StatusUnauthorized || response.StatusCode == http.StatusForbidden {
			return hint.With(fmt.Errorf("the server at %s does not admit this player: %s", page, status), "ask its host")
		}
		return hint.With(fmt.Errorf("%s is not a highlow server: it answered %s", page, status), checkAddress)
	}
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return hint.With(fmt.Errorf("cannot find the host %q", lookup.Name), "check its spelling, and your network")
	}
	if certificate, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return hint.With(fmt.Errorf("cannot trust %s: %w", page, certificate.Err), "ask its host to check the certificate")
	}
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Op == "dial" {
		return hint.With(fmt.Errorf("no server at %s: %w", page, op.Err), `check the address, or start one with "highlow serve"`)
	}
	return hint.With(fmt.Errorf("%s is not a highlow server: %.120q", page, err.Error()), checkAddress)
}

func explainLoss(err error) error {
	return hint.With(fmt.Errorf("the server hung up: %.120q", err.Error()), checkAddress)
}
