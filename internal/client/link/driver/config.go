package driver

import (
	"cmp"
	"crypto/ed25519"
	cryptorand "crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/peer"
)

// Config says where and whom to play. Package rtc's Config documents the fields.
type Config struct {
	Server     string
	Name       string
	Room       string
	Existing   bool
	Settings   peer.Settings
	Bot        bool
	HumansOnly bool
	House      bool
	Ticket     string
	Client     string
	RelayOnly  bool
	Key        ed25519.PrivateKey
	Rated      bool
	Insist     bool // on a club that can rate this player
	Invitation string
	Spectators bool
	OnWaiting  func(link.Waiting)
}

// prepare checks c, and returns the socket's address and the machine to run.
func (c Config) prepare() (string, *link.Machine, error) {
	if c.Room != "" {
		code, page, err := link.ParseInvitation(c.Room)
		if err != nil {
			return "", nil, err
		}
		c.Room, c.Server = code, cmp.Or(c.Server, page)
	}
	url, err := link.SocketURL(c.Server)
	if err != nil {
		return "", nil, err
	}
	hello, err := c.hello()
	if err != nil {
		return "", nil, err
	}
	host := strings.Split(url, "/")[2]
	return url, link.NewMachine(link.Config{Hello: hello, Key: c.Key, Host: host, RelayOnly: c.RelayOnly, Seed: rand.Uint64()}), nil
}

func (c Config) hello() (link.Message, error) {
	if c.Ticket != "" {
		return link.Message{Type: link.TypeResume, Ticket: c.Ticket, Service: true}, nil
	}
	if err := c.Settings.Validate(); err != nil {
		return link.Message{}, err
	}
	if len(c.Client) > link.MaxClientID {
		return link.Message{}, fmt.Errorf("a client's id has at most %d bytes, not %d", link.MaxClientID, len(c.Client))
	}
	var key []byte
	switch {
	case len(c.Invitation) > link.MaxInvitation:
		return link.Message{}, fmt.Errorf("an invitation has at most %d bytes, not %d", link.MaxInvitation, len(c.Invitation))
	case len(c.Key) == ed25519.PrivateKeySize:
		key = c.Key.Public().(ed25519.PublicKey)
	case c.Key != nil || c.Rated || c.Invitation != "":
		return link.Message{}, errors.New("a club knows a player only by an ed25519 private key")
	}
	settings, err := json.Marshal(c.Settings)
	return link.Message{
		Type:       link.TypeJoin,
		Name:       c.Name,
		Room:       c.Room,
		Existing:   c.Existing,
		Keep:       c.Room != "",
		Settings:   settings,
		Bot:        c.Bot,
		HumansOnly: c.HumansOnly,
		House:      c.House,
		Client:     cmp.Or(c.Client, cryptorand.Text()),
		Service:    true,
		Key:        key,
		Rated:      c.Rated,
		Insist:     c.Rated && c.Insist,
		Invitation: c.Invitation,
		Spectators: c.Spectators && c.Room != "",
	}, err
}

// ReadSettings reads those of a join, and reports whether this build knows them. A later
// release's clients may ask for rules, or a protocol, that it does not.
func ReadSettings(raw []byte) (_ peer.Settings, known bool) {
	var asked struct {
		peer.Settings
		Protocol int `json:"protocol"`
	}
	known = json.Unmarshal(raw, &asked) == nil && asked.Validate() == nil && asked.Protocol <= peer.ProtocolVersion
	return asked.Settings, known
}

// CheckRatedClocks refuses clocks under which a loser could sit still until the winner gave up.
func CheckRatedClocks(s peer.Settings) error {
	const longest = 300
	if s = s.WithDefaults(); min(s.Clock, s.DraftClock, s.ReadyClock) < 0 || max(s.Clock, s.DraftClock, s.ReadyClock) > longest {
		return errors.New("a rated match needs every clock on, and none over 5 minutes")
	}
	return nil
}
