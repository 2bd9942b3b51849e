package rig

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

var binary string

// Main runs the tests, and removes the binary that they built.
func Main(m *testing.M) {
	dir, err := os.MkdirTemp("", "highlow-e2e-")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	binary = filepath.Join(dir, "highlow.exe")
	m.Run()
}

var build = sync.OnceValue(func() error {
	_, err := Go(nil, "build", "-o", binary, "./cmd/highlow")
	return err
})

// Binary returns the path of highlow, which it builds the first time.
func Binary(t testing.TB) string {
	t.Helper()
	Check(t, build())
	return binary
}

// Path returns the absolute path of a file of the repository.
func Path(name string) string { return filepath.Join(root(), filepath.FromSlash(name)) }

var root = sync.OnceValue(func() string {
	out, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		panic(err)
	}
	return filepath.Dir(strings.TrimSpace(string(out)))
})

// Go runs the go command in the repository's root, and returns its output.
func Go(env []string, args ...string) (string, error) {
	noticeSources()
	var stderr strings.Builder
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = root(), append(os.Environ(), env...), &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %v: %w\n%s", args, err, &stderr)
	}
	return string(out), nil
}

// noticeSources keeps go test from answering out of its cache after a change to
// code that only a child process reads.
var noticeSources = sync.OnceFunc(func() {
	_ = filepath.WalkDir(root(), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.Name() == ".git" || entry.Name() == "node_modules") && entry.IsDir() {
			return fs.SkipDir
		}
		return err // opening a directory records the sizes and times of its files
	})
})
