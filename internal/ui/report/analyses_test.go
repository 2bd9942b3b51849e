package report

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

func analyses(t *testing.T, p Printer, summary bool, files ...string) string {
	var out strings.Builder
	p.Out = &out
	rig.Check(t, p.Analyses(Batch{Files: files, Summary: summary, Done: new(atomic.Int64)}))
	return out.String()
}

func TestASummaryGoesByTheFullestCopy(t *testing.T) {
	copyOf := func(name string, percent int) string {
		record, path := golden.Read(t, rig.Path("peer/testdata/"+name)), filepath.Join(t.TempDir(), name)
		rig.Check(t, os.WriteFile(path, []byte(record[:len(record)*percent/100]), 0o600))
		return path
	}
	for name, c := range map[string]struct{ worse, better string }{
		"whole":  {copyOf("record-v1.hlr", 30), copyOf("record-v1.hlr", 100)},
		"longer": {copyOf("record-v1.hlr", 30), copyOf("record-v1.hlr", 60)},
		"ruled":  {copyOf("forfeit-v1.hlr", 100), rig.Path("peer/testdata/forfeit-v1.hlr")},
	} {
		want := analyses(t, Printer{JSON: true}, true, c.better)
		for _, files := range [][]string{{c.worse, c.better}, {c.better, c.worse}} {
			if got := analyses(t, Printer{JSON: true}, true, files...); got != want || got == "" {
				t.Errorf("%s: got %.100s, want %.100s", name, got, want)
			}
		}
	}
}

func TestAnAnalysisGoesByTheRuling(t *testing.T) {
	for want, p := range map[string]Printer{`"winner":0,"reason":"abandoned"`: {JSON: true}, `"end":1000`: {JSON: true}, "unfinished: Aoi beat": {}} {
		if got := analyses(t, p, false, rig.Path("peer/testdata/forfeit-v1.hlr")); !strings.Contains(got, want) {
			t.Errorf("%s is not in %s", want, got)
		}
	}
}

func TestAFolderIsSearchedAsForStandings(t *testing.T) {
	t.Chdir(t.TempDir())
	rig.Check(t, os.MkdirAll("games/old.hlr", 0o700))
	for _, name := range []string{"._a.hlr", "B.HLR", "a.hlr", "a.ruling", "old.hlr/c.hlu"} {
		rig.Check(t, os.WriteFile("games/"+name, nil, 0o600))
	}
	want := []string{filepath.Join("games", "B.HLR"), filepath.Join("games", "a.hlr"), filepath.Join("games", "old.hlr", "c.hlu"), "missing"}
	if got, err := FilesIn([]string{"games", "games/a.hlr", "missing"}); !slices.Equal(got, want) || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
