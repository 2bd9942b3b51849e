package daemon

import (
	"io"
	"net"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/logic-highlow/highlow/internal/server/quota"
)

const (
	turnedAway = "HTTP/1.1 503 Service Unavailable\r\nRetry-After: 10\r\nConnection: close\r\nContent-Length: 21\r\n\r\ntoo many connections\n"
	// A new connection has room for that, so this is never waited for.
	turnAwayTimeout = 10 * time.Millisecond
)

// A guardedListener closes connections beyond the limits before they cost a
// goroutine or a TLS handshake.
type guardedListener struct {
	net.Listener
	guard *guard
	plain bool // no TLS, so a refusal can be put in words
}

func (l guardedListener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		c, reason := l.guard.admit(conn)
		if c != nil {
			return c, nil
		}
		l.guard.count(reason)
		if l.plain {
			_ = conn.SetWriteDeadline(time.Now().Add(turnAwayTimeout))
			_, _ = io.WriteString(conn, turnedAway)
		}
		_ = conn.Close()
	}
}

func (g *guard) admit(conn net.Conn) (_ *guardedConn, refusal string) {
	c := &guardedConn{Conn: conn, guard: g}
	if remote, ok := conn.RemoteAddr().(*net.TCPAddr); ok {
		ip := remote.AddrPort().Addr().Unmap().WithZone("")
		if !g.lifted && !quota.Local(ip) && !g.proxies.Trust(ip) {
			c.from = ip
		}
	}
	switch {
	case g.open.Load() >= g.maxConnections:
		return nil, "connections"
	case !c.from.IsValid():
	case !g.arrivals.Allow(c.from):
		return nil, "connection_rate"
	case !g.connections.Take(c.from, connectionsPerAddress*g.scale):
		return nil, "address_connections"
	}
	g.open.Add(1)
	return c, ""
}

type guardedConn struct {
	net.Conn
	guard  *guard
	from   netip.Addr // if it counts against one
	closed atomic.Bool
}

func (c *guardedConn) Close() error {
	if !c.closed.Swap(true) {
		c.guard.open.Add(-1)
		if c.from.IsValid() {
			c.guard.connections.Release(c.from)
		}
	}
	return c.Conn.Close()
}

// NetConn lets the signaling server size the socket's buffers.
func (c *guardedConn) NetConn() net.Conn { return c.Conn }

// CloseWrite lets net/http deliver an error to a client that is still sending.
func (c *guardedConn) CloseWrite() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return nil
}
