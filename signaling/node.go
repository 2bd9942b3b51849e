package signaling

import (
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/signaling/internal/cluster"
)

// A node has two halves, which talk in notes. Its gateway speaks for the clients
// whose sockets it holds. Its matchmaker pairs the clients of any node, in the
// shards that it owns.
//
//	client --socket--> gateway ==notes==> matchmaker ==notes==> gateway --> client
//
// A lone server is a cluster of one: it owns every shard, and its notes never
// leave it.
type node struct {
	sync.Mutex // guards both halves, and the mesh's streams

	gateway    *gateway
	matchmaker *matchmaker
	service    *serviceDesk
	gallery    *gallery
	mesh       *cluster.Mesh
	ice        iceProvider
	log        *slog.Logger
	usesNATS   bool
}

// openNode opens the relay's ports, and the connection to NATS.
func openNode(config Config, tickets ticketSigner, log *slog.Logger) (_ *node, err error) {
	n := &node{log: log, usesNATS: config.NATS != ""}
	n.mesh = cluster.New(tickets.secret, n, log)
	n.service = newServiceDesk(config.Service, n)
	n.gateway, n.matchmaker = newGateway(n, tickets, config), newMatchmaker(n, tickets, config)
	n.gallery = newGallery(n, config)
	if !n.usesNATS {
		n.ice, err = newICEProvider(config, tickets.secret, n.gateway.seated, nil)
		return n, err
	}
	if len(config.Secret) == 0 {
		return nil, errors.New("the nodes on a NATS server need a secret in common")
	}
	if n.ice, err = newICEProvider(config, tickets.secret, n.gateway.seated, n.mesh.Relays); err != nil {
		return nil, err
	}
	if n.ice.relay != nil {
		n.mesh.Relays.Deliver = n.ice.relay.Deliver
	}
	n.gateway.shardsMoved = time.Now() // the other nodes are yet to be heard
	dial := config.natsDialer
	if dial == nil {
		dial = cluster.NATS(config.NATS, log)
	}
	if err = n.mesh.Connect(dial); err != nil {
		n.close()
	}
	return n, err
}

func (n *node) close() {
	if n.ice.relay != nil {
		n.ice.relay.Close()
	}
	n.mesh.Close()
	n.service.wait()
	n.gallery.spreading.Wait()
	n.Lock()
	defer n.Unlock()
	n.matchmaker.forgetRooms()
}

// after runs a task under the lock, unless it is stopped under the lock first.
func (n *node) after(delay time.Duration, task func()) (stop func()) {
	stopped := false
	timer := time.AfterFunc(delay, func() {
		n.Lock()
		defer n.Unlock()
		if !stopped {
			task()
		}
	})
	return func() {
		stopped = true
		timer.Stop()
	}
}

// cancel stops what [node.after] returned, if anything.
func cancel(stop *func()) {
	if *stop != nil {
		(*stop)()
		*stop = nil
	}
}

// send delivers a note to this node at once. Neither half is entered twice, since
// a gateway never answers a note.
func (n *node) send(to cluster.Node, m note) {
	if to == n.mesh.Self {
		n.deliver(to, m)
	} else {
		n.mesh.Send(to, m.encode())
	}
}

func (n *node) sendToAll(m note) {
	for _, to := range n.mesh.Nodes() {
		n.send(to, m)
	}
}

// deliver ignores the kinds that it does not know, which a newer node may send.
func (n *node) deliver(from cluster.Node, m note) {
	switch m.Kind {
	case noteHello, noteSignal, noteRelay, noteLeave, noteService, noteRelease:
		n.matchmaker.hear(from, m)
	case noteMessage, noteRefusal, noteGone:
		n.gateway.hear(from, m)
	case noteWatch:
		n.service.watch(placeID{from, m.Place}, string(m.Text))
	case noteUnwatch:
		n.service.unwatch(placeID{from, m.Place})
	case noteFeed:
		n.gallery.hear(m)
	}
}

// Receive implements [cluster.Handler].
func (n *node) Receive(from cluster.Node, data []byte) {
	if m, ok := decodeNote(data); ok {
		n.deliver(from, m)
	} else {
		n.log.Warn("ignored a malformed message from a node")
	}
}

// Changed implements [cluster.Handler].
func (n *node) Changed(broken []cluster.Node) {
	lost := func(other cluster.Node) bool { return slices.Contains(broken, other) }
	split := n.mesh.Split()
	n.service.changed(split)
	n.gateway.setSplit(split)
	n.matchmaker.evict(lost)
	n.gateway.followShards(lost)
	n.service.evictAudiences(lost)
	n.gallery.askAgain()
	n.matchmaker.dropMovedRooms(func(s shard) bool { return n.mesh.Owner(s[:]) == n.mesh.Self })
}

// Online implements [cluster.Handler].
func (n *node) Online() int { return n.gateway.online }
