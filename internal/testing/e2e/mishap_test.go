package e2e

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"sync"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/draft"
	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
	"github.com/logic-highlow/highlow/peer/rtc"
)

var (
	mishaps    = flag.Int("mishaps", len(aims)*len(faults), "matches in which a peer is killed or cut off")
	mishapSeed = flag.Uint64("mishap-seed", 1, "decides where in those matches")
)

func TestEveryMishapIsSurvived(t *testing.T) {
	count := *mishaps
	if testing.Short() {
		count = len(faults)
	}
	_, url := rig.StartServer(t, "--no-rate-limit")
	var mu sync.Mutex
	tally := map[string]int{}
	var matches sync.WaitGroup
	places := make(chan struct{}, 8) // a match spends most of its time waiting
	for i := range count {
		m := &mishap{
			url: url, room: fmt.Sprint("ROOM", i), aim: aims[i%len(aims)], fault: faults[i%len(faults)],
			random: rand.New(rand.NewPCG(*mishapSeed, uint64(i))),
		}
		places <- struct{}{}
		matches.Go(func() {
			defer func() { <-places }()
			t.Run(fmt.Sprintf("%d %s %v", i, m.aim.name, m.fault), func(t *testing.T) {
				resumed := m.run(t)
				mu.Lock()
				defer mu.Unlock()
				tally[m.aim.name]++
				tally[m.fault.String()]++
				if !resumed {
					tally["over for the opponent"]++
				}
			})
		})
	}
	matches.Wait()
	t.Log(tally)
}

// A mishap is a match between a bot's process, which suffers, and an opponent in
// the test's own, which holds still meanwhile. As the peers move in lockstep, the
// bot is then at most a message from the moment that was aimed at.
type mishap struct {
	url, room string
	aim       aim
	fault     fault
	random    *rand.Rand

	struck, over bool
	due          chan struct{} // the opponent has reached the moment
	done         chan struct{} // the fault has happened
}

// run reports whether the peers had to meet again.
func (m *mishap) run(t *testing.T) (resumed bool) {
	dir, wire := t.TempDir(), rig.NewWire(t, m.url)
	flags := []string{"--data-dir", dir, "--room", m.room, "--level", "random"}
	if m.fault.path == peer.WebSocket {
		flags = append(flags, "--relay-only")
	}
	settings := peer.Settings{}.WithDefaults()
	if m.random.IntN(2) == 0 {
		settings.Draft = draft.Alternating
	}
	flags = append(flags, "--draft", settings.Draft.String())

	// Whoever opens the room has seat 0.
	var bot *rig.Process
	config := rtc.Config{Server: m.url, Name: "Ren", Room: m.room, Settings: settings, Loopback: true}
	start := sync.OnceFunc(func() { bot = startBot(t, wire.URL, flags...) })
	if config.OnWaiting = func(int) { start() }; m.random.IntN(2) == 0 {
		start()
		bot.Await(&bot.Stderr, "waiting for an opponent")
	}
	conn := watch(t, dialWith(t, config))
	result := m.oppose(t, conn)

	rig.Receive(t, m.due)
	if m.random.IntN(3) > 0 {
		close(conn.lose)
	}
	time.Sleep(time.Duration(m.random.IntN(3)*m.random.IntN(1500)) * time.Microsecond)
	if path := conn.pipe().Path(); path != m.fault.path {
		t.Errorf("the match takes the path %s", path)
	}
	if m.fault.kill {
		bot.Kill()
	} else {
		wire.Cut()
		conn.pipe().Close()
	}
	stored := storedRecord(t, dir)
	close(m.done)
	time.Sleep(time.Duration(m.random.IntN(300)) * time.Millisecond)
	wire.Mend()
	if m.fault.kill && stored != nil {
		bot = startBot(t, wire.URL, flags...)
	}
	if !m.fault.kill || stored != nil { // or it had filed its record when it died
		bot.Wait(0)
		rig.Verify(t, bot.Lines(1)...)
	}

	theirs := rig.Receive(t, result)
	record, err := os.ReadFile(recordsIn(t, dir, 1)[0])
	rig.Check(t, err)
	if !bytes.HasPrefix(record, stored) {
		t.Error("the bot took back something that it had stored")
	}
	m.compare(t, record, theirs)
	if theirs.Resumes == 0 && m.aim.name != "last message" {
		t.Error("the match never noticed")
	}
	return theirs.Resumes > 0
}

func (m *mishap) oppose(t *testing.T, conn *watchedConn) <-chan peer.Result {
	m.due, m.done = make(chan struct{}), make(chan struct{})
	toPass, random := m.random.IntN(m.aim.atMost+1), rand.New(rand.NewPCG(m.random.Uint64(), 0))
	result := make(chan peer.Result, 1)
	config := peer.Config{
		Name: "Ren",
		Player: game.PlayerFunc(func(_ context.Context, v game.View) (game.Action, error) {
			return v.Legal[random.IntN(len(v.Legal))], nil
		}),
		OnUpdate: func(u peer.Update) {
			if u.Result != nil && !m.over {
				m.over = true
				result <- *u.Result
			}
			if m.struck || !m.aim.holds(u) {
				return
			}
			if toPass--; toPass < 0 {
				m.struck = true
				close(m.due)
				select {
				case <-m.done:
				case <-t.Context().Done():
				}
			}
		},
	}
	go func() {
		_, _ = peer.Play(t.Context(), conn, config) // it may stay long after its result, for a bye that was lost
		_ = conn.Close()
	}()
	return result
}

// compare checks that both records hold the same cards and actions, step by step.
func (m *mishap) compare(t *testing.T, record []byte, theirs peer.Result) {
	var stories [2][]peer.Step
	for i, file := range [][]byte{record, theirs.Record} {
		report, steps, err := peer.Replay(bytes.NewReader(file))
		rig.Check(t, err)
		if report.Verdict != peer.Valid || report.Reason != peer.ReasonPlayed || report.Violation != nil || report.StateHash != theirs.StateHash {
			t.Errorf("record %d: %+v", i, report)
		}
		stories[i] = steps
	}
	if !reflect.DeepEqual(stories[0], stories[1]) {
		t.Error("the records tell different stories")
	}
}

// storedRecord returns what a profile holds of its match in progress, if it has one.
func storedRecord(t *testing.T, dir string) []byte {
	file, err := os.ReadFile(filepath.Join(dir, "match"))
	if os.IsNotExist(err) {
		return nil
	}
	rig.Check(t, err)
	return bytes.SplitN(file, []byte("\n"), 3)[2] // after the header and a line of JSON
}
