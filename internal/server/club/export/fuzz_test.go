package export

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/logic-highlow/highlow/internal/testing/golden"
	"github.com/logic-highlow/highlow/internal/testing/rig"
)

// Whatever a manifest says, a match counts only if it is listed, and each that does not is a fault.
func FuzzManifest(f *testing.F) {
	files, err := Find([]string{released})
	rig.Check(f, err)
	var all []found
	for _, path := range files.Records {
		m, err := read(path)
		all = append(all, found{m, path, err})
	}
	f.Add(golden.Read(f, filepath.Join(released, ManifestName)))
	f.Add("\ufeff" + `{"highlow_export":1,"players":[null,{"key":"","banned":true}],"matches":["",""]}`)
	path := filepath.Join(f.TempDir(), ManifestName)
	f.Fuzz(func(t *testing.T, text string) {
		rig.Check(t, os.WriteFile(path, []byte(text), 0o600))
		var r Reading
		files := new(Files)
		if files.readManifests([]string{path}) != nil {
			return
		}
		counted := files.choose(&r, all)
		for id := range counted {
			if !slices.Contains(files.manifest.Matches, id) {
				t.Errorf("%s counts", id)
			}
		}
		if b := files.tally(&r, counted); b.Matches > len(counted) || len(counted)+len(r.Faults) < len(all) || len(r.Faults) > len(all)+1 {
			t.Errorf("%d of %d count, with the faults %v: %s", b.Matches, len(counted), r.Faults, figures(b))
		}
	})
}
