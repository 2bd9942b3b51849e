package signaling

import (
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"net/netip"
	"time"

	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/client/link"
)

// A request is a join or a resume, with its fields checked. A gateway and a
// matchmaker may share one, so it does not change once it is sent.
type request struct {
	// Of a join.
	name       string
	room       string // "" for the queue
	settings   string // canonical JSON
	clientID   string
	offer      string // a room code that is to lead a house bot to this player
	existing   bool
	keep       bool // the client knows of rooms that outlive their opener's socket
	bot        bool
	humansOnly bool
	house      bool // it wants a house bot, and nobody else
	rated      bool
	insists    bool
	spectators bool
	invitation string // for the gateway alone

	key     string // once a gateway has the request, it is proved
	service bool   // the client can speak to one
	address netip.Addr
	resumes bool
	shard   shard
	ticket  string
	since   time.Time // when the client said it
}

func parseRequest(m link.Message) (*request, *refusal) {
	if m.Type == link.TypeResume {
		return &request{resumes: true, ticket: m.Ticket, service: m.Service}, nil
	}
	r := &request{
		name:       names.Clean(m.Name, link.Anonymous),
		clientID:   m.Client,
		existing:   m.Existing,
		keep:       m.Keep,
		bot:        m.Bot,
		humansOnly: m.HumansOnly,
		house:      m.House && m.Room == "" && !m.HumansOnly,
		service:    m.Service,
		key:        string(m.Key),
		rated:      m.Rated,
		insists:    m.Rated && m.Insist,
		spectators: m.Spectators && m.Room != "",
		invitation: m.Invitation,
	}
	if len(m.Client) > link.MaxClientID || len(m.Invitation) > link.MaxInvitation || len(m.Key) != 0 && len(m.Key) != ed25519.PublicKeySize {
		return nil, errBadMessage
	}
	if m.Room != "" || m.Existing {
		var err error
		if r.room, err = link.RoomCode(m.Room); err != nil {
			return nil, errBadRoom
		}
	}
	var ok bool
	if r.settings, ok = canonicalSettings(m.Settings); !ok {
		return nil, errBadSettings
	}
	if r.room != "" {
		r.shard = shardOfName(r.room)
	} else {
		r.shard = shardOfQueue(r.settings)
	}
	return r, nil
}

// message undoes parseRequest.
func (r *request) message() link.Message {
	if r.resumes {
		return link.Message{Type: link.TypeResume, Ticket: r.ticket, Service: r.service}
	}
	return link.Message{
		Type: link.TypeJoin, Name: r.name, Room: r.room, Existing: r.existing, Keep: r.keep,
		HumansOnly: r.humansOnly, House: r.house, Client: r.clientID, Settings: json.RawMessage(r.settings), Bot: r.bot, Service: r.service,
		Key: r.provedKey(), Rated: r.rated, Insist: r.insists, Spectators: r.spectators,
	}
}

func (r *request) provedKey() ed25519.PublicKey {
	if r.key == "" {
		return nil
	}
	return ed25519.PublicKey(r.key)
}

// canonicalSettings spells equal objects alike: sorted keys and no spaces.
func canonicalSettings(raw json.RawMessage) (string, bool) {
	if len(raw) == 0 || string(raw) == "{}" || string(raw) == "null" {
		return "{}", true
	}
	if len(raw) > link.MaxSettings {
		return "", false
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	var settings map[string]any
	if decoder.Decode(&settings) != nil {
		return "", false
	}
	text, err := json.Marshal(settings)
	return string(text), err == nil && len(text) <= link.MaxSettings
}

// suits reports whether the queue may pair two requests of equal settings.
func (r *request) suits(other *request) bool {
	return !r.house && !other.house && (!r.humansOnly || !other.bot) && (!other.humansOnly || !r.bot) && (r.key == "" || r.key != other.key)
}

// ratedAsWell reports whether one key asks twice for a rated match. It must not fill a
// tournament's room by itself, and so keep its opponent out.
func (r *request) ratedAsWell(other *request) bool {
	return r.rated && other.rated && r.key != "" && r.key == other.key
}
