// Package signaling is the server that pairs highlow players and passes on the
// few messages that they need to reach each other. It knows nothing of the game
// and stores nothing, so it can restart while matches go on.
//
// Mount a [Server] on any HTTP server. The protocol is in docs/signaling.md.
package signaling

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/http"
	"sync"

	"github.com/gorilla/websocket"

	"github.com/logic-highlow/highlow/internal/link"
)

// Config sets up a [Server]. The zero value works.
type Config struct {
	// Secret signs tickets, and has at least 32 bytes. Without one the server
	// makes its own, and its tickets do not outlive it.
	Secret []byte
	// PublicURL is the page's address as browsers see it. Set it behind a proxy
	// that rewrites the Host header, or browsers are refused as foreign.
	PublicURL string
	// MaxClients is the most sockets served at once; 0 means 20,000.
	MaxClients int
	// NoRateLimit lets clients send as fast as they like, for load tests.
	NoRateLimit bool
	// OnLongWait, if set, is called every five seconds for each player in the
	// queue who would play a bot. A bot that joins the room meets that player, if
	// they still wait. It must not block.
	OnLongWait func(room string)
	// Logger never receives a ticket or a room code. Nil logs nothing.
	Logger *slog.Logger
}

// A Server is an [http.Handler] for GET /v1/ws and GET /healthz. To mount it
// below a path, use [http.StripPrefix].
type Server struct {
	log         *slog.Logger
	maxClients  int
	rateLimited bool
	routes      http.ServeMux
	upgrader    websocket.Upgrader
	lobby       *lobby

	mu      sync.Mutex
	clients map[*client]struct{}
	closed  bool
	serving sync.WaitGroup
}

// Stats are a server's counts.
type Stats struct {
	// Now.
	Clients int // open sockets
	Waiting int // players in the queue or alone in a room
	Matches int // matches with a player connected

	// Since the start.
	Pairings      uint64
	Signals       uint64 // signals passed on
	RelayedFrames uint64 // game frames passed on, for peers with no data channel
}

// New returns a server, or says which setting is wrong.
func New(config Config) (*Server, error) {
	if config.MaxClients < 0 {
		return nil, fmt.Errorf("the most clients cannot be %d", config.MaxClients)
	}
	tickets, err := newTicketOffice(config.Secret)
	if err != nil {
		return nil, err
	}
	log := cmp.Or(config.Logger, slog.New(slog.DiscardHandler))
	checkOrigin, err := originCheck(config.PublicURL, log)
	if err != nil {
		return nil, err
	}
	s := &Server{
		log:         log,
		maxClients:  cmp.Or(config.MaxClients, defaultMaxClients),
		rateLimited: !config.NoRateLimit,
		lobby:       newLobby(tickets, config.OnLongWait),
		clients:     map[*client]struct{}{},
		// Most clients are idle, so they keep a small read buffer and borrow
		// one to write.
		upgrader: websocket.Upgrader{
			HandshakeTimeout: writeTimeout,
			ReadBufferSize:   256,
			WriteBufferSize:  2048,
			WriteBufferPool:  new(sync.Pool),
			CheckOrigin:      checkOrigin,
		},
	}
	s.routes.HandleFunc("GET "+link.SocketPath, s.serveSocket)
	s.routes.HandleFunc("GET /healthz", s.serveHealth)
	return s, nil
}

// ServeHTTP implements [http.Handler].
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.routes.ServeHTTP(w, r) }

// Stats returns the server's counts.
func (s *Server) Stats() Stats {
	stats := s.lobby.stats()
	s.mu.Lock()
	defer s.mu.Unlock()
	stats.Clients = len(s.clients)
	return stats
}

// Close dismisses every client, refuses new ones, and returns within about a
// second when all are gone. [http.Server.Shutdown] does not reach WebSockets, so
// call both. The error is always nil.
func (s *Server) Close() error {
	s.mu.Lock()
	s.closed = true
	for c := range s.clients {
		c.dismiss(errShuttingDown)
	}
	s.mu.Unlock()
	s.serving.Wait()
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
	s.mu.Lock()
	unavailable := s.closed || len(s.clients)-maxTurnedAway >= s.maxClients
	s.mu.Unlock()
	if unavailable {
		http.Error(w, "not taking players now", http.StatusServiceUnavailable)
		return
	}
	conn, err := s.upgrader.Upgrade(w, r, nil)
	if err != nil {
		return // Upgrade has answered
	}
	s.admit(conn)
}

// admit serves conn on a new goroutine, so that the handler's return frees
// net/http's buffers and its grown stack.
func (s *Server) admit(conn *websocket.Conn) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		_ = conn.Close()
		return
	}
	c := newClient(s, conn)
	if len(s.clients) >= s.maxClients {
		c.dismiss(errServerFull) // on the socket, since a browser cannot read an HTTP status
	}
	s.clients[c] = struct{}{}
	s.serving.Go(c.serve)
}

func (s *Server) forget(c *client) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.clients, c)
}
