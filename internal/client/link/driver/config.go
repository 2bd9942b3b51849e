package driver

import (
	"cmp"
	cryptorand "crypto/rand"
	"encoding/json"
	"fmt"
	"math/rand/v2"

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
	Ticket     string
	Client     string
	RelayOnly  bool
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
	return url, link.NewMachine(link.Config{Hello: hello, RelayOnly: c.RelayOnly, Seed: rand.Uint64()}), nil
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
		Client:     cmp.Or(c.Client, cryptorand.Text()),
		Service:    true,
	}, err
}
