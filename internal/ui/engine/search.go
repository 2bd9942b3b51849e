package engine

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/peer"
)

// A room stays full until the server notices that its last match has left.
const (
	roomRetries = 20
	roomPause   = 100 * time.Millisecond
)

// A search says whom a player wants to meet.
type search struct {
	Name       string        `json:"name"`
	Room       string        `json:"room"`
	Existing   bool          `json:"existing"`
	Settings   peer.Settings `json:"settings"`
	HumansOnly bool          `json:"humansOnly"`
	RelayOnly  bool          `json:"relayOnly"`
}

func (s *search) clean() (err error) {
	s.Name = names.Clean(s.Name, link.Anonymous)
	if s.Room != "" {
		s.Room, err = roomOf(s.Room)
	}
	return cmp.Or(err, withCode(link.CodeBadSettings, s.Settings.Validate()))
}

// stayWith prepares for another search in the same room, which either player may
// be the first to open again.
func (s *search) stayWith(pairing peer.Pairing) {
	if s.Room != "" {
		s.Existing, s.Settings = false, pairing.Settings
	}
}

func roomOf(invitation string) (string, error) {
	code, _, err := link.ParseInvitation(invitation)
	return code, withCode(link.CodeBadRoom, err)
}

// dial finds an opponent or, given a ticket, returns to one. It waits with that
// patience for a server that is down.
func (o *online) dial(ctx context.Context, ticket string, patience time.Duration) (*driver.Conn, error) {
	s := o.store.search
	config := driver.Config{
		Server: o.server, Name: s.Name, Room: s.Room, Existing: s.Existing, Settings: s.Settings,
		HumansOnly: s.HumansOnly, RelayOnly: s.RelayOnly, Ticket: ticket,
		OnWaiting: func(online int) { o.page.post("waiting", 0, online, nil) },
	}
	conn, err := link.Redial(ctx, patience, func() (*driver.Conn, error) { return driver.Dial(ctx, o.platform, config) }, nil)
	switch _, refused := errors.AsType[link.Refusal](err); {
	case err == nil || refused:
		return conn, err
	case o.platform.hasHeardServer(): // so it is the pairing that makes no sense
		return nil, withCode(codeIncompatible, err)
	}
	return nil, withCode(codeNoServer, err)
}

func (o *online) dialAgain(ctx context.Context) (*driver.Conn, error) {
	conn, err := o.dial(ctx, "", link.Forever)
	for try := 0; hasCode(err, link.CodeRoomFull) && try < roomRetries; try++ {
		time.Sleep(roomPause)
		conn, err = o.dial(ctx, "", link.Forever)
	}
	return conn, err
}
