package datadir

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Find puts in each folder's place the files anywhere below it that are of some kinds:
// extensions, in any case, or whole names. Other paths stay, even if they are missing.
// No file comes twice.
func Find(paths []string, kinds ...string) (files []string, _ error) {
	seen := map[string]bool{}
	add := func(path string) {
		if absolute, err := filepath.Abs(path); err != nil || !seen[absolute] {
			files, seen[absolute] = append(files, path), true
		}
	}
	for _, root := range paths {
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			add(root)
			continue
		}
		root += string(filepath.Separator) // so that a link is followed
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") { // such as macOS's ._ files
				return err
			}
			if slices.Contains(kinds, strings.ToLower(filepath.Ext(path))) || slices.Contains(kinds, entry.Name()) {
				add(path)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}
