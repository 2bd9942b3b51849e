package rig

import (
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

// A Process ends with its test at the latest. A test that fails shows its output.
type Process struct {
	Stdout, Stderr Output

	t      testing.TB
	cmd    *exec.Cmd
	exited chan struct{}
}

// Run starts any command.
func Run(t testing.TB, cmd *exec.Cmd) *Process {
	t.Helper()
	dir := t.TempDir()
	p := &Process{Stdout: newOutput(t, dir), Stderr: newOutput(t, dir), t: t, cmd: cmd, exited: make(chan struct{})}
	cmd.Stdout, cmd.Stderr = p.Stdout.file, p.Stderr.file
	if cmd.WaitDelay > 0 { // it has children to wait for, and only a pipe tells when they are gone
		cmd.Stdout, cmd.Stderr = p.Stdout.piped(), p.Stderr.piped()
	}
	Check(t, cmd.Start())
	go func() {
		_ = cmd.Wait()
		close(p.exited)
	}()
	t.Cleanup(func() {
		if p.Kill(); t.Failed() {
			t.Logf("%v\n%s%s", cmd.Args, &p.Stdout, &p.Stderr)
		}
	})
	return p
}

// Start starts highlow, with a default data directory of its own.
func Start(t testing.TB, args ...string) *Process {
	t.Helper()
	return StartBinary(t, Binary(t), args...)
}

// StartBinary is like [Start], for another build of highlow.
func StartBinary(t testing.TB, path string, args ...string) *Process {
	t.Helper()
	return Run(t, highlow(t, path, args))
}

// StartTyping is like [Start], and also returns the process's keyboard.
func StartTyping(t testing.TB, args ...string) (*Process, io.Writer) {
	t.Helper()
	cmd := highlow(t, Binary(t), args)
	keyboard, err := cmd.StdinPipe()
	Check(t, err)
	return Run(t, cmd), keyboard
}

func highlow(t testing.TB, path string, args []string) *exec.Cmd {
	cmd := exec.Command(path, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "HIGHLOW_") })
	cmd.Env = append(cmd.Env, "XDG_DATA_HOME="+t.TempDir())
	return cmd
}

// StartServer starts a server on loopback and without a relay, unless the flags
// name other addresses.
func StartServer(t testing.TB, flags ...string) (server *Process, url string) {
	t.Helper()
	return StartServerOf(t, Binary(t), flags...)
}

// StartServerOf is like [StartServer], for another build of highlow.
func StartServerOf(t testing.TB, binary string, flags ...string) (server *Process, url string) {
	t.Helper()
	server = StartBinary(t, binary, append([]string{"serve", "--listen", "127.0.0.1:0", "--turn-listen", "off"}, flags...)...)
	return server, server.URL()
}

// URL returns a server's address once it listens.
func (p *Process) URL() string {
	p.t.Helper()
	return p.Await(&p.Stderr, `url=(\S+)\n`)[1]
}

// Await returns the submatches of pattern once the output has it.
func (p *Process) Await(o *Output, pattern string) []string {
	p.t.Helper()
	re, timeout := regexp.MustCompile(pattern), time.After(Patience)
	for running := true; running; {
		select {
		case <-p.exited:
			running = false
		case <-timeout:
			running = false
		case <-time.After(5 * time.Millisecond):
		}
		if match := re.FindStringSubmatch(o.String()); match != nil {
			return match
		}
	}
	p.t.Fatalf("%v never said %q", p.cmd.Args, pattern)
	return nil
}

// Wait waits for the process to end with that status.
func (p *Process) Wait(status int) {
	p.t.Helper()
	Receive(p.t, p.exited)
	if got := p.cmd.ProcessState.ExitCode(); got != status {
		p.t.Fatalf("%v ended with status %d, want %d", p.cmd.Args, got, status)
	}
}

// Interrupt presses Ctrl-C, and waits for the process to end.
func (p *Process) Interrupt(status int) {
	p.t.Helper()
	if runtime.GOOS == "windows" {
		p.t.Skip("Windows cannot interrupt one process")
	}
	Check(p.t, p.cmd.Process.Signal(os.Interrupt))
	p.Wait(status)
}

// Kill ends the process at once.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill()
	<-p.exited
}
