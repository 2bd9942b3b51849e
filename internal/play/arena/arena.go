// Package arena plays many seeded matches between two bots, on all cores and
// without network or cryptography, and counts what happened.
package arena

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/logic-highlow/highlow/game"
)

// An Entrant makes one worker's source of players. The source is asked for a
// player before each match, and is closed at the end if it is an [io.Closer].
type Entrant func() (Source, error)

// A Source gives the player for one match. That player must not keep a view.
type Source interface {
	Player(seed uint64) (game.Player, error)
}

// SourceFunc makes a [Source] of a function.
type SourceFunc func(seed uint64) (game.Player, error)

// Player calls f.
func (f SourceFunc) Player(seed uint64) (game.Player, error) { return f(seed) }

// Config says who plays what.
type Config struct {
	A, B     Entrant
	Matches  int
	Seed     uint64
	Settings game.Settings
	// RandomItems drafts at random for both, so that an item's record does not
	// depend on who likes it.
	RandomItems bool
	// Played, if set, counts the matches as they finish.
	Played *atomic.Int64
}

// Run plays the matches. A and B change seats with each. The same config gives
// the same counts on any number of cores. When ctx ends, Run returns the counts
// of the finished matches with the error.
func Run(ctx context.Context, config Config) (Counts, error) {
	if err := config.Settings.Validate(); err != nil {
		return Counts{}, err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	began := time.Now()

	var next atomic.Int64
	var wg sync.WaitGroup
	workers := make([]worker, min(runtime.GOMAXPROCS(0), config.Matches))
	for i := range workers {
		workers[i] = worker{Config: config, counts: newCounts()}
		wg.Go(func() {
			if err := workers[i].run(ctx, &next); err != nil {
				stop(err)
			}
		})
	}
	wg.Wait()

	total := newCounts()
	for i := range workers {
		total.add(&workers[i].counts)
	}
	total.Seconds = time.Since(began).Seconds()
	return total, context.Cause(ctx)
}

type worker struct {
	Config
	sources [2]Source // A's and B's
	counts  Counts
	match   tally
	view    game.View
	draws   *rand.Rand // for RandomItems
}

func (w *worker) run(ctx context.Context, next *atomic.Int64) (err error) {
	for side, entrant := range []Entrant{w.A, w.B} {
		if w.sources[side], err = entrant(); err != nil {
			return err
		}
		if closer, ok := w.sources[side].(io.Closer); ok {
			defer closer.Close() //nolint:errcheck // its matches are over
		}
	}
	w.match.counts = newCounts()
	for {
		n := int(next.Add(1)) - 1
		if n >= w.Matches || ctx.Err() != nil {
			return nil
		}
		if err := w.play(ctx, n); err != nil {
			return fmt.Errorf("match %d: %w", n+1, err)
		}
		w.counts.add(&w.match.counts)
		if w.Played != nil {
			w.Played.Add(1)
		}
	}
}

func (w *worker) play(ctx context.Context, n int) error {
	seeds := rand.New(rand.NewPCG(w.Seed, uint64(n)))
	table, err := game.NewTable(w.Settings, seeds.Uint64())
	if err != nil {
		return err
	}
	seatOfA := game.Seat(n % 2)
	var players [2]game.Player
	for side, source := range w.sources {
		if players[seatOfA^game.Seat(side)], err = source.Player(seeds.Uint64()); err != nil {
			return err
		}
	}
	w.draws = seeds
	w.match.begin(seatOfA)
	for {
		seat := game.Seat(0)
		if !table.Awaits(0) && table.Awaits(1) {
			seat = 1
		}
		view := &w.view
		table.ViewInto(view, seat)
		if seat == 0 { // so that each event is counted once
			w.match.count(view.Events)
		}
		if view.Phase == game.PhaseOver {
			return nil
		}
		action, err := w.choose(ctx, players[seat], view)
		if err == nil {
			err = table.Apply(seat, action)
		}
		if err != nil {
			return fmt.Errorf("%c: %w", 'A'+rune(seat^seatOfA), err)
		}
	}
}

func (w *worker) choose(ctx context.Context, player game.Player, view *game.View) (game.Action, error) {
	if w.RandomItems && len(view.Offer) > 0 {
		return view.Legal[w.draws.IntN(len(view.Legal))], nil
	}
	return player.Choose(ctx, *view)
}
