package examples_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

var (
	block  = regexp.MustCompile("(?s)(.*?)```(\\w+)\n(.*?)```")
	saveAs = regexp.MustCompile("Save this as `([\\w.]+)`")
)

// A reader follows the guide in a folder that stands for the top of a clone.
type reader struct {
	*testing.T
	dir, server string
	env         []string
	printed     string // by the last command
}

func (r *reader) run(command string) {
	const address = "127.0.0.1:8080"
	if strings.HasPrefix(command, "go ") { // in the clone itself, whose packages are compiled already
		args := strings.Fields(strings.Replace(command, "-o ", "-o "+r.dir+"/", 1))[1:]
		_, err := rig.Go([]string{"GOBIN=" + filepath.Join(r.dir, "bin")}, args...)
		rig.Check(r, err)
		return
	}
	cmd := exec.Command("/bin/sh", "-c", "exec "+strings.ReplaceAll(command, address, r.server))
	cmd.Dir, cmd.Env = r.dir, append(os.Environ(), append(r.env, "HIGHLOW_SERVER="+r.server)...)
	switch p := rig.Run(r, cmd); {
	case strings.HasPrefix(command, "highlow serve"):
		r.server = strings.TrimPrefix(p.URL(), "http://")
	case strings.Contains(command, "--stay"):
		p.Await(&p.Stderr, "waiting for challenges")
	default:
		p.Wait(0)
		r.printed = p.Stdout.String()
		if strings.Contains(command, "--rated") && !strings.Contains(r.printed, "now rated") || strings.Contains(p.Stderr.String(), "warning") {
			r.Errorf("%s printed\n%s%s", command, r.printed, p.Stderr.String())
		}
	}
}

// It saves each file, runs each command, and finds each sample in what the last one printed.
func TestTheGuideWorksAsItIsWritten(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays some hundreds of matches")
	}
	rig.Need(t, "a POSIX shell and Python 3", exec.Command("/bin/sh", "-c", "python3 --version").Run())
	guide, err := os.ReadFile(rig.Path("docs/bots.md"))
	rig.Check(t, err)
	dir := t.TempDir()
	rig.Check(t, os.Symlink(rig.Path("examples"), filepath.Join(dir, "examples")))
	r := &reader{T: t, dir: dir, server: "127.0.0.1:0", env: []string{
		"PATH=" + filepath.Join(dir, "bin") + ":" + os.Getenv("PATH"), "XDG_DATA_HOME=" + filepath.Join(dir, "data"), "HIGHLOW_TURN_LISTEN=off", "HIGHLOW_LANG=en",
	}}
	for _, b := range block.FindAllStringSubmatch(string(guide), -1) {
		switch prose, kind, text := b[1], b[2], b[3]; kind {
		case "python":
			rig.Check(t, os.WriteFile(filepath.Join(dir, saveAs.FindStringSubmatch(prose)[1]), []byte(text), 0o600))
		case "text":
			if !strings.Contains(r.printed, text) {
				t.Errorf("the guide shows\n%sbut it prints\n%s", text, r.printed)
			}
		default:
			for command := range strings.Lines(text) {
				r.run(strings.TrimSpace(command))
			}
		}
	}
	if _, err := os.Stat(filepath.Join(dir, "gopher-data", "records")); err != nil {
		t.Errorf("it did not reach the guide's end: %v", err)
	}
}
