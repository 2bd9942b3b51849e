package docs

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

var (
	saveAs     = regexp.MustCompile("Save this as `([\\w.]+)`")
	excused    = regexp.MustCompile(`<!-- not run: .+ -->\n$`)
	publicURL  = regexp.MustCompile(`https://example\.org(/highlow)?`)
	tournament = regexp.MustCompile(`http://\S+#/t\S+`)
)

// A reader follows a page in a folder that stands for the top of a clone.
type reader struct {
	*testing.T
	dir     string
	local   string // the address of the server that the page has started
	public  string // the one that stands for example.org
	link    string // of the last tournament
	printed string // by the last command
}

func newReader(t *testing.T, p page) *reader {
	r := &reader{T: t, dir: t.TempDir(), local: "127.0.0.1:0"}
	given := map[string]string{
		"bin/highlow":     rig.Binary(t),
		"examples":        rig.Path("examples"),
		"match.hlr":       rig.Path("peer/testdata/record-v1.hlr"),
		"games/match.hlr": rig.Path("peer/testdata/record-v1.hlr"),
		"views.jsonl":     rig.Path("game/testdata/views-v1.jsonl"),
	}
	if strings.Contains(p.text, "--records games") { // the page makes them itself
		delete(given, "games/match.hlr")
	}
	for name, target := range given {
		name = filepath.Join(r.dir, name)
		rig.Check(t, os.MkdirAll(filepath.Dir(name), 0o700))
		rig.Check(t, os.Symlink(target, name))
	}
	return r
}

func (r *reader) run(command string) {
	command = strings.Replace(command, "go run ./cmd/highlow", "highlow", 1)
	if strings.HasPrefix(command, "go ") {
		r.build(strings.Fields(strings.Replace(command, "-o ", "-o "+r.dir+"/", 1))[1:]...)
		return
	}
	if r.public == "" && publicURL.MatchString(command) {
		_, r.public = rig.StartServer(r, "--house-bots", "1", "--turn-listen", "127.0.0.1:0")
	}
	command = strings.NewReplacer("127.0.0.1:8080", r.local, "LINK", "'"+r.link+"'").Replace(publicURL.ReplaceAllString(command, r.public))
	serves, stays := strings.HasPrefix(command, "highlow serve"), strings.Contains(command, "--stay")
	if serves || stays {
		command = "exec " + command // so that it is the process to be ended
	}
	cmd := exec.Command("/bin/sh", "-c", command)
	cmd.Dir, cmd.Env = r.dir, append(os.Environ(),
		"PATH="+filepath.Join(r.dir, "bin")+":"+os.Getenv("PATH"), "XDG_DATA_HOME="+filepath.Join(r.dir, "data"), "HIGHLOW_LANG=en",
		"HIGHLOW_LISTEN=127.0.0.1:0", "HIGHLOW_TURN_LISTEN=off", "HIGHLOW_LOOPBACK=true", "HIGHLOW_SERVER="+r.local)
	switch p := rig.Run(r, cmd); {
	case serves:
		r.local = strings.TrimPrefix(p.URL(), "http://")
	case stays:
		p.Await(&p.Stderr, "waiting for challenges")
	default:
		p.Wait(0)
		r.printed = p.Stdout.String()
		if link := tournament.FindString(r.printed); link != "" {
			r.link = link
		}
		if strings.Contains(command, "--rated") && !strings.Contains(r.printed, "now rated") || strings.Contains(p.Stderr.String(), "warning") {
			r.Errorf("%s printed\n%s%s", command, r.printed, p.Stderr.String())
		}
	}
}

// build runs the go command in the clone itself, whose packages are compiled already.
func (r *reader) build(args ...string) {
	_, err := rig.Go([]string{"GOBIN=" + filepath.Join(r.dir, "installed")}, args...)
	rig.Check(r, err)
}

func (r *reader) follow(b block) {
	switch names := firstGroups(saveAs, b.prose); {
	case b.kind == "text":
		if !strings.Contains(r.printed, b.text) {
			r.Errorf("the page shows\n%sbut it prints\n%s", b.text, r.printed)
		}
	case b.isRun():
		for command := range strings.Lines(b.text) {
			r.run(strings.TrimSpace(command))
		}
	case len(names) > 0:
		file := filepath.Join(r.dir, names[len(names)-1])
		if rig.Check(r, os.WriteFile(file, []byte(b.text), 0o600)); b.kind == "go" {
			r.build("vet", file)
		}
	}
}

func (b block) isRun() bool { return b.kind == "sh" && !excused.MatchString(b.prose) }

// It saves each file, runs each command, and finds each sample in what the last one printed.
func TestEveryPageWorksAsItIsWritten(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays some hundreds of matches")
	}
	rig.Need(t, "a POSIX shell and Python 3", exec.Command("/bin/sh", "-c", "python3 --version").Run())
	for _, p := range pages(t) {
		blocks := p.blocks()
		if !slices.ContainsFunc(blocks, func(b block) bool { return b.isRun() || b.kind == "go" }) {
			continue
		}
		t.Run(filepath.Base(p.name), func(t *testing.T) {
			t.Parallel()
			r := newReader(t, p)
			for _, b := range blocks {
				r.follow(b)
			}
		})
	}
}
