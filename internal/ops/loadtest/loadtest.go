// Package loadtest loads a server as many players would, and reports how it
// coped. It uses only private rooms, so it never meets a real player.
package loadtest

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client/link"
	"github.com/logic-highlow/highlow/internal/client/link/socket"
)

// maxFailuresInARow ends a stage: more would teach nothing, and only burden a
// server that has said no.
const maxFailuresInARow = 100

// Config says how much load to make. The stages run in the order of its fields.
type Config struct {
	Server string // the address of its page

	Waiting  int           // clients that wait alone in a room until the end
	Pairings int           // each with the signals that open a data channel
	Matches  int           // whole ones, between bots
	Hold     time.Duration // for which the waiting clients then stay

	Concurrency int           // joins, pairings or matches in progress
	Timeout     time.Duration // for each answer of the server
	Loopback    bool          // keeps WebRTC on the loopback interface
	RelayOnly   bool          // plays the matches through the server

	// Progress, if set, is called as each stage begins, and stop as it ends.
	Progress func(stage string, done *atomic.Int64, total int) (stop func())
}

// A test is one run.
type test struct {
	Config
	route    socket.Route
	failures failures
	waiters  sync.WaitGroup
}

// Run returns an error only if the server takes no client at all. When ctx ends,
// it reports what it has.
func Run(ctx context.Context, config Config) (Report, error) {
	route, err := socket.NewRoute(config.Server)
	if err != nil {
		return Report{}, err
	}
	t := &test{Config: config, route: route}
	if err := t.probe(ctx); err != nil {
		return Report{}, err
	}
	present, leave := context.WithCancel(ctx)
	var r Report
	r.Waiting = t.run(ctx, "waiting", t.Waiting, func(_ string, s *Stage) error { return t.wait(present, s) })
	r.Pairings = t.run(ctx, "pairings", t.Pairings, func(room string, s *Stage) error { return t.pair(ctx, room, s) })
	r.Matches = t.run(ctx, "matches", t.Matches, func(room string, s *Stage) error { return t.play(ctx, room, s) })
	t.hold(ctx)
	leave()
	t.waiters.Wait()
	r.Failures, r.Interrupted = t.failures.list(), ctx.Err() != nil
	return r, nil
}

func (t *test) probe(ctx context.Context) error {
	s, err := t.join(ctx, link.NewRoomCode(), link.TypeWaiting)
	if err == nil {
		s.leave()
		t.route = s.route // so that no latency has a redirect in it
		return nil
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if hint.Of(err) != "" { // no socket opened, which no load has caused
		return err
	}
	f := explain(err)
	return hint.With(fmt.Errorf("%s takes no client: %s", t.route, f.Detail), "%s", f.Hint)
}

// run does one stage's job total times. A worker keeps its room for as long as
// all goes well there, since the server counts each new code as a guess.
func (t *test) run(ctx context.Context, name string, total int, job func(room string, s *Stage) error) *Stage {
	if total == 0 || ctx.Err() != nil {
		return nil
	}
	var begun, ended, failedInARow atomic.Int64
	defer t.show(name, &ended, total)()
	stage, start := &Stage{Asked: total, times: map[string][]time.Duration{}}, time.Now()
	var workers sync.WaitGroup
	for range min(t.Concurrency, total) {
		workers.Go(func() {
			room := link.NewRoomCode()
			for ctx.Err() == nil && failedInARow.Load() < maxFailuresInARow && begun.Add(1) <= int64(total) {
				err := job(room, stage)
				switch {
				case err == nil:
					failedInARow.Store(0)
				case ctx.Err() != nil:
					return
				default:
					failedInARow.Add(1)
					t.failures.add(explain(err))
					room = link.NewRoomCode()
				}
				stage.count(err)
				ended.Add(1)
			}
		})
	}
	workers.Wait()
	stage.finish(time.Since(start))
	return stage
}

func (t *test) hold(ctx context.Context) {
	if t.Hold == 0 || ctx.Err() != nil {
		return
	}
	var seconds atomic.Int64
	defer t.show("seconds of holding", &seconds, int((t.Hold+time.Second-1)/time.Second))()
	ctx, cancel := context.WithTimeout(ctx, t.Hold)
	defer cancel()
	for ticks := time.Tick(time.Second); ; seconds.Add(1) {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
	}
}

func (t *test) show(stage string, done *atomic.Int64, total int) (stop func()) {
	if t.Progress == nil {
		return func() {}
	}
	return t.Progress(stage, done, total)
}
