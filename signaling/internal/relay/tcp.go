package relay

import (
	"errors"
	"net"
	"net/netip"
	"sync/atomic"
	"time"
)

// acceptPause is the wait after a failed accept, as when files have run out.
const acceptPause = 100 * time.Millisecond

// A listener caps connections, and never fails until it is closed: pion would
// stop serving TCP for good.
type listener struct {
	net.Listener
	relay *Relay
}

func (l listener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return nil, err
		}
		if err != nil {
			time.Sleep(acceptPause)
		} else if c := l.relay.admit(conn); c != nil {
			return c, nil
		}
	}
}

// A connection has the deadlines that pion does not set.
type connection struct {
	net.Conn
	relay     *Relay
	from      netip.AddrPort
	allocated atomic.Bool
}

func (r *Relay) admit(conn net.Conn) *connection {
	c, limits := &connection{Conn: conn, relay: r, from: addrPort(conn.RemoteAddr())}, r.config.Limits
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed || r.connections[c.from] != nil || len(r.connections) >= limits.Total || r.connected.Of(c.from.Addr()) >= limits.PerAddress {
		r.counts.Refusals[refusedConnections]++
		_ = conn.Close()
		return nil
	}
	r.connections[c.from] = c
	r.connected.Add(c.from.Addr(), 1)
	_ = conn.SetReadDeadline(time.Now().Add(limits.TCPSetup)) // the first read meets any fault
	return c
}

func (r *Relay) allocated(client, _ net.Addr, _, _, _ string, _ net.Addr, _ int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if c := r.connections[addrPort(client)]; c != nil && client.Network() == "tcp" {
		c.allocated.Store(true)
	}
}

func (c *connection) Read(buffer []byte) (int, error) {
	if c.allocated.Load() {
		_ = c.SetReadDeadline(time.Now().Add(c.relay.config.Limits.TCPIdle))
	}
	return c.Conn.Read(buffer)
}

func (c *connection) Write(data []byte) (int, error) {
	_ = c.SetWriteDeadline(time.Now().Add(tcpWriteTimeout))
	n, err := c.Conn.Write(data)
	if err != nil {
		_ = c.Close() // half a message has ruined the stream
	}
	return n, err
}

func (c *connection) Close() error {
	c.relay.mu.Lock()
	defer c.relay.mu.Unlock()
	c.release()
	return nil
}

// release runs under the lock.
func (c *connection) release() {
	if r := c.relay; r.connections[c.from] == c {
		delete(r.connections, c.from)
		r.connected.Add(c.from.Addr(), -1)
		_ = c.Conn.Close()
	}
}
