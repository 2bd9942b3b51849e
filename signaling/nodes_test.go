package signaling

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/logic-highlow/highlow/signaling/internal/cluster"
)

// A deployment is one node, or several that take connections in turn.
type deployment struct {
	*site
	nodes []*site
	wires []*wire // to NATS, by node
	nats  *server.Server
}

// withEither runs a test against a lone server, and against a cluster.
func withEither(t *testing.T, config Config, test func(*testing.T, deployment)) {
	t.Run("alone", func(t *testing.T) {
		withSite(t, config, func(t *testing.T, s *site) { test(t, deployment{site: s, nodes: []*site{s}}) })
	})
	t.Run("cluster", func(t *testing.T) { withCluster(t, config, test) })
}

func withCluster(t *testing.T, config Config, test func(*testing.T, deployment)) {
	// NATS keeps timers in pools, which must not take them to the next bubble.
	defer func() { runtime.GC(); runtime.GC() }()
	synctest.Test(t, func(t *testing.T) {
		nats, err := server.NewServer(&server.Options{DontListen: true, NoSigs: true, NoLog: true, NoSystemAccount: true})
		if err != nil {
			t.Fatal(err)
		}
		nats.Start()
		t.Cleanup(func() {
			nats.Shutdown()
			time.Sleep(time.Minute) // for goroutines of NATS that sleep
		})
		d := deployment{nats: nats}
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
	w := &wire{nats: d.nats}
	config.NATS, config.natsDialer = "nats://127.0.0.1", w
	s := newSite(t, config)
	d.nodes, d.wires = append(d.nodes, s), append(d.wires, w)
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

// roomAt returns a join for a room whose home is that node.
func (d deployment) roomAt(node int, more string) string {
	n := d.nodes[node].node
	n.Lock()
	defer n.Unlock()
	for i := 36; ; i++ {
		if shelf := strings.ToUpper(strconv.FormatInt(int64(i), 36)); n.mesh.Home(shelf) == n.mesh.Self {
			return "{'type':'join','room':'" + shelf + "QD'" + more + "}"
		}
	}
}

// A wire joins a node to NATS in memory. It can be cut, and can meddle with what
// the node publishes.
type wire struct {
	nats *server.Server

	mu     sync.Mutex
	conn   net.Conn
	isCut  bool
	copies func() int // of each message that reach NATS; nil for one
}

func (w *wire) Dial(string, string) (net.Conn, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.isCut {
		return nil, errors.New("the wire is cut")
	}
	upstream, err := w.nats.InProcessConn()
	if err != nil {
		return nil, err
	}
	near, far := net.Pipe()
	w.conn = far
	go func() {
		_, _ = io.Copy(far, upstream)
		_ = far.Close()
	}()
	go func() {
		w.carry(upstream, bufio.NewReader(far))
		_ = upstream.Close()
	}()
	return near, nil
}

func (w *wire) carry(to io.Writer, from *bufio.Reader) {
	for {
		line, err := from.ReadBytes('\n')
		if err != nil {
			return
		}
		var subject string
		var size int
		if _, err := fmt.Sscanf(string(line), "PUB %s %d", &subject, &size); err == nil {
			body := make([]byte, size+len("\r\n"))
			_, _ = io.ReadFull(from, body) // the next read meets any fault
			line = append(line, body...)
			w.mu.Lock()
			if w.copies != nil {
				line = bytes.Repeat(line, w.copies())
			}
			w.mu.Unlock()
		}
		_, _ = to.Write(line) // NATS closes the other way too
	}
}

func (w *wire) meddle(copies func() int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.copies = copies
}

// silence makes a node seem dead.
func (w *wire) silence() { w.meddle(func() int { return 0 }) }

func (w *wire) cut(cut bool) {
	w.mu.Lock()
	if w.isCut = cut; cut {
		_ = w.conn.Close()
	}
	w.mu.Unlock()
	synctest.Wait()
}

func (d deployment) cutNATS() {
	for _, w := range d.wires {
		w.cut(true)
	}
}

func (d deployment) mendNATS() {
	for _, w := range d.wires {
		w.cut(false)
	}
	pause(cluster.Beat)
}
