// Package cluster joins servers over core NATS. It tells each which others are
// alive, which of them owns a key, and gives it a stream to each.
//
// A stream carries messages in order and once, or breaks, and then both of its
// ends learn so. Nothing is sent again: what a stream had set up is set up anew.
package cluster

import (
	"hash/fnv"
	"log/slog"
	"math/rand/v2"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// Beat is the time between heartbeats.
	Beat = time.Second
	// Silence is how long a node may go unheard before it counts as dead.
	Silence = 3 * Beat

	// Mourning is how long a node that went without a goodbye may only be cut off.
	Mourning = 5 * time.Minute

	maxNodes          = 128
	maxUnreadMessages = 500_000 // from all the other nodes
)

// A Node names one run of one server.
type Node uint64

func (n Node) String() string { return strconv.FormatUint(uint64(n), 36) }

// A Handler is the server that a [Mesh] works for. Its lock guards the streams
// too, so that it never writes to one without knowing that it broke. The mesh
// holds that lock when it calls the other methods.
type Handler interface {
	sync.Locker
	// Receive takes the next message of a stream.
	Receive(from Node, message []byte)
	// Changed says that keys may have moved, and which streams broke. A node
	// may have a new stream already.
	Changed(broken []Node)
	// Online counts the handler's own players.
	Online() int
}

// A Mesh is one node's end of a cluster.
type Mesh struct {
	Self   Node
	Relays *Relays

	handler   Handler
	log       *slog.Logger
	bus       *bus
	connected atomic.Bool
	beatNow   chan struct{}
	closing   chan struct{}
	running   sync.WaitGroup

	// Guarded by the handler's lock.
	streams map[Node]*stream
	missing map[Node]time.Time // since when; time without NATS does not count
	tokens  uint64             // issued so far
	closed  bool
}

// New returns a mesh that is alone, and owns every key, until [Mesh.Connect]. Only
// nodes with the same secret can read or write its messages.
func New(secret []byte, handler Handler, log *slog.Logger) *Mesh {
	m := &Mesh{
		Self:    Node(rand.Uint64()),
		handler: handler,
		log:     log,
		bus:     newBus(secret, log),
		beatNow: make(chan struct{}, 1),
		closing: make(chan struct{}),
		streams: map[Node]*stream{},
		missing: map[Node]time.Time{},
	}
	m.Relays = &Relays{mesh: m, following: map[string]*following{}}
	return m
}

// Connect fails unless NATS answers now.
func (m *Mesh) Connect(dial Dialer) error {
	m.connected.Store(true) // before the connection can say otherwise
	conn, err := dial(m.setConnected)
	if err != nil {
		return err
	}
	m.bus.attach(conn)
	m.bus.subscribe(everyone, maxUnreadMessages, m.hear)
	m.bus.subscribe(subjectOf(m.Self), maxUnreadMessages, m.hear)
	m.log.Info("connected to NATS", "server", conn.ConnectedAddr(), "node", m.Self.String())
	m.running.Go(m.keepBeating)
	return nil
}

func (m *Mesh) setConnected(connected bool) {
	m.connected.Store(connected)
	if connected {
		m.hurry()
	} else {
		m.dropAll()
	}
}

// Close says goodbye, so that the others need not wait for silence.
func (m *Mesh) Close() {
	m.handler.Lock()
	again := m.closed
	m.closed = true
	for node, s := range m.streams {
		m.write(node, s, packet{Bye: true})
	}
	m.handler.Unlock()
	if again || m.bus.conn == nil {
		return
	}
	m.dropAll()
	close(m.closing)
	m.running.Wait()
	m.bus.close()
	m.connected.Store(false)
}

// Connected reports whether NATS is there.
func (m *Mesh) Connected() bool { return m.connected.Load() }

// Split reports whether a node may be alive, with its players, and out of reach.
// The caller holds the handler's lock.
func (m *Mesh) Split() bool { return len(m.missing) > 0 }

// mourn forgets the nodes that have been missing for too long.
func (m *Mesh) mourn() {
	split := m.Split()
	for node, since := range m.missing {
		if !m.Connected() {
			m.missing[node] = time.Now()
		} else if time.Since(since) >= Mourning {
			delete(m.missing, node)
		}
	}
	if split && !m.Split() {
		m.changed(nil)
	}
}

// Owner returns the live node that a key belongs to. When a node comes or goes,
// only its own keys move. The caller holds the handler's lock.
func (m *Mesh) Owner(key []byte) Node {
	hash := fnv.New64a()
	hash.Write(key)
	weight := func(n Node) uint64 { return rand.NewPCG(uint64(n), hash.Sum64()).Uint64() }
	owner, most := m.Self, weight(m.Self)
	for node, s := range m.streams {
		if w := weight(node); s.open && w > most {
			owner, most = node, w
		}
	}
	return owner
}

// Send writes to a node's stream, if it has one. The caller holds the handler's lock.
func (m *Mesh) Send(to Node, message []byte) {
	if s := m.streams[to]; s != nil && s.open {
		m.write(to, s, packet{Message: message})
	}
}

// Nodes returns the live ones, this one first. The caller holds the handler's lock.
func (m *Mesh) Nodes() []Node {
	nodes := []Node{m.Self}
	for node, s := range m.streams {
		if s.open {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// Count returns the live nodes and their players, this node's included. The
// caller holds the handler's lock.
func (m *Mesh) Count() (nodes, online int) {
	nodes, online = 1, m.handler.Online()
	for _, s := range m.streams {
		if s.open {
			nodes, online = nodes+1, online+s.online
		}
	}
	return nodes, online
}

func (m *Mesh) hurry() {
	select {
	case m.beatNow <- struct{}{}:
	default:
	}
}

func (m *Mesh) keepBeating() {
	ticker := time.NewTicker(Beat)
	defer ticker.Stop()
	for {
		m.beat()
		select {
		case <-ticker.C:
		case <-m.beatNow:
		case <-m.closing:
			return
		}
	}
}

// beat also writes to each stream, which shows up the loss of its last message.
func (m *Mesh) beat() {
	m.handler.Lock()
	defer m.handler.Unlock()
	if m.closed {
		return
	}
	m.drop(func(s *stream) bool { return time.Since(s.heard) >= Silence }, "it is silent")
	m.mourn()
	m.bus.publish(everyone, Encode(packet{From: m.Self}))
	for node, s := range m.streams {
		m.greet(node, s)
	}
}

func (m *Mesh) dropAll() {
	m.handler.Lock()
	defer m.handler.Unlock()
	m.drop(func(*stream) bool { return true }, "this node is cut off")
}

func (m *Mesh) drop(gone func(*stream) bool, why string) {
	var broken []Node
	for node, s := range m.streams {
		if !gone(s) {
			continue
		}
		delete(m.streams, node)
		if s.open {
			broken = append(broken, node)
		}
		if s.open && !s.stopped {
			m.missing[node] = time.Now()
		}
		if s.open && !m.closed {
			m.log.Info("lost a node", "node", node.String(), "reason", why)
		}
	}
	if broken != nil {
		m.changed(broken)
	}
}

func (m *Mesh) changed(broken []Node) {
	m.Relays.learn(m.streams)
	m.handler.Changed(broken)
}
