package cluster

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func TestARelayedMatchWaitsWhileNATSIsDown(t *testing.T) {
	if testing.Short() {
		t.Skip("an outage takes seconds")
	}
	t.Parallel()
	outage := 5 * time.Second
	if rig.SitsOutCountdowns() {
		outage = 150 * time.Second
	}
	s := newSite(t)
	nodes := []*node{s.startNode(), s.startNode()}
	awaitMetric(nodes, "nodes", 2)
	var bots []*rig.Process
	dirs := []string{t.TempDir(), t.TempDir()}
	for i, n := range nodes {
		bots = append(bots, startBot(t, n.url, "--relay-only", "--sets", "1", "--think", "100ms", "--data-dir", dirs[i]))
	}
	rig.Until(t, "a match to begin", func() bool {
		saved, err := os.Stat(filepath.Join(dirs[0], "match"))
		return err == nil && saved.Size() > 3<<10
	})
	s.nats.Kill()
	for _, bot := range bots {
		bot.Await(&bot.Stderr, "waiting up to .* for the server")
	}
	time.Sleep(outage)
	s.startNATS()
	for _, bot := range bots {
		bot.Wait(0)
	}
	rig.Verify(t, agree(t, bots...)...)
}
