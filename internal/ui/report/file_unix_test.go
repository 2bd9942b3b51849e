//go:build unix

package report

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/testing/rig"
	"github.com/logic-highlow/highlow/peer"
)

func TestHostileFilesAreRefusedByNameInLittleMemory(t *testing.T) {
	dir := t.TempDir()
	const header, maxAllocated = "highlow record 1\n", 32 << 20
	const emptyFrame = "\x00\x00\x00\x00\x21\x44\xdf\x1c\x00\x00\x00\x00"
	file := func(name, content string, size int64) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := os.Truncate(path, max(size, int64(len(content)))); err != nil {
			t.Fatal(err)
		}
		return path
	}
	fifo := filepath.Join(dir, "fifo")
	if err := syscall.Mkfifo(fifo, 0o600); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]string{
		dir:                          "is a directory",
		fifo:                         "a pipe or a device",
		"/dev/zero":                  "a pipe or a device",
		file("zeros", "", 8<<30):     "not a highlow record",
		file("huge", header, 8<<30):  "larger than any record",
		file("holes", header, 1<<20): "frame 0, at byte 17, is damaged",
		file("forged", header+strings.Repeat("\xff", 8), 0):         "claims 4294967295 bytes",
		file("frames", header+strings.Repeat(emptyFrame, 87000), 0): "frame 0: unreadable",
	} {
		var verified Verified
		var err error
		allocated := rig.Allocated(func() {
			verified = VerifyFile(path)
			_, err = ReadFile(path)
		})
		if verified.Verdict != peer.Corrupt || err == nil || !strings.Contains(err.Error(), want) || hint.Of(err) == "" {
			t.Errorf("%s is %s, with the error %v; want %q", path, verified.Verdict, err, want)
		}
		if allocated > maxAllocated {
			t.Errorf("%s took %d bytes", path, allocated)
		}
	}
}

func TestStandardInputHasTheSameLimit(t *testing.T) {
	in, out, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	stdin := os.Stdin
	os.Stdin = in
	t.Cleanup(func() { os.Stdin, _ = stdin, in.Close() })
	go func() {
		defer func() { _ = out.Close() }()
		for err := error(nil); err == nil; {
			_, err = out.WriteString(strings.Repeat("highlow record 1\n", 1000))
		}
	}()
	if v := VerifyFile(Stdin); v.Verdict != peer.Corrupt || !strings.Contains(v.Detail, "larger than any record") {
		t.Errorf("an endless pipe is %s: %s", v.Verdict, v.Detail)
	}
}
