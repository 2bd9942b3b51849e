package e2e

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"testing"

	"github.com/logic-highlow/highlow/game"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// The page learns the items from the engine, so a new one needs no JavaScript.
func TestNoScriptNamesAnItem(t *testing.T) {
	static, scripts := os.DirFS(rig.Path("web/static")), 0
	rig.Check(t, fs.WalkDir(static, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".js" || path.Dir(name) == "engine" {
			return err
		}
		scripts++
		source, err := fs.ReadFile(static, name)
		for _, item := range game.Items() {
			// Some are plain words too, so in lower case only a string, a key or a property counts.
			id := item.String()
			naming := regexp.MustCompile(`\b` + regexp.QuoteMeta(item.Name()) + `\b|['"\x60.]` + id + `\b|\b` + id + `:`)
			if found := naming.Find(source); found != nil {
				t.Errorf("%s names an item: %s", name, found)
			}
		}
		return err
	}))
	if scripts == 0 {
		t.Error("found no script")
	}
}
