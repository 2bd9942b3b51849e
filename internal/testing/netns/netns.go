// Package netns gives a test binary a network of its own, in which browsers and
// peers may gather candidates on every interface and still reach nobody else.
//
// Call [Enter] from TestMain, and [Require] from each test that depends on it.
// It takes Linux, root, unshare and iproute2.
package netns

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// Address is the test process's own on its LAN. To a browser, plain http from
// there is not a secure context, as it is from loopback.
const Address = "192.168.77.1"

// marker holds the namespace that the binary came from.
const marker = "E2E_OUTER_NETNS"

// Browsers gather no loopback candidate, and none at all without a default
// route. An IPv6 address would arrive a second late, and a change of address makes
// Chromium drop its requests. The private /run/netns ends with the process.
const setup = `mkdir -p /run/netns
mount -t tmpfs netns /run/netns
ip link add v0 type veth peer name v1
ip addr add ` + Address + `/24 dev v0
for link in v0 v1; do ip link set $link addrgenmode none; done
for link in lo v0 v1; do ip link set $link up; done
ip route add default dev v0
exec "$@"`

var errOutside = errors.New("TestMain did not call netns.Enter")

// Enter starts the test binary again inside a new network. It returns in that
// process, or in this one if no network can be made.
func Enter() {
	here, _ := os.Readlink("/proc/self/ns/net")
	if outer := os.Getenv(marker); outer != "" && outer != here {
		errOutside = nil
		return
	}
	unshare := []string{"unshare", "--net", "--mount", "sh", "-ec", setup, "sh"}
	trial := exec.Command(unshare[0], slices.Concat(unshare[1:], []string{"true"})...)
	if out, err := trial.CombinedOutput(); err != nil {
		errOutside = fmt.Errorf("%w: %s", err, strings.TrimSpace(string(out)))
		return
	}
	// This downloads the command's imports while it can. If it fails, so will the build.
	_, _ = rig.Go(nil, "list", "-deps", "./cmd/highlow")
	errOutside = syscall.Exec(trial.Path, slices.Concat(unshare, os.Args), append(os.Environ(), marker+"="+here))
}

// Require lets a test go on only inside the network that [Enter] made.
func Require(t testing.TB) {
	t.Helper()
	rig.Need(t, "a network namespace, which takes root on Linux", errOutside)
}
