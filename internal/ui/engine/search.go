package engine

import (
	"cmp"
	"context"
	"errors"

	"github.com/logic-highlow/highlow/internal/base/names"
	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/peer"
)

// A search says whom a player wants to meet.
type search struct {
	Name       string        `json:"name"`
	Room       string        `json:"room"`
	Existing   bool          `json:"existing"`
	Settings   peer.Settings `json:"settings"`
	HumansOnly bool          `json:"humansOnly"`
	RelayOnly  bool          `json:"relayOnly"`
	Rated      bool          `json:"rated,omitzero"`
	Spectators bool          `json:"spectators,omitzero"`
}

// A wait is a [link.Waiting] for the page.
type wait struct {
	Online     int    `json:"online"`
	Opener     string `json:"opener"`
	ServerLost bool   `json:"server_lost"`
}

func (s *search) clean() (err error) {
	s.Name = names.Clean(s.Name, link.Anonymous)
	if s.Room != "" {
		s.Room, err = roomOf(s.Room)
	}
	return cmp.Or(err, withCode(link.CodeBadSettings, s.Settings.Validate()))
}

func roomOf(invitation string) (string, error) {
	code, _, err := link.ParseInvitation(invitation)
	return code, withCode(link.CodeBadRoom, err)
}

// dial is a [lifecycle.Dialer] whose errors have codes.
func (p *platform) dial(ctx context.Context, search driver.Config) (lifecycle.Conn, error) {
	conn, err := driver.Dial(ctx, p, search)
	switch _, refused := errors.AsType[link.Refusal](err); {
	case err == nil || refused:
		return conn, err
	case p.hasHeardServer(): // so it is the pairing that makes no sense
		return nil, withCode(codeIncompatible, err)
	}
	return nil, withCode(codeNoServer, err)
}
