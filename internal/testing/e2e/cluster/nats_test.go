package cluster

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/nats-io/nats.go"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func TestNodesOutlastNATS(t *testing.T) {
	s := newSite(t)
	nodes := []*node{s.startNode(), s.startNode()}
	awaitMetric(nodes, "nodes", 2)
	s.nats.Kill()
	awaitMetric(nodes, "nats_connected", 0)
	awaitMetric(nodes, "nodes", 1)
	s.startNATS()
	awaitMetric(nodes, "nats_connected", 1)
	awaitMetric(nodes, "nodes", 2)
}

func TestAStoppingNodeSaysGoodbye(t *testing.T) {
	s := newSite(t)
	nodes := []*node{s.startNode(), s.startNode()}
	awaitMetric(nodes, "nodes", 2)
	nodes[0].Interrupt(0)
	nodes[1].Await(&nodes[1].Stderr, `lost a node.*reason="it stopped"`)
}

func TestANodeWithAnotherSecretIsIgnored(t *testing.T) {
	s := newSite(t)
	nodes := []*node{s.startNode()}
	rig.Check(t, os.WriteFile(s.secret, bytes.Repeat([]byte("x"), 32), 0o600))
	nodes = append(nodes, s.startNode())
	for _, n := range nodes {
		n.Await(&n.Stderr, "ignoring a node that has another secret")
	}
	awaitMetric(nodes, "nodes", 1)
}

func TestNATSCannotReadWhatItCarries(t *testing.T) {
	const room, name = "PRIVATEROOM", "Private name"
	s := newSite(t)
	conn, err := nats.Connect(s.natsURL())
	rig.Check(t, err)
	defer conn.Close()
	carried := make(chan *nats.Msg, 1<<16)
	_, err = conn.ChanSubscribe(">", carried)
	rig.Check(t, err)
	rig.Check(t, conn.Flush())

	nodes := []*node{s.startNode(), s.startNode()}
	awaitMetric(nodes, "nodes", 2)
	var bots []*rig.Process
	for _, n := range nodes {
		bots = append(bots, startBot(t, n.url, "--room", room, "--name", name, "--sets", "1"))
	}
	for _, bot := range bots {
		bot.Wait(0)
	}
	rig.Check(t, conn.Flush())
	if len(carried) == 0 {
		t.Fatal("NATS carried nothing")
	}
	for range len(carried) {
		m := <-carried
		text := m.Subject + string(m.Data)
		if !strings.HasPrefix(m.Subject, "highlow.v1.") || strings.Contains(text, room) || strings.Contains(text, name) {
			t.Fatalf("NATS carried %q", text)
		}
	}
}

func TestAWrongPasswordStopsANode(t *testing.T) {
	s := newSite(t)
	p := rig.Start(t, "serve", "--listen", "127.0.0.1:0", "--turn-listen", "off", "--nats", "nats://highlow:mistyped@127.0.0.1:"+s.port)
	p.Wait(1)
	if said := p.Stderr.String(); !strings.Contains(said, "--nats: ") || !strings.Contains(said, "Authorization") || strings.Contains(said, "mistyped") {
		t.Errorf("it said %s", said)
	}
}
