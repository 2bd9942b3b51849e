package signaling

import (
	"bytes"
	"net/netip"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/signaling/internal/cluster"
)

// A note passes between a gateway and a matchmaker, about one player's place.
// Nodes of different releases share a cluster, so its encoding may only grow.
type note struct {
	Kind  noteKind `msgpack:"k"`
	Place uint64   `msgpack:"s"`           // the gateway's number for it, new with each hello
	Text  []byte   `msgpack:"t,omitempty"` // a message of the socket's protocol, data for the service, or a match's name

	// Of a hello.
	Since   int64  `msgpack:"w,omitempty"` // when the client said it, in Unix nanoseconds; also of the answer "waiting"
	Address []byte `msgpack:"i,omitempty"`
	Again   bool   `msgpack:"a,omitempty"` // it was said to a matchmaker before
	Offer   string `msgpack:"o,omitempty"`

	Code link.Code `msgpack:"c,omitempty"` // of a refusal

	// These stand for Text, Since, Address and Offer within a node, where JSON would only
	// cost time.
	request *request      // of a hello; nil if it is malformed
	message *link.Message // to a gateway, unless it is passed on as it is
}

type noteKind uint8

const (
	// To a matchmaker.
	noteHello noteKind = iota + 1
	noteSignal
	noteRelay
	noteLeave

	// To a gateway.
	noteMessage
	noteRefusal
	noteGone // answers noteLeave

	// To a matchmaker, from later releases.
	noteService
	noteRelease

	// Between a gallery and every service. Place is the number of a feed.
	noteWatch
	noteUnwatch
	noteFeed
)

func (m note) encode() []byte {
	if r := m.request; r != nil {
		m.Text, m.Since, m.Address, m.Offer = r.message().Encode(), r.since.UnixNano(), r.address.AsSlice(), r.offer
	} else if m.message != nil {
		m.Text = m.message.Encode()
	}
	return cluster.Encode(m)
}

func (m note) fromOpponent() bool {
	return bytes.HasPrefix(m.Text, []byte(`{"type":"signal",`)) || bytes.HasPrefix(m.Text, []byte(`{"type":"relay",`))
}

func decodeNote(data []byte) (m note, ok bool) {
	if cluster.Decode(data, &m) != nil || len(m.Text) > link.MaxMessage {
		return m, false
	}
	// Most notes hold a signal or a frame, which need not be parsed.
	if m.fromOpponent() || bytes.HasPrefix(m.Text, []byte(`{"type":"service",`)) || m.Kind != noteHello && m.Kind != noteMessage {
		return m, true
	}
	message, err := link.Decode(m.Text)
	if m.Kind == noteMessage {
		m.message = &message
	} else if r, why := parseRequest(message); why == nil {
		r.since = time.Unix(0, m.Since)
		r.address, _ = netip.AddrFromSlice(m.Address) // or none
		r.offer, _ = link.RoomCode(m.Offer)           // or none
		m.request = r
	}
	return m, err == nil
}
