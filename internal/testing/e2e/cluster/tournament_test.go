package cluster

import (
	"encoding/json"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/client/clubapi"
	"github.com/logic-highlow/highlow/internal/play/tournament"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

var swissRounds = flag.Int("rounds", 3, "of the Swiss that 64 bots play through mishaps")

func TestSixtyFourBotsFinishASwissWhateverIsKilled(t *testing.T) {
	const field = 64
	s, e := newSite(t), &evening{T: t}
	e.flags = []string{"--database", rig.StartPostgres(t, rig.SharedDir(t)).Database(t)}
	e.start = func(listen string) *node { return s.startNode(append([]string{"--listen", listen}, e.flags...)...) }
	e.nodes = []*node{e.start("127.0.0.1:0"), e.start("127.0.0.1:0")}
	awaitMetric(e.nodes, "nodes", 2)

	organiser := []string{"--server", e.nodes[0].url, "--data-dir", t.TempDir(), "--json"}
	var made struct{ ID string }
	rig.Check(t, json.Unmarshal([]byte(e.highlow(append([]string{"tournament", "create", "--name", "Bots", "--rounds", fmt.Sprint(*swissRounds), "--sets", "1"}, organiser...)...)), &made))
	look := func(n *node) (shown clubapi.Tournament) {
		e.get(n.url+"/v1/club/tournaments/"+made.ID, &shown)
		return shown
	}
	// Half of the matches go on without any server, and half need one for every move.
	for i := range field {
		e.printed = append(e.printed, startBot(t, e.nodes[i%2].url, "--tournament", made.ID, "--name", fmt.Sprint("Bot ", i), "--think", "40ms", fmt.Sprint("--relay-only=", i%4 == 0)))
	}
	rig.Until(t, "all to enter", func() bool { return look(e.nodes[1]).Entrants == field })
	e.highlow(append([]string{"tournament", "start", made.ID}, organiser...)...)

	for round, killed := range [][]int{{1}, {0, 1}} {
		var states map[tournament.TableState]int
		rig.Until(t, "the midst of a round", func() bool {
			shown := look(e.nodes[0])
			states = map[tournament.TableState]int{}
			if len(shown.Rounds) > round {
				for _, table := range shown.Rounds[round] {
					states[table.State]++
				}
			}
			return states[tournament.Playing]+states[tournament.Done] >= field/4
		})
		if t.Logf("killed %d of the nodes in round %d, at %v", len(killed), round+1, states); states[tournament.Playing] == 0 {
			t.Fatal("no match was on")
		}
		for _, i := range killed {
			e.nodes[i].Kill()
		}
		time.Sleep(time.Second) // for some matches to end meanwhile
		e.restart(killed...)
	}

	told := map[string][]rig.Line{}
	for _, bot := range e.printed {
		bot.Wait(0)
		for _, line := range bot.Lines(*swissRounds) {
			told[line.Match] = append(told[line.Match], line)
		}
	}
	e.checkSwiss(look(e.nodes[1]), told)
	export := filepath.Join(t.TempDir(), "export")
	e.highlow(append([]string{"tournament", "export", made.ID, export}, organiser...)...)
	if records, _ := filepath.Glob(filepath.Join(export, "*.hlr")); len(records) != len(told) || len(e.winners()) != len(told) {
		t.Errorf("of %d matches, %d are exported and %d are rated", len(told), len(records), len(e.winners()))
	}
}

// checkSwiss wants every table to have one match, with the winner that both its bots printed.
func (e *evening) checkSwiss(shown clubapi.Tournament, told map[string][]rig.Line) {
	met := map[string]bool{}
	for _, table := range slices.Concat(shown.Rounds...) {
		met[strings.Join(slices.Sorted(slices.Values(table.Players)), " ")] = true
		lines := told[table.Match]
		if len(lines) != 2 || table.Reason != tournament.Played || slices.ContainsFunc(lines, func(l rig.Line) bool { return l.Players[l.Winner].Key != table.Winner }) {
			e.Errorf("the table is %+v, and its bots printed %+v", table, lines)
		}
	}
	if want := len(shown.Players) / 2 * *swissRounds; len(met) != want || len(told) != want || shown.State != tournament.Finished {
		e.Errorf("it is %s, with %d pairs and %d matches for %d tables", shown.State, len(met), len(told), want)
	}
}
