package browser

import (
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/logic-highlow/highlow/internal/testing/netns"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// Options set up a browser. The zero value is a desktop beside the test process.
type Options struct {
	Prefix        []string // goes before the command, to start Chromium on another host
	Width, Height int
	Preload       string // a script that runs before each document's own
	Offline       bool   // lets the page keep itself, which costs a second
	Motion        bool   // lets Chromium animate, which is slow without a GPU
}

// Require skips a test with -short, or outside a network of its own.
func Require(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("browsers are left out with -short")
	}
	netns.Require(t)
}

// command finds the first of a browser's names on PATH, and gives it an empty
// home, which is also where it keeps its profile.
func command(t testing.TB, prefix []string, names ...string) (cmd *exec.Cmd, home string) {
	t.Helper()
	Require(t)
	var path string
	var err error
	for _, name := range names {
		if path, err = exec.LookPath(name); err == nil {
			break
		}
	}
	rig.Need(t, names[0], err)

	// Not t.TempDir, whose long names do not fit the address of a Unix socket.
	home, err = os.MkdirTemp("", "browser-")
	rig.Check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(home) })
	args := slices.Concat(prefix, []string{path})
	cmd = exec.Command(args[0], args[1:]...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + home, "LANG=C.UTF-8"}
	cmd.WaitDelay = 5 * time.Second // for helper processes, which hold its output open
	return cmd, home
}
