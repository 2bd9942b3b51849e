package soak

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/json"
	"errors"
	"log/slog"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/play/solver"
	"github.com/logic-highlow/highlow/internal/server/club"
	clubstore "github.com/logic-highlow/highlow/internal/server/club/store"
	"github.com/logic-highlow/highlow/internal/server/daemon"
	"github.com/logic-highlow/highlow/internal/server/referee"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/signaling"
)

const (
	// poolSize is how many connections a club keeps to its database, for a minute after their use.
	poolSize = 8
	// perMatch is what may stay of each, beside what the referee's shelves own up to.
	// The club keeps only a result.
	perMatch = 2 << 10
	// shelveTime is how long the referee keeps a match ready, at a size that it can only guess.
	// From longRun matches on, the heap is weighed after that.
	shelveTime, longRun = 35 * time.Second, 200
)

// A clubSite is a server as "highlow serve" puts it together.
type clubSite struct {
	*signaling.Server
	club  *club.Club
	judge *referee.Referee
	url   string
}

func newClubSite(t *testing.T, database string) *clubSite {
	config := signaling.Config{Secret: bytes.Repeat([]byte("s"), 32), NoRateLimit: true}
	s := &clubSite{judge: referee.New(&config)}
	var err error
	s.club, err = club.Open(t.Context(), club.Config{Database: database}, &config, s.judge)
	rig.Check(t, err)
	s.Server, err = signaling.New(config)
	rig.Check(t, err)
	d, err := daemon.Listen("127.0.0.1:0", s.Server, slog.New(slog.DiscardHandler))
	rig.Check(t, err)
	s.club.Guard(s.Server)
	d.Limit(config)
	d.Keep(s.club)
	s.url = d.URL()
	served := make(chan error)
	go func() { served <- d.Serve(t.Context()) }()
	t.Cleanup(func() {
		err := <-served
		s.judge.Close()
		s.club.Close()
		rig.Check(t, err)
	})
	return s
}

// A pool counts a club's connections to its database, and the files that they hold.
type pool func() (connections, files int)

func TestAClubGivesEverythingBack(t *testing.T) {
	t.Run("sqlite", func(t *testing.T) {
		database := clubstore.FileIn(t.TempDir())
		soakClub(t, database, func() (connections, files int) {
			links, _ := filepath.Glob("/proc/self/fd/*")
			for _, link := range links {
				if path, _ := os.Readlink(link); strings.Contains(path, filepath.Base(database)) {
					files, connections = files+1, connections+strings.Count(path, ".db-wal")
				}
			}
			if files > 2*poolSize+1 { // each has the file and its log, and they share the index
				t.Fatalf("%d connections have %d files", connections, files)
			}
			return connections, files
		})
	})
	t.Run("postgres", func(t *testing.T) {
		database := rig.StartPostgres(t, rig.SharedDir(t)).Database(t)
		conn, err := pgx.Connect(t.Context(), database)
		rig.Check(t, err)
		defer func() { _ = conn.Close(t.Context()) }()
		soakClub(t, database, func() (connections, files int) {
			const others = `SELECT COUNT(*) FROM pg_stat_activity WHERE backend_type = 'client backend' AND datname = current_database() AND pid <> pg_backend_pid()`
			rig.Check(t, conn.QueryRow(t.Context(), others).Scan(&connections))
			return connections, connections
		})
	})
}

func soakClub(t *testing.T, database string, pool pool) {
	s, count := newClubSite(t, database), howMany()
	var members [2 * atOnce]ed25519.PrivateKey
	for i := range members {
		members[i] = newKey()
	}
	for void := range int8(game.VoidSize + 1) { // the coach fills a table for each when it first needs it
		solver.Position{Standing: solver.Standing{Deck: 1}, Left: 1, FaceDown: 1 + void}.Win()
	}
	var mu sync.Mutex
	tally, due := map[string]int{}, map[string]bool{}
	// A connection that is never given back shows as the goroutine of its transaction.
	now := func() held {
		h := measure(s.Server)
		_, files := pool()
		h.files = max(h.files-files, 0)
		// After a slow write, pgx leaves a reader with a connection until its next use.
		stacks := make([]byte, 1<<20)
		h.goroutines -= bytes.Count(stacks[:runtime.Stack(stacks, true)], []byte("(*BGReader).bgRead("))
		return h
	}
	rig.Until(t, "the server", func() bool { return s.ask(t.Context(), "GET", "", nil) == nil })
	time.Sleep(10 * time.Millisecond) // for that request's connection to go
	baseline := now()
	t.Logf("begins with %+v", baseline)

	// play returns how much of the heap is then in use, beside the referee's shelves.
	play := func(first, matches int) int {
		began := time.Now()
		playAll(first, matches, func(number int, yield func()) {
			m := planRated(*seed, number, s, members[:])
			id, err := m.play(t.Context(), yield)
			if err != nil {
				t.Errorf("seed %d, match %d (%s at update %d, with %q): %v", *seed, number, m.abort, m.update, m.spectators, err)
			}
			mu.Lock()
			defer mu.Unlock()
			for _, kind := range append(m.spectators, string(m.abort)) {
				tally[kind]++
			}
			if m.counts() {
				due[id] = true
			}
		})
		t.Logf("%d matches in %v; so far: %v", matches, time.Since(began).Round(time.Millisecond), tally)
		if count >= longRun {
			time.Sleep(shelveTime)
		}
		rig.Until(t, "the ratings", func() bool { return s.club.Stats().Matches >= len(due) })
		heap, shelves := settle(t, baseline, now), s.judge.Stats()
		connections, _ := pool()
		t.Logf("the referee has %d matches in %d KiB, and the club %d, with %d connections", shelves.Matches, shelves.Bytes>>10, s.club.Stats().Matches, connections)
		if connections > poolSize {
			t.Errorf("that is more than %d connections", poolSize)
		}
		return int(heap.HeapAlloc) - shelves.Bytes
	}
	before := play(0, warmUp)
	grown := play(warmUp, count) - before
	t.Logf("beside the shelves, the heap grew by %d bytes a match\n%+v\n%+v", grown/count, s.judge.Stats(), s.club.Stats())
	if grown > heapSlack+count*perMatch {
		t.Errorf("that is %d KiB in all", grown>>10)
	}

	db, err := clubstore.Open(t.Context(), database)
	rig.Check(t, err)
	defer db.Close()
	counted := map[string]bool{}
	rig.Check(t, db.Export(t.Context(), func(*clubstore.Changes) {}, func(match string, _ clubstore.Kept) error {
		counted[match] = true
		return nil
	}))
	if rated := s.club.Stats().Matches; !maps.Equal(counted, due) || rated != len(due) {
		t.Errorf("%d matches should count, but %d are stored and %d rated, or they are others", len(due), len(counted), rated)
	}
}

// ask keeps no connection open.
func (s *clubSite) ask(ctx context.Context, method, route string, body any) error {
	text, _ := json.Marshal(body) // ours has JSON
	request, err := http.NewRequestWithContext(ctx, method, s.url+club.Path+route, bytes.NewReader(text))
	if err != nil {
		return err
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	if _ = response.Body.Close(); response.StatusCode != http.StatusOK {
		return errors.New(response.Status)
	}
	return nil
}
