package client

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"errors"
	"sync/atomic"
	"time"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/base/wait"
	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/play/tournament"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/peer"
)

// farewellTime is for a last word to the club.
const farewellTime = 2 * time.Second

var (
	errRemoved   = errors.New("the organiser has removed this player from the tournament")
	errWithdrawn = hint.With(errors.New("this player has been withdrawn from the tournament"), "run the same command to enter again")
	errIdle      = hint.With(errors.New("your clock ran out three times, so you are paused"), "run the same command to play the next round")
)

// An Entrant plays every round of one tournament. The club decides where and when, so
// all it does is to follow its seat. Only Do is safe for concurrent use.
type Entrant struct {
	// OnSeat is told of each change of the seat. OnMatch is told of each time at a table,
	// which may have come to nothing, and its error ends the entrant's run.
	OnSeat  func(clubapi.Seat)
	OnMatch func(Match) error

	config  Config
	key     ed25519.PrivateKey
	club    *clubapi.Session
	id      string
	playing atomic.Pointer[Client]
	// unheard is the last round in which it has had a match that the club did not acknowledge.
	// That table may still seem to wait.
	unheard int
}

// NewEntrant returns one that has not yet entered. Its config's room and settings do not count.
func NewEntrant(config Config, id string) (e *Entrant, err error) {
	e = &Entrant{id: id}
	e.config, e.key = config.settled()
	e.club, err = clubapi.New(config.Dial.Server, e.key, config.Dial.Invitation)
	return e, err
}

// Standings asks for the whole tournament. Call it from a hook, or after Run.
func (e *Entrant) Standings(ctx context.Context) (clubapi.Tournament, error) {
	return e.club.Tournament(ctx, e.id)
}

// Link returns the address of the tournament's page. Call it from a hook, or after Run.
func (e *Entrant) Link() string { return e.club.Link(e.id) }

// Key returns the entrant's public key.
func (e *Entrant) Key() ed25519.PublicKey { return e.key.Public().(ed25519.PublicKey) }

// Do is [lifecycle.Client.Do] for the present match, if there is one.
func (e *Entrant) Do(command peer.Command) {
	if c := e.playing.Load(); c != nil {
		c.Do(command)
	}
}

// Run enters, and returns once the tournament is over. It outlasts any outage. An entrant
// that is stopped keeps its seat, unless its key ends with it.
func (e *Entrant) Run(ctx context.Context) error {
	seat, err := e.enter(ctx)
	if err != nil && e.hasSavedMatch() { // which does not wait for the club
		if err = e.play(ctx, seat); err == nil {
			seat, err = e.enter(ctx)
		}
	}
	if refusal, _ := errors.AsType[link.Refusal](err); refusal.RetryIn > 0 {
		seat, err = persist(ctx, e.config.Notify, e.enter)
	}
	if err != nil {
		return err
	}
	if err = e.follow(ctx, seat); err != nil && e.config.Profile == nil {
		parting, cancel := context.WithTimeout(context.WithoutCancel(ctx), farewellTime)
		defer cancel()
		_, _ = e.club.Withdraw(parting, e.id) // or it is a no-show
	}
	return err
}

// enter also takes back a player who can enter no more, but still has a seat.
func (e *Entrant) enter(ctx context.Context) (clubapi.Seat, error) {
	seat, err := e.club.Enter(ctx, e.id, clubapi.Entry{Name: e.config.Dial.Name, Bot: e.config.Dial.Bot})
	if refusal, _ := errors.AsType[link.Refusal](err); refusal.Code == clubapi.CodeImpossible {
		had, unknown := e.club.Seat(ctx, e.id, "")
		if unknown == nil && had.Rank > 0 && (had.State == tournament.Finished || had.Status == tournament.Out) {
			return had, nil
		}
	}
	return seat, err
}

func (e *Entrant) follow(ctx context.Context, seat clubapi.Seat) (err error) {
	for told := ""; err == nil; {
		if seat.Stamp != told {
			told = seat.Stamp
			e.OnSeat(seat)
		}
		seen := seat.Stamp
		switch {
		case e.hasSavedMatch(), seat.Room != "" && seat.Round != e.unheard:
			seen, err = "", e.play(ctx, seat)
		case seat.State == tournament.Finished:
			return nil
		case seat.Status == tournament.Removed:
			return errRemoved
		case seat.Rank == 0 || seat.Status == tournament.Gone:
			return errWithdrawn
		case seat.Status == tournament.Paused:
			_, _ = e.enter(ctx) // or the next seat says so again
		}
		if err == nil {
			seat, err = persist(ctx, e.config.Notify, func(ctx context.Context) (clubapi.Seat, error) {
				e.config.sendResults(ctx)
				return e.club.Seat(ctx, e.id, seen)
			})
		}
	}
	return err
}

func (e *Entrant) hasSavedMatch() bool {
	if e.config.Profile == nil {
		return false
	}
	pending, err := e.config.Profile.Pending()
	return pending != nil || err != nil // playing it says what is wrong
}

// play returns nil for whatever another look at the seat can mend.
func (e *Entrant) play(ctx context.Context, seat clubapi.Seat) error {
	config := e.config
	config.Dial.Room, config.Dial.Existing, config.Dial.Settings, config.Dial.Rated = seat.Room, false, seat.Settings, true
	if config.OnWaiting = nil; seat.Room == "" { // only to resume, so that it never joins the queue
		config.Dial.Room, config.Dial.Existing = link.NewRoomCode(), true
	}
	c := newClient(config, e.key)
	e.playing.Store(c)
	defer e.playing.Store(nil)
	match, err := c.playOne(ctx)
	if err = cmp.Or(e.OnMatch(match), err); match.Decided() && match.Club.Tournament == e.id {
		if pairing, err := ruling.ReadPairing(match.Unsent.Pairing); err == nil {
			e.unheard = pairing.Table.Round
		}
		if config.Player == nil && match.Cause == peer.CauseLapses && match.Winner != match.Seat {
			_, _ = e.club.Enter(ctx, e.id, clubapi.Entry{Paused: true}) // or it is a no-show
			return cmp.Or(err, errIdle)
		}
	}
	if err == nil || !passes(err) {
		return cmp.Or(c.advise(err), context.Cause(ctx))
	}
	return wait.For(ctx, retryPause)
}

// passes reports whether an error is the table's or the opponent's, and not the player's own.
func passes(err error) bool {
	switch refusal, _ := errors.AsType[link.Refusal](err); refusal.Code {
	case link.CodeNoTable, link.CodeRoomFull, link.CodeNoRoom, link.CodeClubDown:
		return true
	default:
		return link.IsOutage(err) || errors.Is(err, peer.ErrIncompatible) || errors.Is(err, lifecycle.ErrExpired)
	}
}
