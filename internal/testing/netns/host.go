package netns

import (
	"fmt"
	"os/exec"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// A Host is one machine of the test's network, named as ip-netns names it.
type Host string

// Here is the host of the test process.
const Here Host = ""

var serial atomic.Int32

// NewHost returns a machine with nothing but loopback, until the test ends.
func NewHost(t testing.TB) Host {
	t.Helper()
	h := Host(fmt.Sprint("host", serial.Add(1)))
	Here.Run(t, "ip", "netns", "add", string(h))
	t.Cleanup(func() { Here.Run(t, "ip", "netns", "delete", string(h)) })
	h.Run(t, "ip", "link", "set", "lo", "up")
	return h
}

// Plug cables h to a gateway, through which it then routes. The gateway is .1 in
// a /24 that no other cable has, and h is .2 on its interface eth0. Browsers
// that already run on either host see their network change.
func (h Host) Plug(t testing.TB, gateway Host) {
	t.Helper()
	port := h.cable(t, gateway)
	// The kernel would remove it with h, but later, in the middle of another test.
	t.Cleanup(func() { gateway.Run(t, "ip", "link", "delete", port) })
}

func (h Host) cable(t testing.TB, gateway Host) (port string) {
	t.Helper()
	subnet, port := fmt.Sprintf("10.77.%d.", serial.Add(1)%256), "to-"+string(h)
	gateway.Run(t, "ip", "link", "add", port, "type", "veth", "peer", "name", "eth0", "netns", string(h))
	gateway.raise(t, port, subnet+"1/24")
	h.raise(t, "eth0", subnet+"2/24")
	h.Run(t, "ip", "route", "add", "default", "via", subnet+"1")
	return port
}

func (h Host) raise(t testing.TB, link, address string) {
	t.Helper()
	h.Run(t, "ip", "link", "set", link, "addrgenmode", "none")
	h.Run(t, "ip", "addr", "add", address, "dev", link)
	h.Run(t, "ip", "link", "set", link, "up")
}

// Prefix returns what goes before a command to run it on h.
func (h Host) Prefix() []string {
	if h == Here {
		return nil
	}
	return []string{"ip", "netns", "exec", string(h)}
}

// Start starts highlow on h.
func (h Host) Start(t testing.TB, args ...string) *rig.Process {
	t.Helper()
	command := slices.Concat(h.Prefix(), []string{rig.Binary(t)}, args)
	return rig.StartBinary(t, command[0], command[1:]...)
}

// Run runs a command on h, which must succeed.
func (h Host) Run(t testing.TB, command ...string) {
	t.Helper()
	Require(t)
	command = slices.Concat(h.Prefix(), command)
	if out, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", command, err, out)
	}
}
