// Package arena plays many seeded matches between bots, on all cores and without
// network or cryptography: a [Duel] of two, or a [League] of more.
package arena

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"sync/atomic"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/base/parallel"
	"github.com/logic-highlow/highlow/internal/play/bot"
)

// A Bot is one who plays.
type Bot struct {
	Name string // fit for a record, and unlike the others'
	// Open gives each worker a source of its own, which is closed later if it is an [io.Closer].
	Open func() (Source, error)
}

// A Source gives the player for one match. That player must not keep a view. It is told
// of the end if it is a [bot.Finisher].
type Source interface {
	Player(seed uint64) (game.Player, error)
}

// SourceFunc makes a [Source] of a function.
type SourceFunc func(seed uint64) (game.Player, error)

// Player calls f.
func (f SourceFunc) Player(seed uint64) (game.Player, error) { return f(seed) }

// Level returns a built-in bot.
func Level(level string) Bot {
	source := SourceFunc(func(seed uint64) (game.Player, error) { return bot.New(level, seed) })
	return Bot{level, func() (Source, error) { return source, nil }}
}

// Config says who plays what. The same config gives the same matches on any number of cores.
type Config struct {
	Bots     []Bot
	Matches  int // for each pair of them, who change seats with each
	Seed     uint64
	Settings game.Settings
	// RandomItems drafts at random for both, so that an item's record does not
	// depend on who likes it.
	RandomItems bool
	// Paired plays each deal twice, once from each seat. Matches must then be even.
	Paired   bool
	LuckFree bool // measures each match's luck
	Only     int  // if set, the number of the one match to play, from 1

	Records string    // if set, the directory in which to keep each match
	Log     io.Writer // if set, takes a line for each choice
	// Played, if set, counts the matches as they finish.
	Played *atomic.Int64
}

// Total returns how many matches there are to number.
func (c *Config) Total() int { return c.Matches * len(c.Bots) * (len(c.Bots) - 1) / 2 }

// A fixture is a match that is to be played. Its sides are A and B.
type fixture struct {
	number  int    // from 1
	bots    [2]int // by side
	deal    uint64 // no two pairs share one, or a bot could learn it from the first
	seatOfA game.Seat
}

// fixtures has all of one pair's matches before the next, so that a worker needs only two programs at a time.
func (c *Config) fixtures() iter.Seq[fixture] {
	return func(yield func(fixture) bool) {
		first := 0
		for a := range c.Bots {
			for b := a + 1; b < len(c.Bots); b, first = b+1, first+c.Matches {
				from, to := first, first+c.Matches
				if c.Only > 0 {
					from, to = max(from, c.Only-1), min(to, c.Only)
				}
				for n := from; n < to; n++ {
					f := fixture{n + 1, [2]int{a, b}, uint64(n), game.Seat((n - first) % 2)}
					if c.Paired {
						f.deal /= 2
					}
					if !yield(f) {
						return
					}
				}
			}
		}
	}
}

// matchesAhead lets the other cores go on while one waits for a slow program.
const matchesAhead = 128

// play gives take each match in order, until it says that it has enough. With a bench,
// a bot's fault forfeits its match; without, it is the error.
func (c *Config) play(ctx context.Context, bench *bench, take func(*match) (enough bool)) error {
	if err := c.Settings.Validate(); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	for m := range parallel.MapWith(c.fixtures(), matchesAhead, func() (func(fixture) *match, func()) {
		w := &worker{Config: c, sources: map[int]Source{}}
		return func(f fixture) *match {
			if m := bench.walkover(c, f); m != nil {
				return m
			}
			return w.play(ctx, f)
		}, w.closeAll
	}) {
		m = cmp.Or(bench.walkover(c, m.fixture), m) // a worker may have been ahead
		bench.note(m)
		err := cmp.Or(context.Cause(ctx), m.err)
		if err == nil {
			err = c.accept(m, bench != nil)
		}
		if err != nil || take(m) {
			stop() // the loop's end waits for the workers
			return err
		}
	}
	return nil
}

func (c *Config) accept(m *match, forfeits bool) error {
	fatal := m.fault != nil && !forfeits
	if !fatal || !m.atOnce { // a mistyped command leaves nothing in the way of the right one
		if err := c.keep(m); err != nil {
			return err
		}
	}
	if fatal {
		return &Fault{m.number, m.atOnce, fmt.Errorf("%c: %w", 'A'+rune(1-m.winner), m.fault)}
	}
	if c.Played != nil {
		c.Played.Add(1)
	}
	return nil
}

// A Fault is a bot's failure to play a match.
type Fault struct {
	Match  int
	AtOnce bool // before its first move, so not because of that match
	Err    error
}

func (f *Fault) Error() string { return fmt.Sprintf("match %d: %v", f.Match, f.Err) }
func (f *Fault) Unwrap() error { return f.Err }
