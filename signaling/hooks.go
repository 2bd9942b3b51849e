package signaling

import (
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"net/http"
	"net/netip"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/logic-highlow/highlow/internal/client/link"
)

// A Player is a client that asks for a place, or has been given one. Only its
// address and its key are more than its own word.
type Player struct {
	Address netip.Addr
	// Header is that of the socket's request. Only [Config.Admit] is given it.
	Header http.Header
	// Key is set with [Config.ProveKeys], if the player has proved one, or has a ticket
	// that was given to one.
	Key ed25519.PublicKey
	// Resumes says that it has a valid ticket, and so has said none of what follows.
	Resumes bool

	Name     string
	Bot      bool
	Room     string // "" for the queue
	Settings json.RawMessage
	// Rated asks for a match that counts. With Insists, the player would rather be
	// refused than have the server overlook that.
	Rated, Insists bool
	// Served says that it can speak to a [Service].
	Served bool
	// Spectators says that it allows them, if it opens its room.
	Spectators bool
	// Invitation is for [Config.Admit] alone.
	Invitation string
}

// A Pair is two players who have just been brought together.
type Pair struct {
	Match    string    // the server's random name for it, as in [Seat]
	Players  [2]Player // by seat
	Settings json.RawMessage
	// Served says that there is a [Service], and that both players can speak to it.
	Served bool
}

// An Offer is a player in the queue who has asked for a bot, or has waited five seconds
// and would play one. A bot that joins the room meets that player, if they still wait.
type Offer struct {
	Room     string
	Settings json.RawMessage
	Address  netip.Addr
	Since    time.Time // when they began to wait
}

// A Service speaks with seated players over their sockets, in JSON that the server
// does not read. The referee of "highlow serve" is one.
//
// Its functions are called one at a time and in order, and should not block. Any
// may be nil. In a cluster, both seats of a match are served by one node's service.
type Service struct {
	// Arrive says that a player has taken a seat, on pairing or with a ticket.
	Arrive func(*Seat)
	// Hear takes a seat's message, which it may keep.
	Hear func(*Seat, json.RawMessage)
	// Leave says that the seat's socket has gone, or its match has moved to another node.
	Leave func(*Seat)
	// Changed says that a node has come or gone, so matches may have moved. While the
	// cluster is split, a player who seems to have left may be at another node.
	Changed func(split bool)
	// Watch says that spectators have asked for a match, which this node's service may or
	// may not have. Every node is told. If none sends anything for 4 seconds, they are refused.
	Watch func(*Audience)
	// Unwatch says that they have all gone.
	Unwatch func(*Audience)
}

// A Seat is one socket's time in one seat of a match. After it has left, its methods
// do nothing. They never block, and are safe for concurrent use.
type Seat struct {
	Match   string
	Number  int // 0 or 1
	Address netip.Addr

	node  *node
	place *place
}

var errBadServiceData = errors.New("a service's message must be JSON, and fit a socket's message")

// Send gives the player a message of JSON, of a little under 16 KiB at most.
func (s *Seat) Send(data json.RawMessage) error {
	text, err := serviceMessage(data)
	if err == nil {
		s.tell(note{Text: text})
	}
	return err
}

func serviceMessage(data []byte) ([]byte, error) {
	text := envelope(link.TypeService, data)
	if len(text) > link.MaxMessage || !json.Valid(data) || !utf8.Valid(data) {
		return nil, errBadServiceData
	}
	return text, nil
}

// Renew tells the player that the service has forgotten what it was told.
func (s *Seat) Renew() { s.tell(note{message: &link.Message{Type: link.TypeMoved, Service: true}}) }

func (s *Seat) tell(m note) {
	s.node.Lock()
	defer s.node.Unlock()
	if p := s.place; s.node.matchmaker.places[p.placeID] == p {
		m.Kind, m.Place = noteMessage, p.number
		s.node.send(p.gateway, m)
	}
}

// envelope wraps data without parsing it again.
func envelope(kind link.Type, data []byte) []byte {
	return slices.Concat([]byte(`{"type":"`), []byte(kind), []byte(`","data":`), data, []byte("}"))
}

func (r *request) player() Player {
	return Player{
		Address: r.address, Key: r.provedKey(), Resumes: r.resumes, Name: r.name, Bot: r.bot, Room: r.room,
		Settings: json.RawMessage(r.settings), Rated: r.rated, Insists: r.insists, Served: r.service, Spectators: r.spectators,
	}
}
