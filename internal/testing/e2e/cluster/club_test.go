package cluster

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

var (
	ratedMatches = flag.Int("rated", 0, "rated matches to play through mishaps; with 0, each mishap happens once")
	mishapSeed   = flag.Uint64("mishap-seed", 1, "which mishaps, and when")
)

// An evening is bots that play rated matches on a club, whatever befalls it.
type evening struct {
	*testing.T
	*rand.Rand
	flags   []string // that say where the club is
	disk    string   // that it is on
	nodes   []*node
	start   func(listen string) *node
	bots    [6]*rig.Process
	dirs    [6]string
	printed []*rig.Process // every bot that has run
}

func TestEveryResultCountsOnceWhateverIsKilled(t *testing.T) {
	t.Run("one server with SQLite", func(t *testing.T) {
		t.Parallel()
		s, e := newSite(t), &evening{T: t, disk: rig.SmallDisk(t, 96)}
		e.flags = []string{"--data-dir", e.disk}
		e.start = func(listen string) *node {
			return s.startNode(append([]string{"--listen", listen, "--nats="}, e.flags...)...)
		}
		e.run(1, nil)
	})
	t.Run("two nodes with PostgreSQL", func(t *testing.T) {
		t.Parallel()
		s, e := newSite(t), &evening{T: t, disk: rig.SmallDisk(t, 256)}
		pg := rig.StartPostgres(t, e.disk)
		e.flags = []string{"--database", pg.Database(t)}
		e.start = func(listen string) *node { return s.startNode(append([]string{"--listen", listen}, e.flags...)...) }
		e.run(2, map[string]func(){
			"a node": func() { e.restart(e.IntN(2)) },
			"PostgreSQL": func() {
				pg.Crash()
				awaitMetric(e.nodes, "club_up", 0)
				e.playUnrated()
				pg.Start()
			},
		})
	})
}

func (e *evening) run(nodes int, mishaps map[string]func()) {
	e.Rand = rand.New(rand.NewPCG(*mishapSeed, uint64(nodes)))
	for range nodes {
		e.nodes = append(e.nodes, e.start("127.0.0.1:0"))
	}
	for i := range e.bots {
		e.dirs[i] = e.TempDir()
		e.startBot(i)
	}
	all := map[string]func(){
		"the server": func() { e.restart([]int{0, 1}[:nodes]...) },
		"a player": func() {
			i := e.IntN(len(e.bots))
			e.bots[i].Kill()
			e.startBot(i)
		},
	}
	maps.Copy(all, mishaps)
	kinds, happened, filled := slices.Sorted(maps.Keys(all)), map[string]int{}, false
	for turn := 0; turn < len(kinds) || e.awaitMore() < *ratedMatches; turn++ {
		kind := kinds[turn%len(kinds)]
		if turn >= len(kinds) {
			kind = kinds[e.IntN(len(kinds))]
		}
		counted := e.awaitMore()
		time.Sleep(time.Duration(e.IntN(200)) * time.Millisecond)
		all[kind]()
		if happened[kind]++; !filled && counted >= *ratedMatches/2 {
			e.fillDisk()
			filled = true
		}
	}
	if !filled {
		e.fillDisk()
		e.awaitMore()
	}
	e.check(happened)
}

func (e *evening) startBot(i int, flags ...string) {
	url := e.nodes[i%len(e.nodes)].url
	e.bots[i] = startBot(e.T, url, append([]string{"--rated", "--sets", "1", "--matches", "0", "--name", fmt.Sprint("Bot ", i), "--data-dir", e.dirs[i]}, flags...)...)
	e.printed = append(e.printed, e.bots[i])
	// One that has never reached its server would not try again.
	rig.Until(e, "a bot to arrive", func() bool { return e.bots[i].Stderr.String()+e.bots[i].Stdout.String() != "" })
}

func (e *evening) restart(which ...int) {
	for _, i := range which {
		e.nodes[i].Kill()
	}
	for _, i := range which {
		e.nodes[i] = e.start(strings.TrimPrefix(e.nodes[i].url, "http://"))
	}
}

func (e *evening) fillDisk() {
	free := rig.FillDisk(e, e.disk)
	rig.Until(e, "the club to notice", func() bool {
		return slices.ContainsFunc(e.nodes, func(n *node) bool { return n.metric("club_up") == 0 })
	})
	if e.playUnrated(); len(e.nodes) == 1 {
		doctor := rig.Start(e, "doctor", "--loopback", "--server", e.nodes[0].url)
		doctor.Wait(1)
		doctor.Await(&doctor.Stdout, "broken +club +its database is down or full")
	}
	free()
}

func (e *evening) playUnrated() {
	url := e.nodes[0].url
	for _, bot := range []*rig.Process{startBot(e.T, url, "--room", "UNRATED", "--sets", "1"), startBot(e.T, url, "--room", "UNRATED", "--sets", "1")} {
		bot.Wait(0)
	}
}

// awaitMore returns the number of results, once it has grown.
func (e *evening) awaitMore() int {
	before := e.nodes[0].metric("club_matches")
	rig.Until(e, "another result", func() bool { return e.nodes[0].metric("club_matches") > before })
	return int(before) + 1
}

func (e *evening) get(url string, answer any) {
	e.Helper()
	response, err := http.Get(url)
	rig.Check(e, err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if rig.Check(e, err); response.StatusCode != http.StatusOK {
		e.Fatalf("%s: %s", url, body)
	}
	rig.Check(e, json.Unmarshal(body, answer))
}

// board returns the lines that standings would print.
func (e *evening) board(url string) string {
	var answer struct{ Players []json.RawMessage }
	e.get(url+"/v1/club/leaderboard?bots=true", &answer)
	var lines bytes.Buffer
	for _, p := range answer.Players {
		lines.Write(append(p, '\n'))
	}
	return lines.String()
}

func (e *evening) winners() map[string]int {
	winners := map[string]int{}
	for next := ""; ; {
		var page struct {
			Matches []rig.Line
			Next    string
		}
		e.get(e.nodes[0].url+"/v1/club/matches?limit=50&next="+next, &page)
		for _, m := range page.Matches {
			if _, twice := winners[m.Match]; twice {
				e.Errorf("%s is listed twice", m.Match)
			}
			winners[m.Match] = m.Winner
		}
		if next = page.Next; next == "" {
			return winners
		}
	}
}

func (e *evening) highlow(args ...string) string {
	e.Helper()
	p := rig.Start(e, args...)
	p.Wait(0)
	return p.Stdout.String()
}

// comeBack gives each bot the visit at which it sends what it has kept.
func (e *evening) comeBack() {
	awaitMetric(e.nodes, "club_up", 1)
	for _, bot := range e.bots {
		bot.Kill()
	}
	for i, dir := range e.dirs {
		_ = os.Remove(filepath.Join(dir, "match")) // if it has one, it would play on
		e.startBot(i, "--room", fmt.Sprint("ALONE", i))
		e.bots[i].Await(&e.bots[i].Stderr, "waiting for an opponent")
		if left, _ := filepath.Glob(filepath.Join(dir, "records/unsent/*.unsent")); left != nil {
			e.Errorf("never sent: %v", left)
		}
	}
}

func (e *evening) check(happened map[string]int) {
	e.comeBack()
	// The referee may be storing the last match of bots that have just been killed.
	var winners map[string]int
	var export string
	rig.Until(e, "the board to stand still", func() bool {
		winners, export = e.winners(), filepath.Join(e.TempDir(), "export")
		e.highlow(append([]string{"club", "export", export}, e.flags...)...)
		fromExport := e.highlow("standings", "--json", export)
		return !slices.ContainsFunc(e.nodes, func(n *node) bool { return e.board(n.url) != fromExport }) && len(e.winners()) == len(winners)
	})
	var told, later int
	for _, bot := range e.printed {
		for _, line := range rig.ParseLines[rig.Line](e, bot.Stdout.String()) {
			winner, listed := winners[line.Match]
			switch {
			case !line.Club.Rated:
				e.Errorf("not rated: %+v", line)
			case !line.Club.Counted && line.Reason != "played":
			case !listed || winner != line.Winner:
				e.Errorf("the club has lost %+v", line)
			case line.Club.Counted:
				told++
			default:
				later++
			}
		}
	}
	var seats int
	for text := range strings.Lines(e.board(e.nodes[0].url)) {
		var standing struct{ Matches int }
		rig.Check(e, json.Unmarshal([]byte(text), &standing))
		seats += standing.Matches
	}
	if seats != 2*len(winners) || told == 0 {
		e.Errorf("the board has %d seats, for %d results", seats, len(winners))
	}

	backup, restored := filepath.Join(e.TempDir(), "backup.db"), e.TempDir()
	e.highlow(append([]string{"club", "backup", backup}, e.flags...)...)
	e.highlow("club", "restore", backup, "--data-dir", restored)
	if _, url := rig.StartServer(e, "--data-dir", restored); e.board(url) != e.board(e.nodes[0].url) {
		e.Errorf("restored, the board is\n%s", e.board(url))
	}
	e.Logf("%d results, with the disk once full and these killed: %v. Players were told of %d at once, and sent %d later.", len(winners), happened, told, later)
}
