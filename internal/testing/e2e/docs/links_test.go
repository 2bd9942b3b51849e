package docs

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

var (
	link        = regexp.MustCompile(`(?:\]\(|src=")([^)"]+)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
	pageName    = regexp.MustCompile(`\b(docs/[a-z-]+\.md)`)
	sourcePath  = regexp.MustCompile(`^(bot|cmd|deploy|examples|game|internal|peer|signaling|web)/[\w./-]+$`)
)

// anchors spells the headings as GitHub does.
func (p page) anchors() (all []string) {
	for _, title := range firstGroups(heading, p.prose()) {
		all = append(all, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(title), ""), " ", "-"))
	}
	return all
}

func exists(name string) bool {
	_, err := os.Stat(rig.Path(name))
	return err == nil
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	for _, p := range pages(t) {
		for _, target := range firstGroups(link, p.prose()) {
			file, anchor, _ := strings.Cut(target, "#")
			name := p.name
			if file != "" {
				name = path.Join(path.Dir(p.name), file)
			}
			if !strings.HasPrefix(target, "https://") && (!exists(name) || anchor != "" && !slices.Contains(read(t, name).anchors(), anchor)) {
				t.Errorf("%s links to %s", p.name, target)
			}
		}
	}
}

func TestEveryPathThatAPageNamesExists(t *testing.T) {
	for _, p := range pages(t) {
		for _, code := range p.code() {
			if sourcePath.MatchString(code) && !exists(code) {
				t.Errorf("%s names %s", p.name, code)
			}
		}
	}
}

func TestTheReadmeLeadsToEveryPage(t *testing.T) {
	all := pages(t)
	for _, p := range all[1:] {
		if !strings.Contains(all[0].text, "("+p.name+")") {
			t.Errorf("it lacks %s", p.name)
		}
	}
}

func TestEveryPageThatTheSourceNamesExists(t *testing.T) {
	root := os.DirFS(rig.Path("."))
	rig.Check(t, fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if name == "node_modules" || name == ".git" {
			return fs.SkipDir
		}
		if slices.Contains([]string{".go", ".js", ".py", ".yaml"}, path.Ext(name)) {
			for _, named := range firstGroups(pageName, read(t, name).text) {
				if !exists(named) {
					t.Errorf("%s names %s", name, named)
				}
			}
		}
		return err
	}))
}
