package signaling

import (
	"bytes"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/logic-highlow/highlow/signaling/internal/cluster"
)

// A deployment is one node, or several that take connections in turn.
type deployment struct {
	*site
	nodes []*site
	nats  *fakeNATS
}

// withEither runs a test against a lone server, and against a cluster.
func withEither(t *testing.T, config Config, test func(*testing.T, deployment)) {
	t.Run("alone", func(t *testing.T) {
		withSite(t, config, func(t *testing.T, s *site) { test(t, deployment{site: s, nodes: []*site{s}}) })
	})
	t.Run("cluster", func(t *testing.T) { withCluster(t, config, test) })
}

func withCluster(t *testing.T, config Config, test func(*testing.T, deployment)) {
	synctest.Test(t, func(t *testing.T) {
		d := deployment{nats: new(fakeNATS)}
		config.Secret = bytes.Repeat([]byte("s"), minSecretBytes)
		for range 3 {
			d.addNode(t, config)
		}
		turn := -1
		d.site = &site{t: t, balance: func() *site { turn++; return d.nodes[turn%len(d.nodes)] }}
		time.Sleep(settling)
		test(t, d)
	})
}

func (d *deployment) addNode(t *testing.T, config Config) *site {
	config.NATS, config.natsDialer = "nats://127.0.0.1", d.nats.dial
	s := newSite(t, config)
	d.nodes = append(d.nodes, s)
	return s
}

// shareCounts lets each node hear how many players the others have.
func shareCounts() { pause(cluster.Beat) }

func pause(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (d deployment) total() (sum Stats) {
	for _, node := range d.nodes {
		s := node.Stats()
		sum.Clients += s.Clients
		sum.Waiting += s.Waiting
		sum.Matches += s.Matches
		sum.Pairings += s.Pairings
		sum.Resumes += s.Resumes
		sum.Signals += s.Signals
		sum.RelayedFrames += s.RelayedFrames
	}
	return sum
}

// roomAt returns a join for a room whose shard that node owns.
func (d deployment) roomAt(node int, more string) string {
	n := d.nodes[node].node
	n.Lock()
	defer n.Unlock()
	for i := 36; ; i++ {
		if prefix := strings.ToUpper(strconv.FormatInt(int64(i), 36)); n.mesh.Owner([]byte(prefix)) == n.mesh.Self {
			return "{'type':'join','room':'" + prefix + "QD'" + more + "}"
		}
	}
}

func (d deployment) cutNATS() {
	d.nats.setUp(false, 0)
	synctest.Wait()
}

func (d deployment) mendNATS() {
	d.nats.setUp(true, cluster.Beat/100)
	pause(cluster.Beat)
}
