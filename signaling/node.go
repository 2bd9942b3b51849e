package signaling

import (
	"crypto/sha256"
	"encoding/base32"
	"log/slog"
	"slices"
	"sync"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/signaling/internal/cluster"
)

// A node is a server's part in a cluster. Every queue, room and match has one
// home among the nodes, whose lobby decides as a lone server's would.
//
//	client --socket--> gateway ==notes==> home (a lobby) ==notes==> gateway --> client
//
// Only gateways hold what cannot be lost. When a home changes, they say join or
// resume for their players again at the new one.
type node struct {
	mesh    *cluster.Mesh
	log     *slog.Logger
	gateway *gateway
	home    *home

	mu    sync.Mutex // guards the gateway, the home and the mesh's streams
	local []note     // from this node to itself
}

// A note passes between a gateway and a home, about one stay.
type note struct {
	Kind noteKind `msgpack:"k"`
	Stay uint64   `msgpack:"s"`           // the gateway's number for it, new at each home
	Text []byte   `msgpack:"t,omitempty"` // a message of the socket's protocol

	// Of a hello.
	Since int64  `msgpack:"w,omitempty"` // when the client said it, in Unix nanoseconds
	Again bool   `msgpack:"a,omitempty"` // it was said at a home before
	Offer string `msgpack:"o,omitempty"` // a room code that is to lead to this player

	Code link.Code `msgpack:"c,omitempty"` // of a refusal
}

type noteKind uint8

const (
	// To a home.
	noteHello noteKind = iota + 1
	noteSignal
	noteRelay
	noteLeave

	// To a gateway.
	noteMessage
	noteRefusal
	noteGone // answers noteLeave
)

// A shelf is the key by which a home is found. It begins the name of every room,
// offer and match, so a pair stays at the home where it met, and a ticket leads
// there from any node.
const shelfChars = 2

func (r *request) shelf() string {
	if r.room != "" {
		return r.room[:shelfChars]
	}
	hash := sha256.Sum256([]byte(r.settings))
	return base32.StdEncoding.EncodeToString(hash[:shelfChars])[:shelfChars]
}

func newNode(tickets ticketOffice, onLongWait func(room string), log *slog.Logger) *node {
	n := &node{log: log}
	n.mesh = cluster.New(tickets.secret, n, log)
	n.gateway, n.home = newGateway(n, tickets, onLongWait), newHome(n, tickets)
	return n
}

// connect takes the office last, since its relay needs the node first.
func (n *node) connect(config Config, ice iceOffice) error {
	n.gateway.ice = ice
	if ice.relay != nil {
		n.mesh.Relays.Deliver = ice.relay.Deliver
	}
	if config.natsDialer != nil {
		return n.mesh.Connect(config.natsDialer)
	}
	return n.mesh.Connect(cluster.NATS(config.NATS, n.log))
}

func (n *node) Lock() { n.mu.Lock() }

// Unlock first delivers the node's notes to itself. They wait until now so that
// neither half is entered twice.
func (n *node) Unlock() {
	for i := 0; i < len(n.local); i++ {
		n.deliver(n.mesh.Self, n.local[i])
	}
	n.local = nil
	n.mu.Unlock()
}

func (n *node) post(to cluster.Node, m note) {
	if to == n.mesh.Self {
		n.local = append(n.local, m)
		return
	}
	data, err := msgpack.Marshal(m)
	if err != nil {
		panic("signaling: " + err.Error())
	}
	n.mesh.Send(to, data)
}

func (n *node) Receive(from cluster.Node, data []byte) {
	var m note
	if msgpack.Unmarshal(data, &m) != nil || len(m.Text) > link.MaxMessage {
		n.log.Warn("ignored a malformed message from a node")
		return
	}
	n.deliver(from, m)
}

// deliver ignores the kinds that it does not know, which a newer node may send.
func (n *node) deliver(from cluster.Node, m note) {
	switch m.Kind {
	case noteHello, noteSignal, noteRelay, noteLeave:
		n.home.hear(from, m)
	case noteMessage, noteRefusal, noteGone:
		n.gateway.hear(from, m)
	}
}

func (n *node) Changed(broken []cluster.Node) {
	lost := func(other cluster.Node) bool { return slices.Contains(broken, other) }
	n.home.evict(lost)
	n.gateway.rehome(lost)
}

func (n *node) Online() int { return n.gateway.online }
