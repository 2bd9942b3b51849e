package socket

import (
	"bufio"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"

	"golang.org/x/net/http/httpproxy"
	"golang.org/x/net/proxy"
)

// ErrProxy is in the chain of a failure of the player's own proxy, which is none of the server's.
var ErrProxy = errors.New("the proxy failed")

// DialContext connects to an address of the route, through any proxy that the environment
// names. Gorilla's own way knows no https proxy, and loses the status of a refusal.
func (r Route) DialContext(ctx context.Context, network, address string) (net.Conn, error) {
	page, variable := &url.URL{Scheme: "http", Host: address}, "HTTP_PROXY"
	if r.secure() {
		page.Scheme, variable = "https", "HTTPS_PROXY"
	}
	via, err := httpproxy.FromEnvironment().ProxyFunc()(page)
	if err != nil {
		return nil, err
	}
	if via == nil {
		return new(net.Dialer).DialContext(ctx, network, address)
	}
	conn, err := dialVia(ctx, via, address)
	if err == nil {
		return conn, nil
	}
	advice := fmt.Sprintf("check the server's address and %s; to go round the proxy, put %s in NO_PROXY", variable, page.Hostname())
	if errors.Is(err, StatusError(http.StatusProxyAuthRequired)) {
		advice = fmt.Sprintf("put the right login in %s, as http://USER:PASSWORD@%s", variable, via.Host)
	}
	err = orTimeout(ctx, err)
	return nil, because(errors.Join(ErrProxy, err), advice, "the proxy %s gives no connection to %.120s: %.200v", via.Host, address, bare(err))
}

func dialVia(ctx context.Context, via *url.URL, address string) (net.Conn, error) {
	var dialer proxy.ContextDialer = new(net.Dialer)
	switch via.Scheme {
	case "http":
	case "https":
		dialer = new(tls.Dialer)
	default:
		socks, err := proxy.FromURL(via, proxy.Direct)
		if err != nil {
			return nil, err
		}
		return socks.(proxy.ContextDialer).DialContext(ctx, "tcp", address)
	}
	conn, err := dialer.DialContext(ctx, "tcp", net.JoinHostPort(via.Hostname(), portOf(via)))
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	if err := tunnel(conn, via.User, address); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return conn, nil
}

func tunnel(conn net.Conn, login *url.Userinfo, address string) error {
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address, Header: http.Header{}}
	if login != nil {
		request.Header.Set("Proxy-Authorization", basicAuth(login))
	}
	if err := request.Write(conn); err != nil {
		return err
	}
	// The buffer takes nothing of the server's, which waits to be spoken to.
	response, err := http.ReadResponse(bufio.NewReader(io.LimitReader(conn, maxHandshake)), request)
	if err == nil && response.StatusCode/100 != 2 {
		return StatusError(response.StatusCode)
	}
	return err
}
