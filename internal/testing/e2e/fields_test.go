package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// sharedShapes are those that a page of their own describes, or whose keys are data.
var sharedShapes = regexp.MustCompile(`^(views?|actions?|better|best|settings|themes|club)$`)

func fieldsIn(value any, found map[string]bool) {
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			fieldsIn(element, found)
		}
	case map[string]any:
		for field, inner := range value {
			if found[field] = true; !sharedShapes.MatchString(field) {
				fieldsIn(inner, found)
			}
		}
	}
}

func TestTheManualListsEveryFieldOfJSON(t *testing.T) {
	manual, err := os.ReadFile(rig.Path("docs/commands.md"))
	rig.Check(t, err)
	section := func(command string) string {
		_, rest, _ := strings.Cut(string(manual), "\n## "+command+"\n")
		text, _, _ := strings.Cut(rest, "\n## ")
		return text
	}
	games, log := filepath.Join(t.TempDir(), "games"), filepath.Join(t.TempDir(), "log")
	keys := t.TempDir()
	records, _ := filepath.Glob(rig.Path("peer/testdata/records/*cheat*.hlr"))
	z := rig.Path("peer/testdata/record-v1-z.hlr")
	check := func(sections, output string) {
		var described string
		for command := range strings.SplitSeq(sections, ",") {
			described += section(command)
		}
		found := map[string]bool{}
		for _, line := range rig.ParseLines[any](t, output) {
			fieldsIn(line, found)
		}
		for field := range found {
			if !strings.Contains(described, "`"+field+"`") && !strings.Contains(described, `"`+field+`"`) {
				t.Errorf("%s: %q is not listed", sections, field)
			}
		}
		if len(found) == 0 {
			t.Errorf("%s printed no field", sections)
		}
	}
	for _, c := range []struct {
		sections string
		args     []string
	}{
		{"arena", []string{"arena", "--matches=4", "--format=z", "--a=random", "--b=random", "--paired", "--sequential", "--records", games, "--log", log}},
		{"arena", []string{"arena", "--matches=2", "--bot=casual", "--bot=random"}},
		{"analyze", []string{"analyze", "--summary", games}},
		{"analyze,replay,bot", []string{"analyze", z, records[0]}},
		{"replay,bot", []string{"replay", records[0]}},
		{"verify,bot", []string{"verify", z}},
		{"standings", []string{"standings", z}},
		{"bot", []string{"demo", "--format=z"}},
		{"key", []string{"key", "--data-dir", keys}},
		{"key", []string{"key", "export", "--data-dir", keys}},
		{"history", []string{"history"}},
	} {
		p := rig.Start(t, append(c.args, "--json")...)
		p.Wait(0)
		check(c.sections, p.Stdout.String())
	}
	logged, err := os.ReadFile(log)
	rig.Check(t, err)
	check("arena", string(logged))
	advise, keyboard := rig.StartTyping(t, "advise")
	line, _, _ := strings.Cut(string(logged), "\n")
	_, _ = keyboard.Write([]byte(line + "\n"))
	check("advise", advise.Await(&advise.Stdout, ".*\n")[0])
}
