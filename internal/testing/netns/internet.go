package netns

import (
	"fmt"
	"os/exec"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// ServerAddress is the public address of every [Internet]'s server, and
// ServerURL is where its page belongs.
const (
	ServerAddress = "203.0.113.1"
	ServerURL     = "http://" + ServerAddress + ":8080/"
)

// A Router is a kind of home network.
type Router string

// The kinds of home, from the most open to the least.
const (
	Open      Router = "open"      // none: the machine has a public address
	Cone      Router = "cone"      // keeps a socket's port for every destination, so holes can be punched
	Symmetric Router = "symmetric" // takes a new port for each destination
	NoUDP     Router = "no-udp"    // passes TCP alone
	HTTPOnly  Router = "http-only" // passes nothing but TCP to the server's page
)

// An Internet is a server and any number of homes on one public subnet.
type Internet struct {
	Server Host
	// Delay is how long a packet takes between a new home and the server. It takes
	// twice that to another home.
	Delay time.Duration
	homes int
}

// NewInternet returns an internet without homes, until the test ends.
func NewInternet(t testing.TB) *Internet {
	t.Helper()
	Require(t)
	_, err := exec.LookPath("nft")
	rig.Need(t, "nftables", err)
	server := NewHost(t)
	server.Run(t, "ip", "link", "add", "wan", "type", "bridge")
	server.raise(t, "wan", ServerAddress+"/24")
	return &Internet{Server: server}
}

// NewHome returns a machine behind a new router.
func (n *Internet) NewHome(t testing.TB, kind Router) Host {
	t.Helper()
	h := NewHost(t)
	n.connect(t, h, kind)
	return h
}

// Move takes a machine to another home, as a phone leaves Wi-Fi: its old
// connections go silent, and nobody is told.
func (n *Internet) Move(t testing.TB, h Host, kind Router) {
	t.Helper()
	h.Run(t, "ip", "link", "delete", "eth0")
	n.connect(t, h, kind)
}

func (n *Internet) connect(t testing.TB, h Host, kind Router) {
	t.Helper()
	n.homes++
	if kind == Open {
		n.join(t, h, "eth0")
		h.Run(t, "ip", "route", "add", "default", "via", ServerAddress)
		return
	}
	router := NewHost(t)
	n.join(t, router, "wan")
	router.Run(t, "sh", "-c", "echo 1 >/proc/sys/net/ipv4/ip_forward")
	router.Run(t, "nft", kind.rules())
	h.cable(t, router)
}

// HomeAddress returns the public address of an [Internet]'s first home, second, and so on.
func HomeAddress(number int) string { return fmt.Sprint("203.0.113.", 10+number) }

// join gives h a line to the public subnet.
func (n *Internet) join(t testing.TB, h Host, link string) {
	t.Helper()
	port := fmt.Sprint("home", n.homes)
	if n.Delay > 0 {
		slowLine(t, n.Delay, n.Server, port, h, link)
	} else {
		n.Server.Run(t, "ip", "link", "add", port, "type", "veth", "peer", "name", link, "netns", string(h))
	}
	n.Server.Run(t, "ip", "link", "set", port, "master", "wan", "up")
	h.raise(t, link, HomeAddress(n.homes)+"/24")
}

func (r Router) rules() string {
	var ports, firewall string
	switch r {
	case Open, Cone:
	case Symmetric:
		ports = "fully-random"
	case NoUDP:
		firewall = "meta l4proto udp drop;"
	case HTTPOnly:
		firewall = "policy drop; ct state established accept; ip daddr " + ServerAddress + " tcp dport 8080 accept;"
	}
	// A packet that reached the router itself would be tracked, and would take
	// the very port that the hole punch is about to need.
	return fmt.Sprintf(`table ip router {
		chain translate { type nat hook postrouting priority srcnat; oifname wan masquerade %s; }
		chain shield { type filter hook input priority filter; iifname wan drop; }
		chain firewall { type filter hook forward priority filter; %s }
	}`, ports, firewall)
}
