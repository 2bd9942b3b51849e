//go:build unix

package rig

import (
	"io"
	"os"
	"os/exec"
	"testing"
)

// Tests learn in one way that a process has got somewhere, and then read what it printed before.
func TestOutputIsThereOnceItIsWritten(t *testing.T) {
	for round := range 200 {
		signal, itsEnd, err := os.Pipe()
		Check(t, err)
		cmd := exec.Command("sh", "-c", "printf out; printf err >&2; exec sleep 60 3>&-")
		cmd.ExtraFiles = []*os.File{itsEnd}
		p := Run(t, cmd)
		Check(t, itsEnd.Close())
		_, err = io.ReadAll(signal)
		stdout, stderr := p.Stdout.String(), p.Stderr.String()
		p.Kill()
		Check(t, err)
		Check(t, signal.Close())
		if stdout != "out" || stderr != "err" {
			t.Fatalf("round %d: the output is %q and %q", round, stdout, stderr)
		}
	}
}
