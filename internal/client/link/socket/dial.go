package socket

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"

	"github.com/gorilla/websocket"
	"golang.org/x/net/http/httpguts"
)

// maxHandshake bounds the bytes that come before a socket is open: TLS, and the headers.
const maxHandshake = 256 << 10

var errLongAnswer = fmt.Errorf("its answer is longer than %d KiB", maxHandshake>>10)

// Open follows the route to a WebSocket, or says in a player's terms why it cannot.
// It also returns the route that it came to.
func (r Route) Open(ctx context.Context, dialer websocket.Dialer) (conn *websocket.Conn, final Route, err error) {
	final, err = r.Follow(func(r Route) (response *http.Response, err error) {
		conn, response, err = r.handshake(ctx, dialer)
		return response, orTimeout(ctx, err)
	})
	return conn, final, err
}

// handshake is dialer.DialContext, but for heeding ctx to the end: gorilla heeds it
// only until TCP is connected.
func (r Route) handshake(ctx context.Context, dialer websocket.Dialer) (*websocket.Conn, *http.Response, error) {
	opened := func() {}
	defer func() { opened() }()
	dialer.NetDialContext = func(dialing context.Context, network, address string) (net.Conn, error) {
		conn, err := r.DialContext(dialing, network, address)
		if err != nil {
			return nil, err
		}
		young, release := &youngConn{Conn: conn}, context.AfterFunc(ctx, func() { _ = conn.Close() })
		opened = func() {
			release()
			young.open = true
		}
		return young, nil
	}
	return dialer.DialContext(ctx, r.Socket(), r.Header())
}

// A youngConn holds a handshake to its limit. Gorilla would read headers without end.
type youngConn struct {
	net.Conn
	read int
	open bool
}

func (c *youngConn) Read(buffer []byte) (int, error) {
	if c.open {
		return c.Conn.Read(buffer)
	}
	if c.read > maxHandshake {
		return 0, errLongAnswer
	}
	n, err := c.Conn.Read(buffer)
	c.read += n
	return n, err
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
