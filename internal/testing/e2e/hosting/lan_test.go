package hosting

import (
	"net"
	"regexp"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/netns"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func TestNoFlagsServeALAN(t *testing.T) {
	netns.Require(t)
	server := rig.Start(t, "serve")
	server.URL()
	shared := "http://" + netns.Address + ":8080"
	server.Await(&server.Stdout, `^Share with players:\n  `+regexp.QuoteMeta(shared)+`\nOpen in the firewall:\n  8080 +TCP .*\n  3478 +UDP and TCP .*\n`)
	play(t, "", shared, "turn", "--relay-only")
	server.Interrupt(0)
}

func TestOnlyTheDefaultRelayPortGivesWay(t *testing.T) {
	netns.Require(t)
	taken, err := net.ListenPacket("udp", ":3478")
	rig.Check(t, err)
	defer func() { _ = taken.Close() }()

	server := rig.Start(t, "serve")
	server.URL()
	match(t, server.Stderr.String(), `level=WARN .*--turn-listen`)
	if port := server.Await(&server.Stdout, `(\d+) +UDP and TCP`)[1]; port == "3478" {
		t.Error("it tells the host to open the old port")
	}
	play(t, "", "http://"+netns.Address+":8080", "turn", "--relay-only")

	second := rig.Start(t, "serve")
	second.Wait(1)
	match(t, second.Stderr.String(), `^highlow: --listen: .*in use\nhint: `)

	chosen := rig.Start(t, "serve", "--listen", ":0", "--turn-listen", ":3478")
	chosen.Wait(1)
	match(t, chosen.Stderr.String(), `^highlow: --turn-listen: .*in use\nhint: `)
}

func TestAServerOnLoopbackAsksForNoPorts(t *testing.T) {
	server, url := rig.StartServer(t, "--turn-listen", "127.0.0.1:0")
	server.Await(&server.Stdout, `^Only this machine can reach the page:\n  `+regexp.QuoteMeta(url)+`\n`)
	if strings.Contains(server.Stdout.String(), "firewall") {
		t.Error(server.Stdout.String())
	}
}

func TestBehindANATThePublicAddressIsShared(t *testing.T) {
	netns.Require(t)
	const outside = "192.168.78.1"
	// An address that no interface has, and that leads to the server all the same.
	netns.Here.Run(t, "ip", "route", "add", "local", outside, "dev", "lo")
	t.Cleanup(func() { netns.Here.Run(t, "ip", "route", "delete", "local", outside, "dev", "lo") })
	server := rig.Start(t, "serve", "--public-ip", outside, "--relay-ports", "50000-50019")
	shared := server.Await(&server.Stdout, `^Share with players:\n  (http://`+outside+`:8080)\nOpen`)[1]
	play(t, "", shared, "turn", "--relay-only")
}
