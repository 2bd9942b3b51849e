package export

import (
	"fmt"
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
	found, err := datadir.Find(paths, datadir.Extension, ManifestName)
	if err != nil {
		return nil, err
	}
	f := new(Files)
	var manifests []string
	for _, path := range found {
		_, err := os.Lstat(path)
		switch extension := strings.ToLower(filepath.Ext(path)); {
		case err != nil:
			return nil, hint.With(err, "name folders of records, or one that \"highlow club export\" wrote")
		case extension == ".zip":
			return nil, hint.With(fmt.Errorf("%s is an archive", path), "unpack it, and name the folder")
		case filepath.Base(path) == ManifestName:
			manifests = append(manifests, path)
		case extension != datadir.RulingExtension && extension != recorded.UnsignedExtension:
			f.Records = append(f.Records, path)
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
