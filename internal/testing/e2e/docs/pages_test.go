package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

var fenced = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```\n")

type page struct {
	name, text string // its name is its path in the repository
}

// A block is a fenced one, with the prose that leads to it.
type block struct{ prose, kind, text string }

func read(t *testing.T, name string) page {
	t.Helper()
	text, err := os.ReadFile(rig.Path(name))
	rig.Check(t, err)
	return page{name, strings.ReplaceAll(string(text), "\r\n", "\n")}
}

func pages(t *testing.T) []page {
	t.Helper()
	files, err := filepath.Glob(rig.Path("docs/*.md"))
	if len(files) == 0 {
		t.Fatal("there are no pages", err)
	}
	all := []page{read(t, "README.md")}
	for _, file := range files {
		all = append(all, read(t, "docs/"+filepath.Base(file)))
	}
	return all
}

func (p page) prose() string { return fenced.ReplaceAllString(p.text, "") }

func (p page) blocks() (all []block) {
	prose := fenced.Split(p.text, -1)
	for i, found := range fenced.FindAllStringSubmatch(p.text, -1) {
		all = append(all, block{prose[i], found[1], found[2]})
	}
	return all
}

// code returns each line of a shell's, and each span in backquotes.
func (p page) code() []string {
	lines := firstGroups(regexp.MustCompile("`([^`\n]+)`"), p.prose())
	for _, b := range p.blocks() {
		if b.kind == "sh" {
			lines = append(lines, strings.Split(b.text, "\n")...)
		}
	}
	return lines
}

func firstGroups(pattern *regexp.Regexp, text string) (groups []string) {
	for _, found := range pattern.FindAllStringSubmatch(text, -1) {
		groups = append(groups, found[1])
	}
	return groups
}
