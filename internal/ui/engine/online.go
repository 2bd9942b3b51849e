package engine

import (
	"context"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/internal/play/practice"
)

// firstPatience allows for a few more tries, since the page came from its server. A
// phone's first socket can fail while its network wakes, or behind Private Relay.
const firstPatience = time.Second

// An online is a player's time with one opponent: the search, the match and its
// rematches. It tells the page "released" when it will store no more, and "ended"
// when its sockets are closed too.
type online struct {
	*lifecycle.Client
	platform  *platform
	store     *store
	stop      context.CancelCauseFunc
	resigning sync.WaitGroup // the saved match that a search has replaced
}

// startOnline takes the record of the saved match, if the request holds one.
func startOnline(page port, request, record []byte) (*online, error) {
	var r struct {
		Server string          `json:"server"`
		Key    []byte          `json:"key"`
		Search *search         `json:"search"` // nil to resume
		Saved  json.RawMessage `json:"saved"`
		Clocks string          `json:"clocks"` // of the saved match
		// SavedKey is the seed that the saved match began under, if that may be another.
		SavedKey []byte `json:"savedKey"`
		// Client, if set, lets another tab take this search over.
		Client string `json:"client"`
		// RelayOnly is the page's switch. A match that began hidden stays so.
		RelayOnly bool `json:"relayOnly"`
	}
	if err := json.Unmarshal(request, &r); err != nil {
		return nil, withCode(link.CodeBadSettings, err)
	}
	if len(r.Key) != ed25519.SeedSize {
		return nil, errDamagedKey
	}
	o := &online{platform: newPlatform(page), store: &store{page: page}}
	var saved savedMatch
	damage := json.Unmarshal(r.Saved, &saved)
	saved.Saved.Record, saved.Saved.Clocks = record, []byte(r.Clocks)
	pending := lifecycle.Pending{Saved: saved.Saved, Server: r.Server, RelayOnly: saved.Search.RelayOnly}
	switch {
	case r.Search != nil:
		if err := r.Search.clean(); err != nil {
			return nil, err
		}
		saved.Search = *r.Search
	case damage != nil || saved.Saved.Pairing.Ticket == "":
		_ = lifecycle.GiveUp(o.store, saved.Saved) // as for a ticket that has expired
		return nil, withCode(link.CodeBadTicket, errors.New("the saved match has no ticket"))
	default:
		o.store.pending = &pending
	}
	s := saved.Search
	s.RelayOnly = s.RelayOnly || r.RelayOnly
	o.store.search = s

	accepted := func() {}
	config := lifecycle.Config{
		Dial: func(ctx context.Context, search driver.Config) (lifecycle.Conn, error) {
			conn, err := o.platform.dial(ctx, search)
			if err == nil {
				accepted()
			}
			return conn, err
		},
		Search: driver.Config{
			Server: r.Server, Name: s.Name, Room: s.Room, Existing: s.Existing, Settings: s.Settings,
			HumansOnly: s.HumansOnly, RelayOnly: s.RelayOnly, Client: r.Client, Rated: s.Rated, Spectators: s.Spectators,
			OnWaiting: func(w link.Waiting) {
				accepted()
				page.post("waiting", 0, wait(w), nil)
			},
		},
		Patience: firstPatience,
		Key:      ed25519.NewKeyFromSeed(r.Key), Rematches: true, Paced: true, Store: o.store, Resumable: true,
		OnUpdate: func(u lifecycle.Update) {
			f := newFrame(practice.Frame{Update: u.Update, Anew: u.Resumed})
			f.InRoom = s.Room != ""
			page.post("frame", 0, f, nil)
		},
	}
	if r.Search != nil && len(r.Saved) > 0 {
		// A mistyped room, or a server that is down, must not cost the player the match.
		former := config
		if len(r.SavedKey) == ed25519.SeedSize {
			former.Key = ed25519.NewKeyFromSeed(r.SavedKey)
		}
		accepted = sync.OnceFunc(func() { o.resign(former, pending) })
	}
	o.Client = lifecycle.New(config)
	var ctx context.Context
	ctx, o.stop = context.WithCancelCause(context.Background())
	go o.run(ctx, page)
	return o, nil
}

// resign frees the store at once, and tells the saved match's opponent meanwhile.
func (o *online) resign(config lifecycle.Config, saved lifecycle.Pending) {
	_ = lifecycle.GiveUp(o.store, saved.Saved) // this store does not fail
	if saved.Saved.Pairing.Ticket == "" {
		return
	}
	config.Dial, config.Search.OnWaiting = o.platform.dial, nil
	o.resigning.Go(func() {
		if r := lifecycle.Resign(context.Background(), config, saved); r.Match != "" {
			o.store.page.post("store_keep", 0, keptOf(r), r.Record)
		}
	})
}

func (o *online) run(ctx context.Context, page port) {
	_, err := o.Play(ctx)
	page.post("released", 0, nil, nil)
	if err != nil && ctx.Err() == nil {
		page.post("failure", 0, failureOf(err), nil)
	}
	o.HangUp()
	o.stop(nil)
	o.resigning.Wait()
	page.post("ended", 0, nil, nil)
}

func (o *online) hear(m Message) { o.platform.hear(m) }

func (o *online) leave(suspend bool) {
	if suspend {
		o.stop(nil)
	} else {
		o.stop(lifecycle.ErrLeave)
	}
}

func (o *online) record() []byte {
	record, _ := o.store.latest()
	return record
}

func (o *online) judged() (judged, error) { return judge(o.store.latest()) }
