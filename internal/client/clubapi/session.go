// Package clubapi speaks to a club's routes for tournaments, challenges and results, and has the JSON that they take and give.
package clubapi

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/socket"
	"github.com/logic-highlow/highlow/internal/protocol/identity"
)

// TokenHeader carries a login's token.
const TokenHeader = "Highlow-Token"

// The codes of refusals that a session deals with, or explains.
const (
	CodeBadToken     link.Code = "bad_token"
	CodeStranger     link.Code = "stranger"
	CodeNotOrganiser link.Code = "not_organiser"
	CodeImpossible   link.Code = "impossible"
)

const (
	// answerTime outlasts a question that waits for news.
	answerTime = 40 * time.Second
	// maxAnswer is more than the largest tournament.
	maxAnswer = 16 << 20
	// MaxListed ends a list of tournaments, whatever the server says.
	MaxListed = 10_000
	pageSize  = 200
)

// A Session is one key's business with one club. It logs in when it has to. It is not
// safe for concurrent use.
type Session struct {
	route      socket.Route
	key        ed25519.PrivateKey
	invitation string
	token      string
	entry      *Entry // once it has been introduced
}

// New returns a session with the club of a page. With no key it can only read.
func New(page string, key ed25519.PrivateKey, invitation string) (*Session, error) {
	route, err := socket.NewRoute(page)
	return &Session{route: route, key: key, invitation: invitation}, err
}

// Create makes a tournament.
func (s *Session) Create(ctx context.Context, order Order) (t Tournament, err error) {
	err = s.asMember(ctx, http.MethodPost, "tournaments", order, &t)
	return t, err
}

// Tournament returns one as it stands.
func (s *Session) Tournament(ctx context.Context, id string) (t Tournament, err error) {
	err = s.ask(ctx, http.MethodGet, "tournaments/"+id, nil, &t)
	return t, err
}

// List returns the tournaments that are on, and then those that have finished, the newest first.
// It stops after [MaxListed] of those, and reports whether there are more.
func (s *Session) List(ctx context.Context) (all []Heading, more bool, _ error) {
	next, listed := "", map[string]bool{}
	for range MaxListed / pageSize {
		var page struct {
			Tournaments []Heading
			Next        string
		}
		if err := s.ask(ctx, http.MethodGet, fmt.Sprintf("tournaments?limit=%d&next=%s", pageSize, url.QueryEscape(next)), nil, &page); err != nil {
			return nil, false, err
		}
		for _, t := range page.Tournaments {
			if !listed[t.ID] { // one may finish between two pages
				all, listed[t.ID] = append(all, t), true
			}
		}
		if next = page.Next; next == "" {
			break
		}
	}
	return all, next != "", nil
}

// Act does something as the organiser.
func (s *Session) Act(ctx context.Context, id string, a Action) (t Tournament, err error) {
	err = s.asMember(ctx, http.MethodPost, "tournaments/"+id+"/actions", a, &t)
	return t, err
}

// Enter asks for a seat, or to have it back.
func (s *Session) Enter(ctx context.Context, id string, e Entry) (seat Seat, err error) {
	err = s.asMember(ctx, http.MethodPut, "tournaments/"+id+"/seat", e, &seat)
	return seat, err
}

// Withdraw gives the seat up.
func (s *Session) Withdraw(ctx context.Context, id string) (seat Seat, err error) {
	err = s.asMember(ctx, http.MethodDelete, "tournaments/"+id+"/seat", nil, &seat)
	return seat, err
}

// Seat returns it once its stamp is not the one seen, or after some seconds.
func (s *Session) Seat(ctx context.Context, id, seen string) (seat Seat, err error) {
	err = s.asMember(ctx, http.MethodGet, "tournaments/"+id+"/seat?seen="+url.QueryEscape(seen), nil, &seat)
	return seat, err
}

func (s *Session) asMember(ctx context.Context, method, path string, body, answer any) error {
	if s.token != "" {
		err := s.ask(ctx, method, path, body, answer)
		if refusal, _ := errors.AsType[link.Refusal](err); refusal.Code != CodeBadToken && refusal.Code != CodeStranger {
			return err
		}
	}
	if err := s.logIn(ctx); err != nil {
		return err
	}
	return s.ask(ctx, method, path, body, answer)
}

func (s *Session) logIn(ctx context.Context) error {
	var said struct{ Challenge, Token string }
	if err := s.ask(ctx, http.MethodGet, "login", nil, &said); err != nil {
		return err
	}
	host := strings.Split(s.route.Page(), "/")[2]
	err := s.ask(ctx, http.MethodPost, "login", map[string]any{
		"key": s.key.Public(), "challenge": said.Challenge, "host": host, "proof": identity.Login.Prove(s.key, said.Challenge, host),
		"invitation": s.invitation, "join": true,
	}, &said)
	if s.token = said.Token; err == nil && s.entry != nil {
		if err = s.ask(ctx, http.MethodPut, "me/name", s.entry, new(struct{})); err != nil {
			s.token = ""
		}
	}
	return err
}

func (s *Session) ask(ctx context.Context, method, path string, body, answer any) error {
	asking, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	var text []byte
	if body != nil {
		text, _ = json.Marshal(body) // ours all have JSON
	}
	err := s.send(asking, method, path, text, func(body io.Reader) error { return json.NewDecoder(io.LimitReader(body, maxAnswer)).Decode(answer) })
	return cmp.Or(context.Cause(ctx), err)
}

// send returns a [link.Refusal] for the club's own answer, and any other error for a
// server that was not reached.
func (s *Session) send(ctx context.Context, method, path string, body []byte, read func(io.Reader) error) error {
	var refused error
	route, err := s.route.Follow(func(r socket.Route) (*http.Response, error) {
		header := http.Header{}
		if s.token != "" && r.Page() == s.route.Page() {
			header.Set(TokenHeader, s.token)
		}
		response, err := r.Request(ctx, method, strings.TrimSuffix("v1/club/"+path, "/"), header, body, read)
		if response != nil && response.StatusCode != http.StatusOK {
			refused = refusalIn(response)
		}
		return response, err
	})
	if err == nil || refused != nil {
		s.route = route
	}
	return cmp.Or(refused, err)
}

func refusalIn(response *http.Response) error {
	var said link.Message
	if json.NewDecoder(response.Body).Decode(&said) != nil || said.Code == "" {
		if response.StatusCode != http.StatusNotFound {
			return nil
		}
		return hint.With(link.Refusal{Code: link.CodeNoClub, Text: "the server keeps no club, or is too old for this"}, "check its address, or ask its host")
	}
	refusal := link.Refusal{Code: said.Code, Text: fmt.Sprintf("%.300s", said.Detail)}
	switch said.Code {
	case link.CodeClubDown, link.CodeTooFast:
		refusal.RetryIn = time.Second
		return hint.With(refusal, "try again in a minute")
	case CodeNotOrganiser:
		return hint.With(refusal, "give the --data-dir that it was made with")
	default:
	}
	return hint.With(refusal, "%s", cmp.Or(said.Code.ClubAdvice(), `"highlow tournament list" and "show" say how things stand`))
}
