package rig

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"
)

// release is the commit of the first release.
const release = "14a96de"

// Binary returns the path of highlow, as the sources are now.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := today()
	Check(t, err)
	return path
}

// Released returns the path of highlow as the first release had it, and the directory of
// its sources. It skips the test in a copy of the sources that lacks that commit.
func Released(t testing.TB) (binary, sources string) {
	t.Helper()
	if exec.Command("git", "-C", root(), "cat-file", "-e", release+"^{commit}").Run() != nil {
		t.Skipf("needs the git history, with commit %s", release)
	}
	path, err := released()
	Check(t, err)
	return path, filepath.Join(filepath.Dir(path), "sources")
}

var (
	today = sync.OnceValues(func() (string, error) {
		return build(fmt.Sprintf("%.8x", sha256.Sum256([]byte(root()))), func(string) (string, error) { return root(), nil })
	})
	released = sync.OnceValues(func() (string, error) { return build(release, exportRelease) })
)

// build keeps a binary in the user's cache, where the tests of all packages share
// it. The go command links it again only if it is out of date.
func build(name string, sources func(dir string) (string, error)) (binary string, err error) {
	cache, err := os.UserCacheDir()
	dir := filepath.Join(cache, "highlow-tests", name)
	lock := flock.New(filepath.Join(dir, "lock"))
	if err != nil || os.MkdirAll(dir, 0o755) != nil || lock.Lock() != nil {
		return "", fmt.Errorf("cannot build in %s", dir)
	}
	defer func() { _ = lock.Unlock() }()
	from, err := sources(dir)
	if err == nil {
		binary = filepath.Join(dir, "highlow.exe")
		_, err = Go(nil, "build", "-C", from, "-buildvcs=false", "-o", binary, "./cmd/highlow")
	}
	return binary, err
}

func exportRelease(dir string) (string, error) {
	sources, partial := filepath.Join(dir, "sources"), filepath.Join(dir, "partial")
	if _, err := os.Stat(sources); err == nil {
		return sources, nil
	}
	archive, err := exec.Command("git", "-C", root(), "-c", "core.autocrlf=false", "archive", "--format=zip", "-0", release).Output()
	if err != nil {
		return "", fmt.Errorf("git archive: %w", err)
	}
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err == nil {
		err = cmp.Or(os.RemoveAll(partial), os.CopyFS(partial, files))
	}
	if err != nil {
		return "", err
	}
	return sources, os.Rename(partial, sources)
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
