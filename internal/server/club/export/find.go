package export

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/logic-highlow/highlow/internal/base/hint"
	"github.com/logic-highlow/highlow/internal/client/datadir"
	"github.com/logic-highlow/highlow/internal/play/recorded"
)

// Files are what some paths hold.
type Files struct {
	Records  []string
	manifest *manifest // if they are an export
}

// IsExport reports whether the files have a club's manifest.
func (f *Files) IsExport() bool { return f.manifest != nil }

// Referees returns the keys that an export's pairings and rulings must be signed by.
func (f *Files) Referees() []string { return f.manifest.Referees }

// Find looks through files, and folders with all below them.
func Find(paths []string) (*Files, error) {
	f, seen := new(Files), map[string]bool{}
	var manifests []string
	for _, root := range paths {
		info, err := os.Stat(root)
		if err != nil {
			return nil, hint.With(err, "name folders of records, or one that \"highlow club export\" wrote")
		}
		if info.IsDir() {
			root += string(filepath.Separator) // so that a link is followed
		} else if strings.EqualFold(filepath.Ext(root), ".zip") {
			return nil, hint.With(fmt.Errorf("%s is an archive", root), "unpack it, and name the folder")
		}
		err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") && path != root { // such as macOS's ._ files
				return err
			}
			absolute, _ := filepath.Abs(path) // or it is only read twice
			switch extension := strings.ToLower(filepath.Ext(path)); {
			case seen[absolute] && absolute != "":
			case entry.Name() == ManifestName:
				manifests = append(manifests, path)
			case extension == datadir.Extension, path == root && extension != datadir.RulingExtension && extension != recorded.UnsignedExtension:
				f.Records = append(f.Records, path)
			}
			seen[absolute] = true
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return f, f.readManifests(manifests)
}

// readManifests takes several only for copies of one export.
func (f *Files) readManifests(paths []string) error {
	for _, path := range paths {
		m, err := readManifest(path)
		if err != nil {
			return err
		}
		if f.manifest != nil && fmt.Sprint(*f.manifest) != fmt.Sprint(*m) {
			return hint.With(fmt.Errorf("%s and %s are different exports", paths[0], path), "rate one at a time")
		}
		f.manifest = m
	}
	return nil
}
