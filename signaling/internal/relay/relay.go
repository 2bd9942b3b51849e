// Package relay is a STUN and TURN server that joins the two seats of a match,
// and reaches nothing else.
//
//	seat 0 --UDP or TCP--> allocation ==in memory==> allocation --> seat 1
//
// Since packets cross in memory, only the listening port has to be reachable,
// and a server behind a NAT needs no hairpin.
package relay

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/pion/logging"
	"github.com/pion/turn/v5"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/server/quota"
)

// Config sets up a [Relay].
type Config struct {
	Listen string // for both UDP and TCP
	// Ports are those of allocations. The IP is the one to advertise, by default
	// that which faces each client; with no range, the system picks the ports.
	Ports  Ports
	Secret []byte
	Limits Limits
	// Siblings, if set, leads to the relays of other nodes.
	Siblings Siblings
	// Seated, if set, reports whether a seat's player is connected to the server.
	// The silent allocations of one who is not are ended.
	Seated func(match string, number int) bool
	// Now dates credentials. Nil means [time.Now].
	Now func() time.Time
}

// Stats are a relay's counts.
type Stats struct {
	Allocations, Connections int // now
	Allocated, Bytes         uint64
	Refusals                 map[string]uint64
}

// A Relay serves until it is closed.
type Relay struct {
	config Config
	addr   netip.AddrPort
	key    string // signs credentials
	server *turn.Server

	mu          sync.Mutex
	closed      bool
	own         map[netip.Addr]bool // every address ever advertised
	allocations map[netip.AddrPort]*allocation
	held        map[uint16]bool // the allocations' ports
	bySeat      map[seat][]*allocation
	byNetwork   quota.Tally
	byClient    map[netip.AddrPort]int // allocations
	connections map[netip.AddrPort]*connection
	connected   quota.Tally
	counts      Stats
}

// Listen opens a relay.
func Listen(config Config) (*Relay, error) {
	if err := config.Ports.check(); err != nil {
		return nil, err
	}
	udp, tcp, err := listenTwice(config.Listen)
	if err != nil {
		if op, ok := errors.AsType[*net.OpError](err); ok {
			err = op.Err
		}
		return nil, fmt.Errorf("the relay cannot listen on %s: %w", config.Listen, err)
	}
	if config.Now == nil {
		config.Now = time.Now
	}
	config.Limits, config.Ports.IP = cmp.Or(config.Limits, DefaultLimits), config.Ports.IP.Unmap()
	r := &Relay{
		config:      config,
		addr:        addrPort(tcp.Addr()),
		key:         deriveKey(config.Secret),
		own:         map[netip.Addr]bool{},
		allocations: map[netip.AddrPort]*allocation{},
		held:        map[uint16]bool{},
		bySeat:      map[seat][]*allocation{},
		byNetwork:   quota.Tally{},
		byClient:    map[netip.AddrPort]int{},
		connections: map[netip.AddrPort]*connection{},
		connected:   quota.Tally{},
		counts:      Stats{Refusals: map[string]uint64{}},
	}
	r.server, err = turn.NewServer(turn.ServerConfig{
		Realm:             link.Realm,
		LoggerFactory:     &logging.DefaultLoggerFactory{DefaultLogLevel: logging.LogLevelDisabled},
		AuthHandler:       r.authenticate,
		QuotaHandler:      r.withinQuota,
		EventHandler:      turn.EventHandler{OnAuth: r.authenticated, OnAllocationCreated: r.allocated, OnChannelCreated: r.channelBound, OnChannelDeleted: r.channelExpired},
		PacketConnConfigs: []turn.PacketConnConfig{{PacketConn: r.limitRequests(udp), RelayAddressGenerator: allocator{r}, PermissionHandler: r.permits}},
		ListenerConfigs:   []turn.ListenerConfig{{Listener: listener{tcp, r}, RelayAddressGenerator: allocator{r}, PermissionHandler: r.permits}},
		// Two seats must allocate in one family, whichever each arrived by.
		StrictAddressFamily: true,
	})
	if err != nil {
		return nil, errors.Join(err, udp.Close(), tcp.Close())
	}
	return r, nil
}

// listenTwice opens one port for both protocols.
func listenTwice(address string) (net.PacketConn, net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, nil, errors.New("want HOST:PORT or :PORT")
	}
	for tries := 1; ; tries++ {
		tcp, err := net.Listen("tcp", address)
		if err != nil {
			return nil, nil, err
		}
		udp, err := net.ListenPacket("udp", net.JoinHostPort(host, fmt.Sprint(addrPort(tcp.Addr()).Port())))
		if err == nil {
			return answerAsAsked(udp.(*net.UDPConn)), tcp, nil
		}
		_ = tcp.Close()
		if port != "0" || tries == 20 { // a free TCP port may be taken for UDP
			return nil, nil, err
		}
	}
}

// Addr returns the address that the relay listens on.
func (r *Relay) Addr() netip.AddrPort { return r.addr }

// Stats returns the relay's counts.
func (r *Relay) Stats() Stats {
	r.mu.Lock()
	defer r.mu.Unlock()
	stats := r.counts
	stats.Allocations, stats.Connections, stats.Refusals = len(r.allocations), len(r.connections), maps.Clone(stats.Refusals)
	return stats
}

// Close frees every port and connection.
func (r *Relay) Close() {
	_ = r.server.Close() // fails only if closed before
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = true
	for _, a := range r.allocations {
		a.release()
	}
	for _, c := range r.connections {
		c.release()
	}
}

func (r *Relay) refuse(reason string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.counts.Refusals[reason]++
}
