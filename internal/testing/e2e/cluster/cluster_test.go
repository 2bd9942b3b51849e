package cluster

import (
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// results returns the whole lines that a bot has printed so far.
func results(t *testing.T, bot *rig.Process) []rig.Line {
	output := bot.Stdout.String()
	return rig.ParseLines[rig.Line](t, output[:strings.LastIndex(output, "\n")+1])
}

// playOn waits for each bot to finish the match that it is in, and a whole new one.
func playOn(t *testing.T, bots ...*rig.Process) {
	t.Helper()
	var before []int
	for _, bot := range bots {
		before = append(before, len(results(t, bot)))
	}
	for i, bot := range bots {
		rig.Until(t, fmt.Sprint("two more matches of bot ", i), func() bool { return len(results(t, bot)) >= before[i]+2 })
	}
}

// agree checks that each match that a bot has finished was played to its end
// against exactly one other, and returns both seats' lines.
func agree(t *testing.T, bots ...*rig.Process) (lines []rig.Line) {
	t.Helper()
	byMatch := func() map[string][]rig.Line {
		all := map[string][]rig.Line{}
		for _, bot := range bots {
			for _, line := range results(t, bot) {
				all[line.Match] = append(all[line.Match], line)
			}
		}
		return all
	}
	for match, seats := range byMatch() {
		if len(seats) < 2 {
			rig.Until(t, "the other seat of "+match, func() bool { seats = byMatch()[match]; return len(seats) > 1 })
		}
		if a, b := seats[0], seats[1]; len(seats) != 2 || a.Seat == b.Seat || a.StateHash != b.StateHash || a.Reason != "played" || b.Reason != "played" {
			t.Errorf("a match ended as %+v", seats)
		}
		lines = append(lines, seats...)
	}
	for i, bot := range bots {
		if strings.Contains(bot.Stderr.String(), "without a winner") {
			t.Errorf("bot %d lost a match", i)
		}
	}
	return lines
}

func TestPlayOutlastsANodeAndNATS(t *testing.T) {
	if testing.Short() {
		t.Skip("a dead node takes seconds to notice")
	}
	s := newSite(t)
	nodes := []*node{s.startNode(), s.startNode(), s.startNode()}
	awaitMetric(nodes, "nodes", 3)
	front := balance(t, nodes)

	// With no TURN, those who hide their address play over the WebSocket, so every
	// move of theirs needs the cluster.
	var bots []*rig.Process
	for _, flags := range [][]string{{}, {"--relay-only"}, {"--relay-only", "--sets", "1"}, {"--relay-only", "--room", "K7QD"}} {
		for range 2 {
			bots = append(bots, startBot(t, front, append(flags, "--matches", "0", "--think", "10ms")...))
		}
	}
	// These wait through everything, each in a room or a queue of its own.
	places := [][]string{{"--room", "AAAA"}, {"--room", "BBBB"}, {"--room", "CCCC"}, {"--sets", "1", "--draft", "alternating"}, {"--sets", "1", "--clock", "off"}}
	var patient []*rig.Process
	for i, place := range places {
		// Through a balancer of its own, which begins at each node in turn.
		first := i % len(nodes)
		bot := startBot(t, balance(t, slices.Concat(nodes[first:], nodes[:first])), place...)
		bot.Await(&bot.Stderr, "waiting for an opponent")
		patient = append(patient, bot)
	}
	playOn(t, bots...)

	nodes[0].Kill()
	alive := nodes[1:]
	awaitMetric(alive, "nodes", 2)
	playOn(t, bots...)

	s.nats.Kill()
	awaitMetric(alive, "nats_connected", 0)
	own := []*rig.Process{startBot(t, alive[0].url, "--room", "DDDD"), startBot(t, alive[0].url, "--room", "DDDD")}
	for _, bot := range own {
		bot.Wait(0)
	}
	s.startNATS()
	awaitMetric(alive, "nodes", 2)

	for _, place := range places {
		patient = append(patient, startBot(t, front, place...))
	}
	for _, bot := range patient {
		bot.Wait(0)
		bot.Lines(1)
	}
	playOn(t, bots...)

	lines := agree(t, slices.Concat(bots, own, patient)...)
	resumed := 0
	for _, line := range lines {
		resumed += min(line.Resumes, 1)
	}
	if t.Logf("%d matches, in which %d seats resumed", len(lines)/2, resumed); resumed == 0 {
		t.Error("the faults struck no match")
	}
}

func TestTwoNodesRelaysCarryAMatch(t *testing.T) {
	s := newSite(t)
	// Each advertises an address of its own, as on two machines.
	second, err := net.Listen("tcp", "127.0.0.2:0")
	rig.Need(t, "a second loopback address", err)
	rig.Check(t, second.Close())
	nodes := []*node{s.startNode("--turn-listen", "127.0.0.1:0"), s.startNode("--turn-listen", "127.0.0.2:0", "--public-ip", "127.0.0.2")}
	awaitMetric(nodes, "nodes", 2)
	var bots []*rig.Process
	for _, n := range nodes {
		bots = append(bots, startBot(t, n.url, "--relay-only", "--records", t.TempDir()))
	}
	for i, bot := range bots {
		bot.Wait(0)
		if path := bot.Lines(1)[0].Path; path != "turn" || nodes[i].metric("turn_bytes_total") == 0 {
			t.Errorf("the path was %s, and not through relay %d", path, i)
		}
	}
	rig.Verify(t, agree(t, bots...)...)
}

// A host upgrades one node at a time.
func TestTheReleasesNodesShareACluster(t *testing.T) {
	released, _ := rig.Released(t)
	s := newSite(t)
	nodes := []*node{s.startNodeOf(released), s.startNode()}
	awaitMetric(nodes, "nodes", 2)
	// Each room has a shard of its own, so both matchmakers soon have a pair.
	for i := 0; nodes[0].metric("pairings_total") == 0 || nodes[1].metric("pairings_total") == 0; i++ {
		room := []string{"--room", fmt.Sprintf("%02dQD", i), "--sets", "1"}
		a, b := startBot(t, nodes[0].url, room...), startBot(t, nodes[1].url, room...)
		a.Wait(0)
		b.Wait(0)
		agree(t, a, b)
	}
}
