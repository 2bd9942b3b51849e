package peer_test

import (
	"bytes"
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/testing/memconn"
	"github.com/logic-highlow/highlow/peer"
)

var cautious = game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) { return v.Default(), nil })

// playBoth runs both seats to their end, in a bubble with a fake clock.
func playBoth(t *testing.T, configs func() [2]peer.Config) (results [2]peer.Result, errs [2]error) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		var conns [2]peer.Conn
		conns[0], conns[1] = memconn.Pair(peer.Settings{Settings: game.Settings{Sets: 1}})
		var wg sync.WaitGroup
		for seat, cfg := range configs() {
			wg.Go(func() { results[seat], errs[seat] = peer.Play(ctx, conns[seat], cfg) })
		}
		wg.Wait()
	})
	return results, errs
}

func TestFailingBotResigns(t *testing.T) {
	t.Parallel()
	broken := errors.New("broken")
	for want, bot := range map[error]game.PlayerFunc{
		broken:          func(context.Context, game.View) (game.Action, error) { return game.Action{}, broken },
		game.ErrIllegal: func(context.Context, game.View) (game.Action, error) { return game.Action{Kind: game.Fold}, nil },
		nil: func(ctx context.Context, _ game.View) (game.Action, error) {
			<-ctx.Done() // three lapses
			return game.Action{}, ctx.Err()
		},
	} {
		results, errs := playBoth(t, func() [2]peer.Config { return [2]peer.Config{{Player: bot}, {Player: cautious}} })
		if !errors.Is(errs[0], want) || errs[1] != nil {
			t.Errorf("errors %v, want %v", errs, want)
		}
		for _, r := range results {
			if r.Winner != 1 || r.Reason != peer.ReasonResigned {
				t.Errorf("%v: %+v", want, r.Outcome)
			}
		}
	}
}

type memoryStore struct {
	saved   peer.Saved
	ended   []peer.Result
	appends int // that succeed
}

var errFull = errors.New("disk full")

func (s *memoryStore) Begin(m peer.Saved) error { s.saved = m; return nil }
func (s *memoryStore) End(r peer.Result) error  { s.ended = append(s.ended, r); return nil }

func (s *memoryStore) Append(data []byte) error {
	if s.appends--; s.appends < 0 {
		return errFull
	}
	s.saved.Record = append(s.saved.Record, data...)
	return nil
}

func TestNothingIsSentThatWasNotStored(t *testing.T) {
	t.Parallel()
	store := &memoryStore{appends: 12}
	results, errs := playBoth(t, func() [2]peer.Config {
		return [2]peer.Config{{Player: cautious, Store: store}, {Player: cautious}}
	})
	if !errors.Is(errs[0], errFull) || len(store.ended) > 0 {
		t.Fatalf("error %v, %d matches ended", errs[0], len(store.ended))
	}
	report, _ := peer.Verify(bytes.NewReader(results[1].Record))
	stored, _ := peer.Verify(bytes.NewReader(store.saved.Record))
	if results[1].Reason != peer.ReasonAbandoned || report.Moves > stored.Moves+1 || !report.Owing[0] {
		t.Errorf("the opponent has %+v\nthe store has %+v", report, stored)
	}
}

// screen plays the defaults through commands, and offers one rematch.
func screen(store peer.Store) peer.Config {
	commands := make(chan peer.Command, 8)
	var acted game.State
	offered := false
	return peer.Config{Commands: commands, Rematches: true, Store: store, OnUpdate: func(u peer.Update) {
		if len(u.View.Legal) > 0 && u.View.State() != acted {
			acted = u.View.State()
			commands <- peer.Command{Kind: peer.CommandAct, Action: u.View.Default()}
		}
		if u.Result != nil && !offered {
			offered = true
			commands <- peer.Command{Kind: peer.CommandRematch}
		}
	}}
}

func TestRematchIsANewMatch(t *testing.T) {
	t.Parallel()
	store := &memoryStore{appends: 1000}
	results, errs := playBoth(t, func() [2]peer.Config { return [2]peer.Config{screen(store), screen(nil)} })
	if errs != [2]error{} || len(store.ended) != 2 {
		t.Fatalf("errors %v, %d matches", errs, len(store.ended))
	}
	first, second := store.ended[0], store.ended[1]
	if first.Match == second.Match || second.Match != results[1].Match || second.Reason != peer.ReasonPlayed {
		t.Errorf("%+v\n%+v", first.Outcome, second.Outcome)
	}
	if !bytes.Equal(store.saved.Record, second.Record) {
		t.Error("the store holds another record than the result")
	}
}

// answering resigns once the match has begun, and then offers a rematch.
func answering(resigns bool, onUpdate func(peer.Update)) peer.Config {
	commands := make(chan peer.Command, 2)
	offered := false
	return peer.Config{Commands: commands, Rematches: true, OnUpdate: func(u peer.Update) {
		if u.Match != "" && resigns {
			resigns = false
			commands <- peer.Command{Kind: peer.CommandResign}
		}
		if u.Result != nil && !offered {
			offered = true
			commands <- peer.Command{Kind: peer.CommandRematch}
		}
		onUpdate(u)
	}}
}

func TestNoRematchBeginsOnceTheContextHasEnded(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		a, b := memconn.Pair(peer.Settings{})
		go func() { _, _ = peer.Play(t.Context(), b, answering(true, func(peer.Update) {})) }()
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		r, err := peer.Play(ctx, a, answering(false, func(u peer.Update) {
			if u.Rematch == [2]bool{true, true} {
				cancel()
			}
		}))
		if err != nil || r.Reason != peer.ReasonResigned {
			t.Errorf("it ended as %s: %v", r.Reason, err)
		}
	})
}

func TestPlayWaitsForAChoiceThatItHasCalledOff(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		a, b := memconn.Pair(peer.Settings{})
		go func() { _, _ = peer.Play(t.Context(), b, answering(true, func(peer.Update) {})) }()
		finished := false
		_, err := peer.Play(t.Context(), a, peer.Config{Player: game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) {
			time.Sleep(time.Second / 2)
			finished = true
			return v.Default(), nil
		})})
		if err != nil || !finished {
			t.Errorf("the bot has finished: %t; %v", finished, err)
		}
	})
}
