package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

const (
	root = "../.."
	// patience only turns a hang into a report.
	patience = 2 * time.Minute
)

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "highlow-e2e-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	binary = filepath.Join(dir, "highlow.exe")
	m.Run()
}

var build = sync.OnceValue(func() error {
	_, err := goTool(nil, "build", "-o", binary, "./cmd/highlow")
	return err
})

func goTool(env []string, args ...string) (string, error) {
	noticeSources()
	var stderr strings.Builder
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = root, append(os.Environ(), env...), &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %v: %w\n%s", args, err, &stderr)
	}
	return string(out), nil
}

// noticeSources keeps go test from answering out of its cache after a change to
// code that only a child process reads.
var noticeSources = sync.OnceFunc(func() {
	_ = filepath.WalkDir(root, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.Name() == ".git" || entry.Name() == "node_modules") && entry.IsDir() {
			return fs.SkipDir
		}
		return err // opening a directory records the sizes and times of its files
	})
})

// An output gathers what a process writes.
type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// A process is a running highlow, with a default data directory of its own.
type process struct {
	t              *testing.T
	cmd            *exec.Cmd
	stdout, stderr output
	exited         chan struct{}
}

func start(t *testing.T, args ...string) *process {
	t.Helper()
	check(t, build())
	p := &process{t: t, cmd: exec.Command(binary, args...), exited: make(chan struct{})}
	p.cmd.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "HIGHLOW_") })
	p.cmd.Env = append(p.cmd.Env, "XDG_DATA_HOME="+t.TempDir())
	p.cmd.Stdout, p.cmd.Stderr = &p.stdout, &p.stderr
	check(t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait()
		close(p.exited)
	}()
	t.Cleanup(func() {
		if p.kill(); t.Failed() {
			t.Logf("highlow %v\n%s%s", args, &p.stdout, &p.stderr)
		}
	})
	return p
}

func startServer(t *testing.T, flags ...string) (server *process, url string) {
	t.Helper()
	server = start(t, append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...)
	return server, server.await(&server.stderr, `url=(\S+)\n`)[1]
}

func startBot(t *testing.T, url string, flags ...string) *process {
	t.Helper()
	return start(t, append([]string{"bot", "--loopback", "--json", "--server", url}, flags...)...)
}

// await returns the submatches of pattern once the output has it.
func (p *process) await(o *output, pattern string) []string {
	p.t.Helper()
	re, timeout := regexp.MustCompile(pattern), time.After(patience)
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
	p.t.Fatalf("highlow %v never said %q", p.cmd.Args[1:], pattern)
	return nil
}

func (p *process) wait(status int) {
	p.t.Helper()
	receive(p.t, p.exited)
	if got := p.cmd.ProcessState.ExitCode(); got != status {
		p.t.Fatalf("highlow %v ended with status %d, want %d", p.cmd.Args[1:], got, status)
	}
}

// interrupt presses Ctrl-C, and waits for the process to end.
func (p *process) interrupt(status int) {
	p.t.Helper()
	if runtime.GOOS == "windows" {
		p.t.Skip("Windows cannot interrupt one process")
	}
	check(p.t, p.cmd.Process.Signal(os.Interrupt))
	p.wait(status)
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill()
	<-p.exited
}

// A line is what bot, demo or verify prints with --json.
type line struct {
	Match, Reason, Path, Record, File, Verdict string
	Seat, Winner, Resumes                      int
	Sets                                       [2]int
	StateHash                                  string `json:"state_hash"`
}

func (p *process) lines(want int) []line {
	p.t.Helper()
	var lines []line
	for text := range strings.Lines(p.stdout.String()) {
		var l line
		check(p.t, json.Unmarshal([]byte(text), &l))
		lines = append(lines, l)
	}
	if len(lines) != want {
		p.t.Fatalf("highlow %v printed %d lines, want %d", p.cmd.Args[1:], len(lines), want)
	}
	return lines
}

// verify checks that each result's record is valid, and tells the same story.
func verify(t *testing.T, results ...line) {
	t.Helper()
	args := []string{"verify", "--json"}
	for _, r := range results {
		args = append(args, r.Record)
	}
	p := start(t, args...)
	p.wait(0)
	for i, v := range p.lines(len(results)) {
		if r := results[i]; v.File != r.Record || v.Verdict != "valid" || v.Winner != r.Winner || v.StateHash != r.StateHash {
			t.Errorf("played %+v, but verified %+v", r, v)
		}
	}
}

func receive[T any](t *testing.T, c <-chan T) T {
	t.Helper()
	select {
	case value := <-c:
		return value
	case <-time.After(patience):
		t.Fatal("waited in vain")
		panic("unreachable")
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
