package clubapi

import (
	"context"
	"net/http"
	"net/url"

	"github.com/logic-highlow/highlow/game"
)

// An Inbox is what the challenged player needs of the club's.
type Inbox struct {
	Stamp      string
	Challenges []Challenge
}

// A Challenge is an invitation to a room.
type Challenge struct {
	From    struct{ Key, Name string }
	Room    string
	Format  game.Format
	Expires string
}

// Introduce tells the club who this key is, so that others can find it. So does each later
// login, since the club may have been replaced.
func (s *Session) Introduce(ctx context.Context, e Entry) error {
	s.entry = &e
	return s.logIn(ctx)
}

// Inbox shows the player as online, and returns once its stamp is not the one seen, or after some seconds.
func (s *Session) Inbox(ctx context.Context, seen string) (inbox Inbox, err error) {
	err = s.asMember(ctx, http.MethodGet, "inbox?seen="+url.QueryEscape(seen), nil, &inbox)
	return inbox, err
}

// Decline ends a challenge.
func (s *Session) Decline(ctx context.Context, c Challenge) error {
	return s.asMember(ctx, http.MethodDelete, "challenges/"+url.PathEscape(c.From.Key), nil, new(struct{}))
}
