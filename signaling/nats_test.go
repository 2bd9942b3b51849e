package signaling

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/logic-highlow/highlow/signaling/internal/cluster"
)

// A fakeNATS joins nodes in memory. It can go down, and can lose or repeat what a
// node publishes. The real one is in the tests of internal/testing/e2e/cluster.
type fakeNATS struct {
	published atomic.Int64

	mu    sync.Mutex
	conns []*fakeConn // by node
}

// A fakeConn is guarded by the lock of its fakeNATS.
type fakeConn struct {
	nats      *fakeNATS
	connected func(bool)
	down      bool
	unread    map[string]chan []byte // by subject
	copies    func() int             // of each message that it publishes; nil for one
}

func (n *fakeNATS) dial(connected func(bool)) (cluster.Conn, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	c := &fakeConn{nats: n, connected: connected, unread: map[string]chan []byte{}}
	n.conns = append(n.conns, c)
	return c, nil
}

// setUp tells the nodes one by one, as each reconnects at a time of its own.
func (n *fakeNATS) setUp(up bool, apart time.Duration) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for i, c := range n.conns {
		time.AfterFunc(time.Duration(i)*apart, func() {
			n.mu.Lock()
			c.down = !up
			n.mu.Unlock()
			c.connected(up)
		})
	}
}

func (n *fakeNATS) meddle(node int, copies func() int) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.conns[node].copies = copies
}

// silence makes a node seem dead.
func (n *fakeNATS) silence(node int) { n.meddle(node, func() int { return 0 }) }

func (c *fakeConn) Publish(subject string, data []byte) error {
	n := c.nats
	n.mu.Lock()
	defer n.mu.Unlock()
	copies := 1
	if c.down {
		copies = 0
	} else if c.copies != nil {
		copies = c.copies()
	}
	for range copies {
		n.published.Add(1)
		for _, other := range n.conns {
			if unread := other.unread[subject]; unread != nil && other != c && !other.down && len(unread) < cap(unread) {
				unread <- data
			}
		}
	}
	return nil
}

func (c *fakeConn) Subscribe(subject string, maxUnread int, hear func([]byte)) (stop func()) {
	c.nats.mu.Lock()
	defer c.nats.mu.Unlock()
	unread := make(chan []byte, min(maxUnread, 1024))
	c.unread[subject] = unread
	go func() {
		for data := range unread {
			hear(data)
		}
	}()
	return func() {
		c.nats.mu.Lock()
		defer c.nats.mu.Unlock()
		close(unread)
		delete(c.unread, subject)
	}
}

func (c *fakeConn) ConnectedAddr() string { return "memory" }

func (c *fakeConn) Close() {
	c.nats.mu.Lock()
	defer c.nats.mu.Unlock()
	for _, unread := range c.unread {
		close(unread)
	}
	clear(c.unread)
}
