// Package signaling is the server that pairs highlow players and passes on the
// few messages that they need to reach each other. It knows nothing of the game
// and stores nothing, so it can restart while matches go on.
//
// Mount a [Server] on any HTTP server. The hooks of [Config] let a host admit players,
// learn of pairs and speak with seats.
// The protocol is in docs/signaling.md.
package signaling

import (
	"bufio"
	"cmp"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/server/hosts"
	"github.com/logic-highlow/highlow/internal/server/quota"
	"github.com/logic-highlow/highlow/signaling/internal/cluster"
)

// Config sets up a [Server]. The zero value works.
type Config struct {
	// Secret signs tickets and TURN credentials, and has at least 32 bytes.
	// Without one the server makes its own, and its tickets do not outlive it.
	Secret []byte
	// PublicURL is the page's address as browsers see it. Set it behind a proxy
	// that rewrites the Host header, or browsers are refused as foreign.
	PublicURL string
	// TrustedProxies may name a client's address in X-Forwarded-For. Without
	// them, all the players behind a proxy share the limits of one address.
	TrustedProxies []netip.Prefix
	// Relay, if set, has [New] open a STUN and TURN server.
	Relay *RelayConfig
	// ICEServers are offered to players as well.
	ICEServers []ICEServer
	// NATS, if set, is the URL of a NATS server, or several with commas between.
	// All the servers there that have the same Secret act as one.
	NATS string
	// MaxClients is the most sockets served at once; 0 means 20,000.
	MaxClients int
	// MaxClientsPerAddress is the most from one address; 0 means 256. Above that,
	// the other limits on an address grow with it.
	MaxClientsPerAddress int
	// NoRateLimit lifts the limits on rates and on each address, for load tests.
	NoRateLimit bool
	// OnLongWait, if set, is called every five seconds for each player in the
	// queue who would play a bot. A bot that joins the room meets that player, if
	// they still wait. It must not block.
	OnLongWait func(room string)
	// OnOffer is like OnLongWait, and is told more.
	OnOffer func(Offer)
	// Admit, if set, is asked about each join and resume. An error refuses the player,
	// who is shown its text. It is called concurrently, and holds up only that player.
	Admit func(Player) error
	// OnPair, if set, is told of each new pair, by the node that made it. Each player who
	// asked for the service is given what it returns, of up to 1,024 bytes. All
	// pairing waits for it, so it must be quick, and must not call the server.
	OnPair func(Pair) string
	// Reluctance, if set, says how long one of two players in a queue must have waited
	// before they are paired. A player meets the opponent for whom it is least. Playing
	// counts the others from that queue who are in a match, and may soon be back. It is
	// called as OnPair is.
	Reluctance func(a, b Player, playing int) time.Duration
	// ProveKeys has each player who names a key prove it, for [Player.Key]. A proof
	// must be for PublicURL's host or one of Hosts, which may have ports. With neither,
	// it goes by the Host header, and so another server could pass a challenge on.
	ProveKeys bool
	Hosts     []string
	// Service, if set, speaks with the seated players who ask for it.
	Service *Service
	// Logger never receives a ticket, a room code or a flood. Nil logs nothing.
	Logger *slog.Logger

	natsDialer cluster.Dialer // replaces NATS in tests
}

func (c Config) maxClients() int { return cmp.Or(c.MaxClients, quota.DefaultClients) }

func (c Config) maxPerAddress() int { return cmp.Or(c.MaxClientsPerAddress, quota.DefaultPerAddress) }

func (c Config) offerHook() func(Offer) {
	if c.OnLongWait == nil {
		return c.OnOffer
	}
	return func(offer Offer) {
		if c.OnLongWait(offer.Room); c.OnOffer != nil {
			c.OnOffer(offer)
		}
	}
}

// A Server is an [http.Handler] for /healthz and the paths below /v1/. To mount
// it below a path, use [http.StripPrefix].
type Server struct {
	log         *slog.Logger
	maxClients  int
	perAddress  int
	rateLimited bool
	addresses   addressLimits
	backlog     atomic.Int64 // bytes that clients have not read
	routes      http.ServeMux
	upgrader    websocket.Upgrader
	node        *node
	proxies     quota.Proxies
	provesKeys  bool
	hosts       hosts.Own

	mu        sync.Mutex
	clients   map[*client]struct{}
	byNetwork quota.Tally // clients
	refusals  map[string]uint64
	closed    bool
	serving   sync.WaitGroup
}

// New returns a server, or says which setting is wrong. Close it after use.
func New(config Config) (*Server, error) {
	if least := min(config.MaxClients, config.MaxClientsPerAddress); least < 0 {
		return nil, fmt.Errorf("the most clients cannot be %d", least)
	}
	tickets, err := newTicketSigner(config.Secret)
	if err != nil {
		return nil, err
	}
	log := quota.Log(cmp.Or(config.Logger, slog.New(slog.DiscardHandler)))
	checkOrigin, err := originCheck(config.PublicURL, log)
	if err != nil {
		return nil, err
	}
	s := &Server{
		log:         log,
		maxClients:  config.maxClients(),
		perAddress:  config.maxPerAddress(),
		addresses:   newAddressLimits(config),
		rateLimited: !config.NoRateLimit,
		proxies:     slices.Clone(config.TrustedProxies),
		provesKeys:  config.ProveKeys,
		hosts:       hosts.Of(config.PublicURL, slices.Clone(config.Hosts)),
		byNetwork:   quota.Tally{},
		refusals:    map[string]uint64{},
		clients:     map[*client]struct{}{},
		// Most clients are idle, so they only borrow a buffer to write.
		upgrader: websocket.Upgrader{
			HandshakeTimeout: writeTimeout,
			WriteBufferSize:  2048,
			WriteBufferPool:  new(sync.Pool),
		},
	}
	if s.node, err = openNode(config, tickets, log); err != nil {
		return nil, err
	}
	s.upgrader.CheckOrigin = func(r *http.Request) bool {
		ok := checkOrigin(r)
		if !ok {
			s.countRefusal("origin")
		}
		return ok
	}
	s.routes.HandleFunc("GET "+link.SocketPath, s.serveSocket)
	s.routes.HandleFunc("GET /v1/whoami", s.serveCaller)
	s.routes.HandleFunc("GET /healthz", s.serveHealth)
	return s, nil
}

// ServeHTTP implements [http.Handler].
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.routes.ServeHTTP(w, r) }

// RelayAddr returns the address on which STUN and TURN listen, for both UDP and
// TCP. It is not valid if the server has no relay.
func (s *Server) RelayAddr() netip.AddrPort {
	if own := s.node.ice.relay; own != nil {
		return own.Addr()
	}
	return netip.AddrPort{}
}

// Close stops the relay, dismisses every client, refuses new ones, and returns
// within about a second when all are gone.
// [http.Server.Shutdown] does not reach WebSockets, so call both. The error
// is always nil.
func (s *Server) Close() error {
	s.mu.Lock()
	s.closed = true
	for c := range s.clients {
		c.dismiss(errShuttingDown)
	}
	s.mu.Unlock()
	s.serving.Wait()
	s.node.close()
	return nil
}

func (s *Server) serveHealth(w http.ResponseWriter, _ *http.Request) {
	s.mu.Lock()
	closed := s.closed
	s.mu.Unlock()
	if closed {
		http.Error(w, errShuttingDown.detail, http.StatusServiceUnavailable)
		return
	}
	_, _ = fmt.Fprintln(w, "ok")
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	from := s.proxies.CallerOf(r)
	s.mu.Lock()
	unavailable := s.closed || len(s.clients)-maxTurnedAway >= s.maxClients || s.crowded(from.Address, maxTurnedAwayPerAddress)
	s.mu.Unlock()
	if unavailable {
		s.countRefusal("unavailable")
		http.Error(w, "not taking players now", http.StatusServiceUnavailable)
		return
	}
	growStackForWork()
	hijacker := &smallHijacker{ResponseWriter: w}
	conn, err := s.upgrader.Upgrade(hijacker, r, nil)
	if err != nil {
		return // Upgrade has answered
	}
	limitBuffers(conn.NetConn())
	s.admit(conn, hijacker.in, from.Address, r)
}

// admit serves conn on a new goroutine, so that the handler's return frees
// net/http's buffers and its grown stack.
func (s *Server) admit(conn *websocket.Conn, in *bufio.Reader, address netip.Addr, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		_ = conn.Close()
		return
	}
	c := newClient(s, conn, in)
	if c.address, c.player.host = address, hostOf(r); s.node.gateway.mayEnter != nil {
		c.player.header = r.Header
	}
	if s.provesKeys {
		c.dialled = r.Host
	}
	switch {
	case len(s.clients) >= s.maxClients:
		c.dismiss(errServerFull) // on the socket, since a browser cannot read an HTTP status
	case s.crowded(address, 0):
		c.dismiss(errAddressFull)
	case !quota.Local(address) && !s.addresses.sockets.Allow(address):
		c.dismiss(errAddressTooFast)
	}
	s.byNetwork.Add(address, 1)
	s.clients[c] = struct{}{}
	s.serving.Go(c.serve)
}

// crowded spares this machine's own clients, such as house bots.
func (s *Server) crowded(address netip.Addr, beyond int) bool {
	return s.rateLimited && !quota.Local(address) && s.byNetwork.Of(address)-beyond >= s.perAddress
}

func (s *Server) forget(c *client) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.clients, c)
	s.byNetwork.Add(c.address, -1)
}
