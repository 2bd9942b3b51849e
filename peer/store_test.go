package peer_test

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"errors"
	"math/rand/v2"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/testing/memconn"
	"github.com/logic-highlow/highlow/peer"
)

// A fillingStore fails at one write, of which it keeps a part.
type fillingStore struct {
	saved  *peer.Saved
	writes int // before that one
}

func (s *fillingStore) write() error {
	if s.writes--; s.writes == -1 {
		return errFull
	}
	return nil
}

func (s *fillingStore) Begin(m peer.Saved) error {
	err := s.write()
	if err == nil {
		m.Record = bytes.Clone(m.Record)
		s.saved = &m
	}
	return err
}

func (s *fillingStore) Append(data []byte) error {
	err := s.write()
	if err != nil {
		data = data[:len(data)*2/3]
	}
	s.saved.Record = append(s.saved.Record, data...)
	return err
}

func (s *fillingStore) End(peer.Result) error { return s.write() }

// playStored stops both seats when one fails. The attempt decides their choices,
// so that a resumed seat does not happen to sign what it signed before.
func playStored(t *testing.T, stores [2]*fillingStore, attempt byte) (results [2]peer.Result, errs [2]error) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		var conns [2]peer.Conn
		conns[0], conns[1] = memconn.Pair(peer.Settings{Settings: game.Settings{Sets: 1}})
		var wg sync.WaitGroup
		for seat, store := range stores {
			config := peer.Config{
				Key: ed25519.NewKeyFromSeed(bytes.Repeat([]byte{byte(seat)}, ed25519.SeedSize)), Store: store, Resume: store.saved,
				Rand: rand.NewChaCha8([32]byte{byte(seat), attempt}),
				Player: game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) {
					return v.Legal[int(attempt)%len(v.Legal)], nil
				}),
			}
			wg.Go(func() {
				if results[seat], errs[seat] = peer.Play(ctx, conns[seat], config); errs[seat] != nil {
					cancel()
				}
			})
		}
		wg.Wait()
	})
	return results, errs
}

func TestMatchGoesOnAfterAnyWriteFails(t *testing.T) {
	t.Parallel()
	stride := 1
	if testing.Short() {
		stride = 13
	}
	for write := 0; ; write += stride {
		seat := write % 2
		stores := [2]*fillingStore{{writes: -1}, {writes: -1}}
		stores[seat].writes = write
		stopped, errs := playStored(t, stores, 0)
		if stores[seat].writes >= 0 {
			t.Logf("a match has about %d writes", write)
			return
		}
		if !errors.Is(errs[seat], errFull) {
			t.Fatalf("write %d: error %v", write, errs[seat])
		}
		results, errs := playStored(t, stores, 1)
		for i, r := range results {
			report, _ := peer.Verify(bytes.NewReader(r.Record))
			if errs[i] != nil || report.Verdict != peer.Valid || report.StateHash != results[0].StateHash {
				t.Fatalf("write %d: seat %d has error %v, and a record that is %s: %s", write, i, errs[i], report.Verdict, report.Detail)
			}
			if !bytes.HasPrefix(r.Record, stopped[i].Record) {
				t.Fatalf("write %d: seat %d gave out a record that it went on to contradict", write, i)
			}
		}
	}
}
