package wire

import "github.com/logic-highlow/highlow/internal/protocol/digest"

// A Hello introduces a player. Its scope is the zero hash, as there is no match
// until both are known.
type Hello struct {
	Protocol, Rules int
	Seat            int
	Name            string
	Bot             bool
	Key, Nonce      digest.Hash

	Format, Draft                 string
	Sets                          int
	Clock, DraftClock, ReadyClock int
	Odds                          bool
}

func (*Hello) frameType() string { return TypeHello }

func (h *Hello) fields() []any {
	return []any{
		&h.Protocol, &h.Rules, &h.Seat, &h.Name, &h.Bot, &h.Key, &h.Nonce,
		&h.Format, &h.Draft, &h.Sets, &h.Clock, &h.DraftClock, &h.ReadyClock, &h.Odds,
	}
}

// A Proof shows that its sender holds its key now. Its scope is the connection.
type Proof struct {
	// Last is the receiver's last message that the sender holds, as a whole
	// frame. Unlike a count, it cannot be made up.
	Last []byte
}

func (*Proof) frameType() string { return TypeProof }
func (p *Proof) fields() []any   { return []any{&p.Last} }

// A Message is one link in a seat's chain. Its scope is the match.
type Message struct {
	Seat   int
	Number int         // in the seat's chain, from 0
	Prev   digest.Hash // the ID of the seat's previous message, or zero
	Ack    digest.Hash // the ID of the opponent's last message applied, or zero
	State  digest.Hash // of the public state acted on

	Kind   string
	Action string // in words
	Value  []byte // a commitment, nonce or seed
	Points []byte // 32 bytes each
	Cards  []byte // one byte each
}

func (*Message) frameType() string { return TypeMessage }

func (m *Message) fields() []any {
	return []any{&m.Seat, &m.Number, &m.Prev, &m.Ack, &m.State, &m.Kind, &m.Action, &m.Value, &m.Points, &m.Cards}
}

// The kinds of Message, with the fields that each fills.
const (
	Commit = "commit" // Value: the commitment to a sealed action
	Reveal = "reveal" // Value: its nonce; Action
	Act    = "act"    // Action; Points: the shares of any slots that it opens
	Pass   = "pass"   // Points; in a deal also Value: the commitment to a seed
	Share  = "share"  // Points
	Open   = "open"   // Points; Cards: what the opponent's shares opened to
	Seed   = "seed"   // Value
	Resign = "resign" // Value: the seed, if one is unrevealed
	Close  = "close"  // answers Resign; Value likewise
	Accuse = "accuse" // Value likewise
)

// A Note changes no state and is not recorded. Its scope is the connection.
type Note struct {
	Number int // rises along the connection, so that none can be replayed
	Kind   string
	Text   string
}

func (*Note) frameType() string { return TypeNote }
func (n *Note) fields() []any   { return []any{&n.Number, &n.Kind, &n.Text} }

// The kinds of Note. Others are ignored.
const (
	Emote   = "emote"   // Text names it
	Rematch = "rematch" // an offer
	Bye     = "bye"     // the sender has its result, and needs nothing more
	Timeout = "timeout" // the resignation that follows is the sender's clock's
)
