package referee

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"testing/synctest"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/lifecycle"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/internal/protocol/ledger"
	"github.com/logic-highlow/highlow/internal/protocol/ruling"
	"github.com/logic-highlow/highlow/peer"
)

const server = "http://inner"

var oneSet = peer.Settings{Settings: game.Settings{Sets: 1}}

// A player is a real client on a machine, with a store that outlives each run.
type player struct {
	machine
	store
	search driver.Config
	key    ed25519.PrivateKey
	think  time.Duration

	rematches bool

	client *lifecycle.Client
	stop   context.CancelCauseFunc
	done   chan struct{}
	ending lifecycle.Ending
	err    error

	seen     sync.Mutex
	latest   peer.Update
	resultAt time.Time
	paused   bool // ever
}

func (s *site) newPlayer(number int, room string) *player {
	_, key, _ := ed25519.GenerateKey(nil)
	return &player{
		machine: machine{site: s, address: netip.AddrFrom4([4]byte{198, 51, 100, byte(number)})},
		search:  driver.Config{Server: server, Room: room, Settings: oneSet}, key: key, think: time.Second,
	}
}

// begin returns two players who are in the midst of a match.
func (s *site) begin(prepare ...func(a, b *player)) (a, b *player) {
	a, b = s.newPlayer(1, "ROOM"), s.newPlayer(2, "ROOM")
	for _, f := range prepare {
		f(a, b)
	}
	a.run()
	b.run()
	time.Sleep(3500 * time.Millisecond)
	if u := a.update(); u.View.Phase != game.PhasePlay {
		s.Fatalf("the match is at %v", u.View.Phase)
	}
	return a, b
}

func (p *player) config() lifecycle.Config {
	return lifecycle.Config{
		Dial: func(ctx context.Context, search driver.Config) (lifecycle.Conn, error) {
			return driver.Dial(ctx, &p.machine, search)
		},
		Search: p.search, Key: p.key, Store: &p.store, Resumable: true, Rematches: p.rematches,
		Player: game.PlayerFunc(func(ctx context.Context, v game.View) (game.Action, error) {
			select {
			case <-time.After(p.think):
			case <-ctx.Done():
			}
			if call := (game.Action{Kind: game.High}); v.Allows(call) {
				return call, nil
			}
			return v.Default(), nil
		}),
		OnUpdate: func(u lifecycle.Update) {
			p.seen.Lock()
			defer p.seen.Unlock()
			p.paused = p.paused || u.Paused
			if p.latest = u.Update; u.Result != nil && p.resultAt.IsZero() {
				p.resultAt = time.Now()
			}
		},
	}
}

func (p *player) run() {
	var ctx context.Context
	ctx, p.stop = context.WithCancelCause(p.Context())
	p.client, p.done = lifecycle.New(p.config()), make(chan struct{})
	done := p.done
	p.Cleanup(func() { <-done })
	go func() {
		defer close(done)
		defer p.client.HangUp()
		p.ending, p.err = p.client.Play(ctx)
	}()
	synctest.Wait()
}

func (p *player) update() peer.Update {
	synctest.Wait()
	p.seen.Lock()
	defer p.seen.Unlock()
	return p.latest
}

func (p *player) stepAway() {
	p.stop(nil)
	<-p.done
	synctest.Wait()
}

func (p *player) resignAndGoHome() {
	p.stop(lifecycle.ErrLeave)
	<-p.done
	synctest.Wait()
}

// result waits for the player's end, and says how long after since it was shown.
func (p *player) result(since time.Time) (peer.Result, time.Duration) {
	p.Helper()
	select {
	case <-p.done:
	case <-time.After(time.Hour):
	}
	if p.update().Result == nil || p.err != nil {
		p.Fatalf("no result, but the error %v", p.err)
	}
	return p.ending.Result, p.resultAt.Sub(since)
}

// winsByAbsence checks for a win in that span from since, and for its ruling if there is a referee.
func (p *player) winsByAbsence(since time.Time, least, most time.Duration) {
	p.Helper()
	r, took := p.result(since)
	if r.Winner != r.Seat || r.Reason != peer.ReasonAbandoned || took < least || took > most || r.Refereed == p.plain {
		p.Fatalf("seat %d has winner %d (%s) after %v, refereed %t", r.Seat, r.Winner, r.Reason, took, r.Refereed)
	}
	if r.Refereed {
		p.checkRuling(r, ruling.Forfeit)
	}
}

func (s *site) checkRuling(r peer.Result, reason ruling.Reason) {
	s.Helper()
	l, err := ledger.Read(r.Record, game.Nobody, nil)
	if err != nil {
		s.Fatal(err)
	}
	given, err := ruling.Verify(r.Ruling, l)
	if err != nil || given.Winner != r.Winner || given.Reason != reason || !given.Key.Equal(s.referee.Key()) {
		s.Fatalf("the ruling is %+v: %v", given, err)
	}
}

func (s *site) checkValid(results ...peer.Result) {
	s.Helper()
	for _, r := range results {
		if report, _ := peer.Verify(bytes.NewReader(r.Record)); report.Verdict != peer.Valid || report.Winner != results[0].Winner || r.Winner != report.Winner {
			s.Fatalf("seat %d has winner %d (%s), and its record is %s: %s", r.Seat, r.Winner, r.Reason, report.Verdict, report.Detail)
		}
	}
}

type store struct {
	pending *lifecycle.Pending
	written atomic.Pointer[peer.Saved] // the latest, for a test to read while the player runs
}

func (s *store) Pending() (*lifecycle.Pending, error) { return s.pending, nil }
func (s *store) KeepClocks(clocks []byte)             { s.pending.Saved.Clocks = clocks }

func (s *store) Begin(m peer.Saved) error {
	m.Record = slices.Clone(m.Record)
	s.pending = &lifecycle.Pending{Saved: m, Server: server}
	s.written.Store(&m)
	return nil
}

func (s *store) Append(data []byte) error {
	s.pending.Saved.Record = append(s.pending.Saved.Record, data...)
	s.written.Store(new(s.pending.Saved))
	return nil
}

func (s *store) End(peer.Result) error {
	s.pending = nil
	return nil
}
