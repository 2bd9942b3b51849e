package link

import (
	"encoding/json"
	"strings"
	"time"
)

// SocketPath is where a server takes WebSockets, below the page's address.
const SocketPath = "/v1/ws"

func socketBelow(page string) string {
	mount := strings.TrimSuffix(strings.TrimRight(page, "/"), "/index.html")
	return strings.TrimSuffix(mount, SocketPath) + SocketPath
}

// Realm is the TURN realm of a highlow server's own relay, which leads only to other relays.
const Realm = "highlow"

// TicketLife is how long a ticket leads back to its match, and so how long rulings are kept.
const TicketLife = 7 * 24 * time.Hour

// Anonymous stands for a name that cannot be shown.
const Anonymous = "Player"

// The most bytes in each thing that crosses a socket.
const (
	MaxMessage  = 16 << 10 // a whole message, in either direction
	MaxFrame    = 1024     // a frame, on any path
	MaxSettings = 512      // the settings of a join
	MaxClientID = 64       // the client of a join
	MaxPairing  = 1024     // the service's word for a pair

	MaxInvitation = 64 // the invitation of a join
	MaxWatched    = 64 // the match of a watch
)

// How a server counts a socket's messages: each costs a token, and one more for each
// whole TokenBytes. A join earns JoinTokens for setting up a channel, or opponents who
// leave at once could make a player spend all.
const (
	TokenBytes = 1024
	JoinTokens = 16
)

// A Type tells the [Message]s apart.
type Type string

// The types of [Message].
const (
	// From a client.
	TypeJoin    Type = "join"
	TypeResume  Type = "resume"
	TypePing    Type = "ping"
	TypeRelease Type = "release" // the room that it opened need be kept no longer
	TypeProof   Type = "proof"   // of the key that its join named
	TypeWatch   Type = "watch"   // a match, instead of playing

	// From a client, for its opponent.
	TypeSignal Type = "signal"
	TypeRelay  Type = "relay"

	// Between a client and the server's service.
	TypeService Type = "service"

	// From the server.
	TypeWaiting Type = "waiting"
	TypePaired  Type = "paired"
	TypeLeft    Type = "left"
	TypeBack    Type = "back"
	TypeICE     Type = "ice" // fresh credentials, for the next channel
	TypePong    Type = "pong"
	TypeError   Type = "error"

	// From the server, to a client that named a key.
	TypeChallenge Type = "challenge"

	// From the server, to a client that asked for its service.
	TypeMoved Type = "moved" // the service has forgotten the match, or another has it
	TypeSplit Type = "split"
)

// A Message is one text frame between a client and the server.
type Message struct {
	Type Type `json:"type"`

	// join
	Name       string `json:"name,omitzero"`
	Room       string `json:"room,omitzero"`
	Existing   bool   `json:"existing,omitzero"`
	Keep       bool   `json:"keep,omitzero"` // an opener's room outlives its socket; a guest waits in such a room
	HumansOnly bool   `json:"humans_only,omitzero"`
	House      bool   `json:"house,omitzero"`      // in the queue, meet a house bot at once, and nobody else
	Client     string `json:"client,omitzero"`     // a secret that tells a rejoin from an opponent
	Spectators bool   `json:"spectators,omitzero"` // the opener of a room allows them

	// join, for a server's club
	Key        []byte `json:"key,omitzero"`
	Rated      bool   `json:"rated,omitzero"`
	Insist     bool   `json:"insist,omitzero"` // a club that cannot rate this player is to refuse it
	Invitation string `json:"invitation,omitzero"`

	// challenge, and then proof
	Challenge string `json:"challenge,omitzero"`
	Host      string `json:"host,omitzero"` // as dialled
	Proof     []byte `json:"proof,omitzero"`

	// join, about the sender; paired, about the match and the opponent
	Settings json.RawMessage `json:"settings,omitzero"`
	Bot      bool            `json:"bot,omitzero"`

	// join and resume, to ask for the service; paired and moved, if there is one
	Service bool `json:"service,omitzero"`

	// waiting and pong
	Online int `json:"online,omitzero"`

	// paired; the ticket also in resume, a room's absent opener in waiting, and the match in
	// watch and in the error for a full room that can be watched
	Match    string      `json:"match,omitzero"`
	Seat     *int        `json:"seat,omitzero"`
	Opponent string      `json:"opponent,omitzero"`
	Away     bool        `json:"away,omitzero"` // the opponent has no socket now
	Ticket   string      `json:"ticket,omitzero"`
	ICE      []ICEServer `json:"ice,omitzero"`
	Pairing  string      `json:"pairing,omitzero"` // the service's word for a new pair

	// split
	Split bool `json:"split,omitzero"` // an opponent who is away may only be at a node that is cut off

	// signal and service
	Data json.RawMessage `json:"data,omitzero"`

	// relay
	Pipe  uint32 `json:"pipe,omitzero"`
	Frame []byte `json:"frame,omitzero"`

	// error
	Code   Code   `json:"code,omitzero"`
	Detail string `json:"message,omitzero"`
	// RetryIn is the seconds after which the cause will have passed, if it will.
	RetryIn int `json:"retry_in,omitzero"`
}

// An ICEServer is a STUN or TURN server, as a browser's RTCIceServer.
type ICEServer struct {
	URLs       []string `json:"urls"`
	Username   string   `json:"username,omitzero"`
	Credential string   `json:"credential,omitzero"`
}

// Encode returns m as JSON. It panics if Settings or Data is not JSON.
func (m Message) Encode() []byte { return mustMarshal(m) }

// Decode parses a message, ignoring fields that it does not know.
func Decode(text []byte) (Message, error) {
	var m Message
	err := json.Unmarshal(text, &m)
	return m, err
}

func mustMarshal(value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic("link: " + err.Error())
	}
	return text
}
