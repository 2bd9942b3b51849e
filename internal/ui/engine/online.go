package engine

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"sync/atomic"
	"time"

	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/peer"
)

const (
	// resignPatience is how long a player who leaves waits for the opponent to
	// close the record.
	resignPatience = 500 * time.Millisecond
	maxCommands    = 16
)

var (
	errLeft      = errors.New("the player left")
	errSuspended = errors.New("the player suspended the match")
)

// An online is a player's time with one opponent: the search, the match and its
// rematches. It tells the page "released" when it will store no more, and "ended"
// when its sockets are closed too.
type online struct {
	page     port
	server   string
	key      ed25519.PrivateKey
	platform *platform
	store    *store
	commands chan peer.Command
	stop     context.CancelCauseFunc

	underWay atomic.Bool // there is a match to resign
	leaving  atomic.Bool
}

// startOnline takes the record of the saved match, if the request holds one.
func startOnline(page port, request, record []byte) (*online, error) {
	var r struct {
		Server string          `json:"server"`
		Key    []byte          `json:"key"`
		Search *search         `json:"search"` // nil to resume
		Saved  json.RawMessage `json:"saved"`
		// RelayOnly is the page's switch. A match that began hidden stays so.
		RelayOnly bool `json:"relayOnly"`
	}
	if err := json.Unmarshal(request, &r); err != nil {
		return nil, withCode(link.CodeBadSettings, err)
	}
	if len(r.Key) != ed25519.SeedSize {
		return nil, withCode(codeStorage, errors.New("the stored key is damaged"))
	}
	o := &online{
		page: page, server: r.Server, key: ed25519.NewKeyFromSeed(r.Key),
		platform: newPlatform(page), store: &store{page: page}, commands: make(chan peer.Command, maxCommands),
	}
	var saved savedMatch
	damage := json.Unmarshal(r.Saved, &saved)
	saved.Saved.Record = record
	resume := &saved.Saved
	if r.Search != nil {
		if err := r.Search.clean(); err != nil {
			return nil, err
		}
		if len(r.Saved) > 0 {
			o.store.giveUp(resume)
		}
		saved.Search, resume = *r.Search, nil
	} else if damage != nil || resume.Pairing.Ticket == "" {
		o.store.giveUp(resume)
		return nil, withCode(codeStorage, errors.New("there is no saved match that can go on"))
	}
	saved.Search.RelayOnly = saved.Search.RelayOnly || r.RelayOnly
	o.store.search = saved.Search

	var ctx context.Context
	ctx, o.stop = context.WithCancelCause(context.Background())
	go o.run(ctx, resume)
	return o, nil
}

func (o *online) run(ctx context.Context, resume *peer.Saved) {
	conn, err := o.connect(ctx, resume)
	for err == nil {
		if err = o.play(ctx, conn, resume); !errors.Is(err, peer.ErrNoOpponent) {
			break
		}
		conn.Close()
		resume = nil
		conn, err = o.dialAgain(ctx)
	}
	o.page.post("released", 0, nil, nil)
	if err != nil && ctx.Err() == nil {
		o.page.post("failure", 0, failureOf(err), nil)
	}
	switch {
	case conn == nil:
	case o.store.open:
		conn.Suspend()
	default:
		conn.Close()
	}
	o.stop(nil)
	o.page.post("ended", 0, nil, nil)
}

func (o *online) connect(ctx context.Context, resume *peer.Saved) (*driver.Conn, error) {
	if resume == nil {
		return o.dial(ctx, "", 0)
	}
	conn, err := o.dial(ctx, resume.Pairing.Ticket, link.ResumePatience)
	if hasCode(err, link.CodeBadTicket) || err != nil && errors.Is(context.Cause(ctx), errLeft) {
		o.store.giveUp(resume)
	}
	return conn, err
}

// play leaves the store open only if the match can be resumed.
func (o *online) play(ctx context.Context, conn *driver.Conn, resume *peer.Saved) error {
	defer o.underWay.Store(false)
	for len(o.commands) > 0 {
		<-o.commands // meant for an earlier opponent
	}
	o.store.search.stayWith(conn.Pairing())
	shown := false
	result, err := peer.Play(ctx, conn, peer.Config{
		Name: o.store.search.Name, Key: o.key, Commands: o.commands, Rematches: true, Store: o.store, Resume: resume,
		OnUpdate: func(u peer.Update) {
			o.show(u, conn, !shown && resume != nil)
			shown = true
		},
	})
	switch {
	case resume != nil && !shown:
		o.store.giveUp(resume)
		return withCode(codeStorage, err)
	case o.store.open && (errors.Is(context.Cause(ctx), errLeft) || hasCode(err, link.CodeBadTicket)):
		return cmp.Or(err, o.store.End(result))
	}
	return err
}

func (o *online) show(u peer.Update, conn *driver.Conn, reset bool) {
	o.underWay.Store(u.Match != "" && u.Result == nil)
	if u.Result != nil && o.leaving.Load() {
		o.stop(errLeft)
	}
	if u.Match == "" {
		u.Players[u.View.Seat.Other()] = peer.Identity{Name: conn.Opponent(), Bot: conn.OpponentIsBot()}
	}
	f := newFrame(u)
	f.Reset = reset
	o.page.post("frame", 0, f, nil)
}

func (o *online) hear(m Message) { o.platform.hear(m) }

func (o *online) do(c peer.Command) {
	select {
	case o.commands <- c:
	default: // no hand is that quick, so no match is listening
	}
}

func (o *online) leave(suspend bool) {
	switch {
	case o.leaving.Swap(true):
	case suspend:
		o.stop(errSuspended)
	case o.underWay.Load():
		o.do(peer.Command{Kind: peer.CommandResign})
		time.AfterFunc(resignPatience, func() { o.stop(errLeft) })
	default:
		o.stop(errLeft)
	}
}

func (o *online) record() []byte {
	record, _ := o.store.latest()
	return record
}

func (o *online) review() (review, error) { return reviewRecord(o.store.latest()) }
