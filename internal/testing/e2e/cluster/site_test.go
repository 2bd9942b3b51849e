package cluster

import (
	"bytes"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

const password = "hunter2"

// A site is a NATS server and its nodes.
type site struct {
	t      testing.TB
	nats   *rig.Process
	port   string // of NATS
	secret string // a file
}

func newSite(t testing.TB) *site {
	s := &site{t: t, port: "-1", secret: filepath.Join(t.TempDir(), "secret")}
	rig.Check(t, os.WriteFile(s.secret, bytes.Repeat([]byte("s"), 32), 0o600))
	s.startNATS()
	return s
}

// startNATS takes a free port the first time, and the same one after that.
func (s *site) startNATS() {
	s.nats, s.port = rig.StartNATS(s.t, s.port, "--user", "highlow", "--pass", password)
}

func (s *site) natsURL() string { return "nats://highlow:" + password + "@127.0.0.1:" + s.port }

type node struct {
	*rig.Process
	t            testing.TB
	url, metrics string
}

func (s *site) startNode(flags ...string) *node { return s.startNodeOf(rig.Binary(s.t), flags...) }

func (s *site) startNodeOf(binary string, flags ...string) *node {
	p, url := rig.StartServerOf(s.t, binary, append([]string{
		"--nats", s.natsURL(), "--secret-file", s.secret,
		"--metrics-listen", "127.0.0.1:0", "--log-level", "debug",
	}, flags...)...)
	s.t.Cleanup(func() {
		if strings.Contains(p.Stderr.String()+p.Stdout.String(), password) {
			s.t.Error("a node showed the password")
		}
	})
	return &node{p, s.t, url, "http://" + p.Await(&p.Stderr, `serving metrics" address=(\S+)\n`)[1] + "/metrics"}
}

func (n *node) metric(name string) float64 { return n.anyMetric("highlow_" + name) }

func (n *node) anyMetric(name string) float64 {
	n.t.Helper()
	response, err := http.Get(n.metrics)
	rig.Check(n.t, err)
	defer func() { _ = response.Body.Close() }()
	page, err := io.ReadAll(response.Body)
	rig.Check(n.t, err)
	found := regexp.MustCompile(`\n` + name + ` (\S+)\n`).FindSubmatch(page)
	if found == nil {
		n.t.Fatalf("no metric %s", name)
	}
	value, err := strconv.ParseFloat(string(found[1]), 64)
	rig.Check(n.t, err)
	return value
}

func awaitMetric(nodes []*node, name string, want float64) {
	for _, n := range nodes {
		rig.Until(n.t, "the metric "+name, func() bool { return n.metric(name) == want })
	}
}

// balance returns an address that gives each connection to the next node that takes it.
func balance(t *testing.T, nodes []*node) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	rig.Check(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for turn := 0; ; {
			player, err := listener.Accept()
			if err != nil {
				return
			}
			var server net.Conn
			for tries := 0; server == nil && tries < len(nodes); tries, turn = tries+1, turn+1 {
				server, _ = net.Dial("tcp", strings.TrimPrefix(nodes[turn%len(nodes)].url, "http://"))
			}
			if server == nil {
				_ = player.Close()
				continue
			}
			go pour(server, player)
			go pour(player, server)
		}
	}()
	return "http://" + listener.Addr().String()
}

func pour(to, from net.Conn) {
	_, _ = io.Copy(to, from)
	_ = to.Close()
}

func startBot(t testing.TB, url string, flags ...string) *rig.Process {
	t.Helper()
	return rig.Start(t, append([]string{"bot", "--loopback", "--json", "--level", "random", "--server", url}, flags...)...)
}
