package lifecycle

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/driver"
	"github.com/logic-highlow/highlow/internal/play/playout"
	"github.com/logic-highlow/highlow/internal/testing/memconn"
	"github.com/logic-highlow/highlow/peer"
)

const server = "http://localhost:1"

var (
	oneSet  = peer.Settings{Settings: game.Settings{Sets: 1}}
	hasty   = game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) { return v.Default(), nil })
	full    = link.Refusal{Code: link.CodeRoomFull}
	expired = link.Refusal{Code: link.CodeBadTicket}
)

type fakeConn struct {
	peer.Conn
	opponent func() // plays from when the conn is dialled
	parting  string
}

func (*fakeConn) Opponent() string           { return "Ren" }
func (*fakeConn) OpponentIsBot() bool        { return true }
func (*fakeConn) ConnectTime() time.Duration { return 0 }
func (c *fakeConn) Close() error             { c.parting = "closed"; return nil }
func (c *fakeConn) Suspend()                 { c.parting = "suspended" }

type memoryStore struct {
	pending *Pending
	ended   []peer.Result
}

func (s *memoryStore) Pending() (*Pending, error) { return s.pending, nil }

func (s *memoryStore) Begin(m peer.Saved) error {
	m.Record = slices.Clone(m.Record)
	s.pending = &Pending{Saved: m, Server: server}
	return nil
}

func (s *memoryStore) Append(data []byte) error {
	s.pending.Saved.Record = append(s.pending.Saved.Record, data...)
	return nil
}

func (s *memoryStore) KeepClocks(clocks []byte) { s.pending.Saved.Clocks = clocks }

func (s *memoryStore) End(r peer.Result) error {
	s.pending, s.ended = nil, append(s.ended, r)
	return nil
}

// A scene is a client whose dials get the answers in turn, and the last ever after.
type scene struct {
	*Client
	store   memoryStore
	answers []any // errors and *fakeConn
	dials   []driver.Config
}

func newScene(config Config, answers ...any) *scene {
	s := &scene{answers: answers}
	config.Store, config.Search.Server, config.Search.Name = &s.store, server, "Aoi"
	config.Dial = func(_ context.Context, search driver.Config) (Conn, error) {
		answer := s.answers[min(len(s.dials), len(s.answers)-1)]
		s.dials = append(s.dials, search)
		if err, ok := answer.(error); ok {
			return nil, err
		}
		conn := answer.(*fakeConn)
		go conn.opponent()
		return conn, nil
	}
	s.Client = New(config)
	return s
}

// opponent returns a conn to a peer that plays until ctx ends, and then says nothing.
func opponent(ctx context.Context) *fakeConn {
	ours, theirs := memconn.Pair(oneSet)
	return &fakeConn{Conn: ours, opponent: func() { _, _ = peer.Play(ctx, theirs, peer.Config{Name: "Ren", Player: hasty}) }}
}

// stopInMidMatch plays as a person who never moves, and stops for a cause.
func (s *scene) stopInMidMatch(ctx context.Context, cause error, before func()) (Ending, error) {
	ctx, stop := context.WithCancelCause(ctx)
	time.AfterFunc(time.Second, func() {
		before()
		stop(cause)
	})
	defer s.HangUp()
	return s.Play(ctx)
}

// suspended returns a scene with a match in its store.
func suspended(t *testing.T, answers ...any) *scene {
	s := newScene(Config{Resumable: true}, append([]any{opponent(t.Context())}, answers...)...)
	if ending, _ := s.stopInMidMatch(t.Context(), nil, func() {}); !ending.Suspended || s.store.pending == nil {
		t.Fatalf("nothing is suspended: %+v", ending)
	}
	s.store.pending.Saved.Pairing.Ticket = "ticket"
	return s
}

func TestAFullRoomIsTriedAgainOnlyByWhoPlayedThere(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := Config{Player: hasty, Search: driver.Config{Room: "ABCD", Existing: true}}
		stranger := newScene(config, full)
		if _, err := stranger.Play(t.Context()); !errors.Is(err, full) || len(stranger.dials) != 1 {
			t.Errorf("a stranger got %v after %d dials", err, len(stranger.dials))
		}

		s := newScene(config, opponent(t.Context()), full, full, opponent(t.Context()), full)
		for range 2 {
			if ending, err := s.Play(t.Context()); err != nil || ending.Reason != peer.ReasonPlayed {
				t.Fatalf("%+v, %v", ending.Outcome, err)
			}
		}
		if again := s.dials[3]; again.Existing || again.Settings.Sets != 1 {
			t.Errorf("the room is not reopened with its settings: %+v", again)
		}
		if _, err := s.Play(t.Context()); !errors.Is(err, full) || len(s.dials) != 5+roomRetries {
			t.Errorf("%v after %d dials", err, len(s.dials))
		}

		ctx, cancel := context.WithTimeout(t.Context(), roomPause/2)
		defer cancel()
		began := time.Now()
		if _, err := s.Play(ctx); !errors.Is(err, context.DeadlineExceeded) || time.Since(began) != roomPause/2 {
			t.Errorf("stopping took %v: %v", time.Since(began), err)
		}
	})
}

func TestAnOpponentWhoLeavesBeforeTheMatchIsPassedOver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ours, _ := memconn.Pair(oneSet)
		silent := &fakeConn{Conn: ours, opponent: func() {}}
		s := newScene(Config{Player: hasty}, silent, opponent(t.Context()))
		ending, err := s.Play(t.Context())
		if err != nil || ending.Reason != peer.ReasonPlayed || silent.parting != "closed" || len(s.store.ended[0].Record) > 0 {
			t.Errorf("%+v, %v; the first conn is %q", ending.Outcome, err, silent.parting)
		}
	})
}

func TestStoppingInMidMatch(t *testing.T) {
	for name, c := range map[string]struct {
		resumable, unanswered bool
		cause                 error
		parting               string
		verdict               peer.Verdict // of the record, unless it is suspended
		took                  time.Duration
	}{
		"suspends if it can":       {resumable: true, parting: "suspended"},
		"resigns if it cannot":     {parting: "closed", verdict: peer.Valid},
		"resigns if asked to":      {resumable: true, cause: ErrLeave, parting: "closed", verdict: peer.Valid},
		"lingers for no more than": {unanswered: true, parting: "closed", verdict: peer.Unfinished, took: Linger},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				listening, deafen := context.WithCancel(t.Context())
				defer deafen()
				conn := opponent(listening)
				s := newScene(Config{Resumable: c.resumable}, conn)
				var stopped time.Time
				ending, _ := s.stopInMidMatch(t.Context(), c.cause, func() {
					if stopped = time.Now(); c.unanswered {
						deafen()
						synctest.Wait()
					}
				})
				suspends := c.parting == "suspended"
				if conn.parting != c.parting || ending.Suspended != suspends || (s.store.pending != nil) != suspends || time.Since(stopped) != c.took {
					t.Fatalf("%s after %v, with %+v", conn.parting, time.Since(stopped), ending.Outcome)
				}
				if !suspends {
					if report, _ := peer.Verify(bytes.NewReader(s.store.ended[0].Record)); report.Verdict != c.verdict {
						t.Errorf("the record is %s", report.Verdict)
					}
				}
			})
		})
	}
}

func TestLeavingBeforeThePeersHaveMetIsNoLoss(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conn := opponent(t.Context())
		play := conn.opponent
		conn.opponent = func() { time.Sleep(time.Second + Linger/2); play() }
		ending, _ := newScene(Config{Resumable: true}, conn).stopInMidMatch(t.Context(), ErrLeave, func() {})
		if time.Sleep(Linger); ending.Match != "" || conn.parting != "closed" {
			t.Errorf("%s, with %+v", conn.parting, ending.Outcome)
		}
	})
}

// The host may yet restore the server's secret.
func TestATicketRefusedInMidMatchOnlySuspends(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		conn := opponent(t.Context())
		heard, events := conn.Events(), make(chan peer.ConnEvent, 64)
		conn.Conn = tappedConn{conn.Conn, events}
		go func() {
			for cut := time.After(time.Second); ; {
				select {
				case e := <-heard:
					events <- e
				case <-cut:
					events <- peer.ConnEvent{Kind: peer.ConnFailed, Err: expired}
					return
				}
			}
		}()
		s := newScene(Config{Resumable: true}, conn)
		if ending, err := s.Play(t.Context()); !errors.Is(err, expired) || !ending.Suspended || s.store.pending == nil {
			t.Errorf("%+v, %v", ending, err)
		}
	})
}

type tappedConn struct {
	peer.Conn
	events chan peer.ConnEvent
}

func (c tappedConn) Events() <-chan peer.ConnEvent { return c.events }

func TestAMatchThatCannotGoOn(t *testing.T) {
	for name, c := range map[string]struct {
		answer func(t *testing.T) any
		change func(*Pending)
		want   error
		kept   bool
	}{
		"is given up once its ticket has expired": {func(*testing.T) any { return expired }, func(*Pending) {}, ErrExpired, false},
		"is kept for its own server":              {func(*testing.T) any { return expired }, func(p *Pending) { p.Server = "http://localhost:2" }, ErrElsewhere, true},
		"is kept after any other refusal":         {func(*testing.T) any { return full }, func(*Pending) {}, full, true},
		"is kept if it cannot be read":            {func(t *testing.T) any { return opponent(t.Context()) }, func(p *Pending) { p.Saved.Record = []byte("?") }, ErrCannotResume, true},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				answer := c.answer(t)
				s := suspended(t, answer)
				c.change(s.store.pending)
				_, err := s.Play(t.Context())
				if s.HangUp(); !errors.Is(err, c.want) || (s.store.pending != nil) != c.kept || s.dials[1].Ticket != "ticket" {
					t.Fatalf("%v, with %+v in the store", err, s.store.pending)
				}
				if !c.kept && len(s.store.ended[0].Record) == 0 {
					t.Error("the record is lost")
				}
				if conn, ok := answer.(*fakeConn); ok && conn.parting != "suspended" {
					t.Errorf("the conn is %s", conn.parting)
				}
			})
		})
	}
}

func TestADecidedSetIsPlayedOutOnOneCommand(t *testing.T) {
	// Nobody chooses the cards, and about half of all sets are decided early.
	for range 60 {
		var s *scene
		var answered game.State
		var piloted bool
		s = newScene(Config{OnUpdate: func(u Update) {
			switch v := &u.View; {
			case len(v.Legal) > 0 && piloted || u.Refused != "":
				t.Errorf("the player was offered %v, or refused with %q", v.Legal, u.Refused)
			case len(v.Legal) == 0 || v.State() == answered:
			case playout.Winner(v) != game.Nobody && len(v.Deck) > 2:
				piloted = true
				s.Do(peer.Command{Kind: playout.Command})
				s.Do(peer.Command{Kind: playout.Command})
			default:
				answered = v.State()
				s.Do(peer.Command{Kind: peer.CommandAct, Action: v.Legal[0]})
			}
		}}, opponent(t.Context()))
		end, err := s.Play(t.Context())
		if s.HangUp(); err != nil || end.Reason != peer.ReasonPlayed {
			t.Fatalf("it ended as %q: %v", end.Reason, err)
		}
		if piloted {
			return
		}
	}
	t.Error("no set was decided early")
}
